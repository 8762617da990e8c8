// Turns presses into commands for the console that is followed, and remembers why the last one was refused.

import type { Reply } from "./console-link.js";
import { Countdown } from "./countdown.js";
import type { Desk } from "./desk.js";
import { moveKeys } from "./move-keys.js";
import type { Value } from "./osc.js";
import { ReadingTime, type Surface } from "./reading-time.js";
import { DOUBLE_PRESS_MS, factAbout, SecondPress } from "./second-press.js";

const REFUSAL_MS = 3000;
const ENTER_A_VALUE = ["roll", "pick", "stop", "continue", "standby"];
const WAIT_FOR_THE_REVEAL = "Wait for the reveal.";

export class Presses {
  readonly readingTime: ReadingTime;
  readonly secondPress: SecondPress;
  /** Whether the move keys have been turned to the chests that did not fit on them. */
  showsLaterChests = false;

  readonly #desk: Desk;
  readonly #onChange: () => void;
  readonly #warn: (text: string) => void;
  readonly #refusalShown: Countdown;
  readonly #soundJustSwitched = new Countdown();
  #lastRefusal = "";
  #lastToEnter: Surface;

  constructor(desk: Desk, onChange: () => void, warn: (text: string) => void) {
    this.readingTime = new ReadingTime(onChange);
    this.secondPress = new SecondPress(onChange);
    this.#desk = desk;
    this.#onChange = onChange;
    this.#warn = warn;
    this.#refusalShown = new Countdown(onChange);
  }

  /** Why a press has just been refused, or "". */
  get refusal(): string {
    return this.#refusalShown.isRunning ? this.#lastRefusal : "";
  }

  /** Sends `command`, which is an address below /studio/, unless this is the first of two presses. */
  send(command: string, surface: Surface, ...values: Value[]): void {
    const { followed, shown } = this.#desk;
    const press = { command, contestant: String(values[0] ?? ""), surface };
    if (followed === null) {
      this.#refuse("No console is in charge, so nothing was sent.");
    } else if (shown.revealed === 0 && factAbout(press) in shown) {
      this.#refuse(WAIT_FOR_THE_REVEAL); // Until then the facts are old, and cannot say if this takes two presses.
    } else {
      if (this.secondPress.allows(press, shown)) followed.send(`/studio/${command}`, ...values);
      if (ENTER_A_VALUE.includes(command)) this.#lastToEnter = surface;
      this.#refusalShown.stop();
      this.#onChange();
    }
  }

  take(surface: Surface): void {
    const { revealed, seq } = this.#desk.shown;
    if (revealed === 0) this.#refuse(WAIT_FOR_THE_REVEAL);
    else if (!this.readingTime.isReadOn(surface)) this.#refuse("TAKE has just changed. Read it, then press again.");
    else this.send("take-at", surface, Number(seq));
  }

  /** Does what the move key at `place`, counted from 1, says. */
  pressMoveKey(place: number, surface: Surface): void {
    const key = moveKeys(this.#desk.shown, this.showsLaterChests)[place - 1];
    if (key?.command === "more") {
      this.showsLaterChests = !this.showsLaterChests;
      this.#onChange();
    } else if (key) {
      this.send(key.command, surface, key.move);
    }
  }

  /** Mutes, or unmutes if the sound is muted. A double press counts as one. */
  switchSound(surface: Surface): void {
    if (this.#soundJustSwitched.isRunning) return;
    this.#soundJustSwitched.start(DOUBLE_PRESS_MS);
    this.send(this.#desk.shown.mute ? "unmute" : "mute", surface);
  }

  /** Call this whenever the desk has been updated. */
  noteShown(): void {
    const { shown } = this.#desk;
    this.readingTime.noteShown(shown);
    this.secondPress.noteShown(shown);
    if (shown.revealed && this.#lastRefusal === WAIT_FOR_THE_REVEAL) this.#refusalShown.stop();
    if (shown.phase === "over") this.showsLaterChests = false;
  }

  hearReply({ address, status, seq, error }: Reply): void {
    if (status !== "ok") {
      this.#refuse(error ?? status);
    } else if (ENTER_A_VALUE.includes(address.replace("/studio/", ""))) {
      this.readingTime.noteEntered(seq, this.#lastToEnter);
      this.#onChange();
    }
  }

  /** Stops the countdowns. Call it once the desk has let go of its consoles. */
  close(): void {
    this.noteShown();
    this.#refusalShown.stop();
  }

  #refuse(reason: string): void {
    this.#warn(reason);
    this.#lastRefusal = reason;
    this.#refusalShown.start(REFUSAL_MS);
    this.#onChange();
  }
}
