// Our ready-made keys: what each one does, and what it shows just now.

import { actionIdOf } from "./actions.js";
import { filled, LIT, lettered, type Meaning, type Paint, PLAIN, UNLIT } from "./colours.js";
import type { Facts } from "./console-link.js";
import { type Desk, isOnAir } from "./desk.js";
import { MOVE_KEYS, moveKeys, oneTo } from "./move-keys.js";
import type { Presses } from "./presses.js";
import { describeConnection, landingOf, practiceIn, timeOf } from "./variables.js";

export interface Face {
  text: string;
  paint: Paint;
  /** The text's largest height in pixels, if that is not the usual one. */
  pixels?: number;
}

export interface Key {
  name: string;
  action?: { actionId: string; options: Record<string, string | number> };
  face(facts: Facts, presses: Presses, desk: Desk): Face;
}

const LARGE_PIXELS = 24;
const STAKES: Record<string, [Meaning, string]> = {
  safe: ["good", ""],
  "at risk": ["next", ""],
  win: ["win", "WINS"],
  loss: ["bad", "LOSES"],
};

function litIf(isAccepted: unknown): Paint {
  return isAccepted ? LIT : UNLIT;
}

/** Makes the key for a command. `meaningNow` gives its colour for as long as what it did is in force. */
function commandKey(name: string, command: string, meaningNow?: (facts: Facts) => Meaning | undefined): Key {
  return {
    name,
    action: { actionId: actionIdOf(command), options: {} },
    face(facts, { secondPress }) {
      if (secondPress.awaited === command) return { text: `${name}\nPress again`, paint: filled("confirm") };
      const meaning = meaningNow?.(facts);
      return { text: name, paint: meaning ? filled(meaning) : litIf(facts[`can/${command}`]) };
    },
  };
}

function cardKey(name: string, card: string): Key {
  return commandKey(name, `card/${card}`, (facts) => (facts.card === card ? "on-air" : undefined));
}

function answerKey(name: string, answer: string): Key {
  return commandKey(name, answer, (facts) => (facts.pending === answer ? "next" : undefined));
}

function moveKey(place: number): Key {
  return {
    name: `Move ${place}`,
    action: { actionId: "move", options: { place } },
    face(facts, { showsLaterChests }) {
      const key = moveKeys(facts, showsLaterChests)[place - 1];
      if (key === undefined) return { text: "", paint: UNLIT };
      if (key.command === "more") return { text: "Other chests", paint: LIT };
      const { command, move } = key;
      const paint = facts.pending === move ? filled("next") : litIf(facts[`can/${command}/${move}`]);
      if (command === "roll") return { text: `Roll ${move}\n${landingOf(move, facts)}`, paint };
      const [label, amount] = [facts[`chests/${move}/label`], facts[`chests/${move}/text`]];
      return { text: `${label}\n${amount}`, paint, pixels: LARGE_PIXELS };
    },
  };
}

function statusFace(facts: Facts, { refusal }: Presses, desk: Desk): Face {
  const text = describeConnection(desk);
  if (desk.followed === null) return { text, paint: filled("bad") };
  if (refusal) return { text: "Refused", paint: filled("attention") };
  if (facts.locked) return { text, paint: filled("held") };
  if (practiceIn(facts) || facts.mode === "rehearsal") return { text, paint: filled("practice") };
  return { text, paint: isOnAir(facts) ? filled("on-air") : PLAIN };
}

function contestantFace(facts: Facts): Face {
  if (facts.standby) return { text: `Next:\n${facts["standby/contestant"] || "NO NAME"}`, paint: filled("next") };
  return { text: String(facts.contestant ?? ""), paint: PLAIN };
}

function bankFace(facts: Facts): Face {
  const practice = practiceIn(facts);
  const bank = `Bank\n${facts["bank/shown/text"] ?? ""}`;
  if (practice) return { text: `${practice}\n${bank}`, paint: filled("practice") };
  if (facts.winnings) return { text: `Won\n${facts["winnings/text"]}`, paint: filled("win") };
  if (facts.outcome === "lost") return { text: "Lost", paint: filled("bad") };
  return { text: bank, paint: facts.game ? PLAIN : UNLIT };
}

function takeFace(facts: Facts, { readingTime }: Presses): Face {
  const [meaning, word] = STAKES[String(facts["take/stakes"])] ?? [];
  const text = [facts.demo && !facts.standby ? "TAKE demo" : "TAKE", facts["take/text"], word].join("\n");
  if (!meaning || !facts["can/take"]) return { text, paint: UNLIT, pixels: LARGE_PIXELS };
  return { text, paint: readingTime.isBeingRead ? lettered(meaning) : filled(meaning) };
}

function promptFace(facts: Facts, { refusal, secondPress }: Presses): Face {
  if (refusal) return { text: firstSentenceOf(refusal), paint: filled("attention") };
  if (secondPress.awaited) {
    const cutsIntoDemo = facts.demo && facts.phase !== "over";
    return { text: cutsIntoDemo ? "That cuts into the demo" : "Check who this is for", paint: filled("confirm") };
  }
  if (facts.revealed === 0) return { text: "Wait for the reveal", paint: PLAIN };
  if (facts.locked) return { text: "Remotes are locked", paint: filled("held") };
  if (facts.hold) return { text: "On hold", paint: filled("held") };
  if (facts["throws/waiting"]) return { text: "A throw waits at the console", paint: filled("attention") };
  return { text: whatIsAwaited(facts), paint: PLAIN };
}

/** Says in a few words what the console's prompt, which is too long for a key, says in full. */
function whatIsAwaited(facts: Facts): string {
  if (facts.seq === undefined) return "";
  if (facts["can/take"]) return facts["can/reject"] ? "TAKE, or reject" : "TAKE on the call";
  if (facts["can/roll"]) return "Waiting for a roll";
  if (facts["can/pick"]) return "Waiting for a pick";
  if (facts["can/stop"]) return "Stop, or play on?";
  return facts["can/standby"] && !facts.standby && facts.cause !== "pickup" ? "Ready for a game" : "See the console";
}

function firstSentenceOf(text: string): string {
  return text.replace(/(?<=[a-z\d]{2}|\d|TAKE)\.( [A-Z].*)?$/, "");
}

function acceptsCommands(facts: Facts): boolean {
  return facts.locked === 0 && !facts.ended;
}

export const KEYS: Record<string, Key> = {
  status: { name: "Status", face: statusFace },
  contestant: { name: "Contestant", face: contestantFace },
  bank: { name: "Bank", face: bankFace },
  prompt: { name: "Prompt", face: promptFace },
  episode: { name: "Episode", face: (facts) => ({ text: `Episode\n${facts.episode ?? ""}`, paint: PLAIN }) },
  take: { name: "TAKE", action: { actionId: "take", options: {} }, face: takeFace },
  ...Object.fromEntries(oneTo(MOVE_KEYS).map((place) => [`move_${place}`, moveKey(place)])),
  stop: answerKey("Stop", "stop"),
  play_on: answerKey("Play on", "continue"),
  reject: commandKey("Reject", "reject"),
  stand_by: commandKey("Stand by", "standby", (facts) => (facts.standby ? "next" : undefined)),
  next_game: commandKey("Next game", "next"),
  demo: commandKey("Demo", "demo", (facts) => (facts.demo ? "practice" : undefined)),
  name: cardKey("Name", "name"),
  slate: cardKey("Slate", "slate"),
  recap: cardKey("Recap", "recap"),
  card_out: commandKey("Card out", "card/off"),
  hold: commandKey("Hold", "hold", (facts) => (facts.hold ? "held" : undefined)),
  resume: commandKey("Resume", "resume"),
  clear: commandKey("Clear", "clear", (facts) => (facts.visible === 0 ? "held" : undefined)),
  show: commandKey("Show", "show"),
  mark: {
    name: "Mark",
    action: { actionId: "note", options: { text: "Marked from Companion" } },
    face: (facts) => ({ text: `Mark\n${timeOf(facts)}`, paint: litIf(acceptsCommands(facts)) }),
  },
  sound: {
    name: "Mute",
    action: { actionId: "mute_or_unmute", options: {} },
    face: (facts) =>
      facts.mute ? { text: "Unmute", paint: filled("held") } : { text: "Mute", paint: litIf(acceptsCommands(facts)) },
  },
};
