// A timer that says whether it is running.

export class Countdown {
  readonly #onEnd: () => void;
  #timer: NodeJS.Timeout | undefined;

  /** `onEnd` is called when the time runs out, and not when the countdown is stopped. */
  constructor(onEnd = () => {}) {
    this.#onEnd = onEnd;
  }

  get isRunning(): boolean {
    return this.#timer !== undefined;
  }

  start(milliseconds: number): void {
    this.stop();
    this.#timer = setTimeout(() => {
      this.stop();
      this.#onEnd();
    }, milliseconds);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
