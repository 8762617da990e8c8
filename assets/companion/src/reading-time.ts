// Keeps TAKE from committing a value that its key has not shown for as long as the console asks.
//
// Only the deck that entered a value may take it at once, and not even that one if the TAKE would set a waiting throw
// aside or use it. The TAKE that settles a move has no value to read.

import type { Facts } from "./console-link.js";
import { Countdown } from "./countdown.js";

/** Companion's id for one of its decks. A press from a trigger has none. */
export type Surface = string | undefined;

const DRAWING_MS = 100; // for Companion to draw the key
const WHAT_TAKE_COMMITS = ["show", "epoch", "beat_id", "pending", "take/text", "take/stakes", "take/throws"];

export class ReadingTime {
  readonly #countdown: Countdown;
  #offer = "";
  #factsAtOffer: Facts = {};
  #entered: { on: Surface } | null = null;

  constructor(onRead: () => void) {
    this.#countdown = new Countdown(onRead);
  }

  /** Whether the value on the key is new, and none of our decks entered it. */
  get isBeingRead(): boolean {
    return this.#countdown.isRunning && this.#entered === null;
  }

  isReadOn(surface: Surface): boolean {
    return !this.#countdown.isRunning || (this.#entered !== null && this.#entered.on === surface);
  }

  noteShown(facts: Facts): void {
    const offer = JSON.stringify(WHAT_TAKE_COMMITS.map((name) => facts[name]));
    if (offer === this.#offer) return;
    this.#offer = offer;
    this.#factsAtOffer = facts;
    this.#entered = null;
    const onlySettles = facts.phase === "reveal" && facts.cause === "play";
    const hasValue = facts["take/text"] && (facts.standby || !onlySettles);
    if (hasValue) this.#countdown.start(Number(facts["take/read_ms"]) + DRAWING_MS);
    else this.#countdown.stop();
  }

  /** Notes that the console accepted a move or a stand-by from `surface`, as the step `seq`. */
  noteEntered(seq: number, surface: Surface): void {
    if (seq === this.#factsAtOffer.seq && !this.#factsAtOffer["take/throws"]) this.#entered = { on: surface };
  }
}
