// The texts that a key can show.

import type { Facts } from "./console-link.js";
import { type Desk, isOnAir } from "./desk.js";
import { DIE_FACES, MAX_CHESTS, oneTo } from "./move-keys.js";
import type { Presses } from "./presses.js";

interface Variable {
  name: string;
  value: string;
}

/** Each variable that is simply one fact: the fact's name, and the variable's description. */
const FACTS: Record<string, [string, string]> = {
  bank: ["bank/shown/text", "The bank, as the audience sees it"],
  winnings: ["winnings/text", "The prize, once it is settled and revealed"],
  contestant: ["contestant", "The contestant"],
  hometown: ["hometown", "The contestant's hometown"],
  standing_by: ["standby/contestant", "Who is standing by"],
  game: ["title", "The game's title"],
  episode: ["episode", "The episode"],
  take: ["take/text", "What TAKE will do"],
  prompt: ["prompt", "What the console is waiting for"],
  seq: ["seq", "The number of the state that the keys show"],
  level: ["level", "The sound's level, in decibels"],
  timecode: ["timecode", "The console's timecode, four times a second"],
};

/** Keeps Companion from reading "$(" in a contestant's name as the start of a variable. */
export function asPlainText(text: string): string {
  return text.replaceAll("$(", "$ (");
}

export function variablesOf(desk: Desk, { refusal, secondPress }: Presses): Record<string, Variable> {
  const facts = desk.shown;
  const variables: Record<string, Variable> = {};

  function add(id: string, name: string, value: string | number | undefined): void {
    variables[id] = { name, value: asPlainText(String(value ?? "")) };
  }

  for (const [id, [fact, name]] of Object.entries(FACTS)) add(id, name, facts[fact]);
  add("clock", "The timecode without its frames", timeOf(facts));
  const notice = refusal || (secondPress.awaited && "Press again to confirm.");
  add("status", "Which console is followed, or why the last press did nothing", notice || describeConnection(desk));
  for (const face of oneTo(DIE_FACES)) add(`roll_${face}`, `Where a ${face} would land`, landingOf(face, facts));
  for (const chest of oneTo(MAX_CHESTS)) {
    add(`chest_${chest}`, `Chest ${chest}'s label`, facts[`chests/${chest}/label`]);
    add(`chest_${chest}_amount`, `What chest ${chest} held, once that is revealed`, facts[`chests/${chest}/text`]);
  }
  return variables;
}

export function timeOf(facts: Facts): string {
  return String(facts.timecode ?? "").slice(0, "HH:MM:SS".length);
}

/** Gives the word for play on the board that changes no prize even in a live show, or "". */
export function practiceIn(facts: Facts): string {
  if (facts.cause === "pickup") return "PICK-UP";
  return facts.demo ? "DEMO" : "";
}

export function describeConnection({ followed, shown, links }: Desk): string {
  if (followed === null) return links.some((link) => link.refusal === "denied") ? "NOT ALLOWED" : "NO CONSOLE";
  const mode = isOnAir(shown) ? "LIVE" : shown.ended ? "Off air" : "Rehearsal";
  return [followed.name, shown.locked ? "locked" : mode, practiceIn(shown)].join(" ").trim();
}

export function landingOf(face: number, facts: Facts): string {
  const section = oneTo(Number(facts["street/count"] ?? 0)).find((number) => facts[`street/${number}/face`] === face);
  if (section === undefined) return "";
  if (facts[`street/${section}`] === "BOARDWALK") return "WINS";
  return facts[`street/${section}/removed`] ? "LOSES" : String(facts[`street/${section}/text`]);
}
