// What the keys show: which console is followed, and its facts as the audience may know them.

import type { ConsoleLink, Facts } from "./console-link.js";

// These give no result away, so they are kept up to date while a roll or a pick waits for its reveal.
const NEVER_HELD_BACK =
  /^(timecode|hold|visible|mute|level|locked|revealed|bank\/shown.*|can\/(hold|resume|clear|show))$/;
const SAME_FOR_THE_WHOLE_GAME = /^(show|mode|game|title|contestant|hometown|episode)$/;

export class Desk {
  links: ConsoleLink[] = [];
  followed: ConsoleLink | null = null;
  /** It is empty while no console is followed. */
  shown: Facts = {};
  #lastLive: ConsoleLink | null = null;

  use(links: ConsoleLink[]): void {
    for (const link of this.links) link.close();
    this.links = links;
    this.#lastLive = null;
    this.update();
  }

  update(): void {
    const before = this.followed;
    this.followed = this.#consoleInCharge();
    const facts = this.followed?.facts;
    if (facts?.mode === "live") this.#lastLive = this.followed;
    if (!facts) this.shown = {};
    else this.shown = facts.revealed ? facts : heldBack(facts, before === this.followed ? this.shown : {});
  }

  /** A live show comes before a rehearsal, and a console that has taken over before the one that it replaced. */
  #consoleInCharge(): ConsoleLink | null {
    const heard = this.links.filter((link) => link.facts);
    const live = heard.filter((link) => link.facts?.mode === "live");
    // When a live console is lost, a rehearsal on the other machine must not pass for the show.
    const rehearsing = heard.filter((link) => this.#lastLive === null || link === this.#lastLive);
    const [first, second] = live.length ? live : rehearsing;
    const hasTakenOver = second?.facts?.show === first?.facts?.show && epochOf(second) > epochOf(first);
    return (hasTakenOver ? second : first) ?? null;
  }
}

function epochOf(link: ConsoleLink | undefined): number {
  return Number(link?.facts?.epoch ?? -1);
}

/** The keys go on showing the game as it was before the move, and offer nothing that depends on its result. */
function heldBack(facts: Facts, before: Facts): Facts {
  const old = Object.entries(before).filter(([name]) => !name.startsWith("can/"));
  const fresh = Object.entries(facts).filter(
    ([name]) => NEVER_HELD_BACK.test(name) || SAME_FOR_THE_WHOLE_GAME.test(name),
  );
  return {
    ...Object.fromEntries([...old, ...fresh]),
    "take/text": "",
    "take/stakes": "",
    prompt: "Wait for the reveal.",
  };
}
