// Makes a command take two presses wherever the console's own key does. The feedback's confirm/ facts say where.

import type { Facts } from "./console-link.js";
import { Countdown } from "./countdown.js";
import type { Surface } from "./reading-time.js";

export const DOUBLE_PRESS_MS = 400;
const ARMED_MS = 5000;

export interface Press {
  /** The command's address below /studio/. */
  command: string;
  /** Who a start names. */
  contestant: string;
  surface: Surface;
}

/** Gives the name of the fact that is 1 while this takes two presses. Most commands have no such fact. */
export function factAbout({ command, contestant }: Press): string {
  if (!command.startsWith("start/")) return `confirm/${command}`;
  return contestant.trim() ? "confirm/start/named" : "confirm/start";
}

export class SecondPress {
  readonly #armed: Countdown;
  readonly #doublePress = new Countdown();
  #first: { press: Press; situation: string } | null = null;

  constructor(onForgotten: () => void) {
    this.#armed = new Countdown(onForgotten);
  }

  /** The command that has had its first press, or "". */
  get awaited(): string {
    return this.#armed.isRunning && this.#first ? this.#first.press.command : "";
  }

  /** Counts a press, and says whether its command may now be sent. A double press counts as one. */
  allows(press: Press, facts: Facts): boolean {
    const isRepeated = this.#armed.isRunning && JSON.stringify(press) === JSON.stringify(this.#first?.press);
    if (isRepeated && this.#doublePress.isRunning) return false;
    this.#armed.stop();
    if (isRepeated || !facts[factAbout(press)]) return true;
    this.#first = { press, situation: situationOf(press, facts) };
    this.#armed.start(ARMED_MS);
    this.#doublePress.start(DOUBLE_PRESS_MS);
    return false;
  }

  /** Forgets the first press if the show has moved on from what it was made for. */
  noteShown(facts: Facts): void {
    if (this.#first && situationOf(this.#first.press, facts) !== this.#first.situation) this.#armed.stop();
  }
}

function situationOf(press: Press, facts: Facts): string {
  const names = ["show", "epoch", "beat_id", "revealed", "standby/contestant", factAbout(press)];
  return JSON.stringify(names.map((name) => facts[name]));
}
