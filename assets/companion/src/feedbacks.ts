// The feedback that draws a ready-made key, and the conditions that light keys of the user's own.

import type {
  CompanionAdvancedFeedbackDefinition,
  CompanionBooleanFeedbackDefinition,
  CompanionFeedbackDefinitions,
} from "@companion-module/base";
import { numberField, TRIGGERS } from "./actions.js";
import { filled, LIT, type Paint } from "./colours.js";
import { type Desk, isOnAir } from "./desk.js";
import { KEYS } from "./keys.js";
import { DIE_FACES, MAX_CHESTS } from "./move-keys.js";
import type { Presses } from "./presses.js";
import { fit } from "./text-fit.js";
import { asPlainText, practiceIn } from "./variables.js";

type Definition = CompanionBooleanFeedbackDefinition;

const ALWAYS_ACCEPTED = ["mute", "unmute", "ping"];
const COMMANDS = {
  take: "TAKE",
  start: "Start a game",
  ...Object.fromEntries(Object.entries(TRIGGERS).filter(([command]) => !ALWAYS_ACCEPTED.includes(command))),
};
const STAKES = { safe: "Safe", "at risk": "At risk", win: "It wins", loss: "It loses" };
const CARDS = { name: "The name super", slate: "The holding slate", recap: "The winners' recap" };

function condition(name: string, paint: Paint, callback: Definition["callback"], ...options: Definition["options"]) {
  return { type: "boolean", name, defaultStyle: paint, options, callback } satisfies Definition;
}

function menu(id: string, label: string, labels: Record<string, string>): Definition["options"][number] {
  const choices = Object.entries(labels).map(([id, label]) => ({ id, label }));
  return { type: "dropdown", id, label, choices, default: choices[0]?.id ?? "" };
}

function readyMadeKey(desk: Desk, presses: Presses): CompanionAdvancedFeedbackDefinition {
  const names = Object.fromEntries(Object.entries(KEYS).map(([id, { name }]) => [id, name]));
  return {
    type: "advanced",
    name: "The words and colours of a ready-made key",
    description: "The words are fitted to a key that has no top bar.",
    options: [menu("key", "Key", names)],
    callback: ({ options }) => {
      const face = KEYS[String(options.key)]?.face(desk.shown, presses, desk);
      return face ? { ...face.paint, ...fit(asPlainText(face.text), face.pixels) } : {};
    },
  };
}

export function feedbacksFor(desk: Desk, presses: Presses): CompanionFeedbackDefinitions {
  const is = (name: string) => Boolean(desk.shown[name]);
  const face = numberField("face", "Face", 1, DIE_FACES);
  const chest = numberField("chest", "Chest", 1, MAX_CHESTS);
  return {
    key: readyMadeKey(desk, presses),
    can: condition(
      "A command would be accepted",
      LIT,
      ({ options }) => is(`can/${options.command}`),
      menu("command", "Command", COMMANDS),
    ),
    can_roll: condition("A roll can be entered", LIT, ({ options }) => is(`can/roll/${options.face}`), face),
    can_pick: condition("A chest can be picked", LIT, ({ options }) => is(`can/pick/${options.chest}`), chest),
    pending: condition(
      "A move is waiting for TAKE",
      filled("next"),
      ({ options }) => desk.shown.game === options.game && String(desk.shown.pending) === String(options.move),
      menu("game", "Game", { boardwalk: "Advance to Boardwalk", chest: "Community Chest" }),
      { type: "textinput", id: "move", label: "A face, a chest's number, stop or continue", default: "1" },
    ),
    stakes: condition(
      "What is at stake in this TAKE",
      filled("next"),
      ({ options }) => is("can/take") && desk.shown["take/stakes"] === options.stakes,
      menu("stakes", "Stakes", STAKES),
    ),
    card: condition(
      "A card is on air",
      filled("on-air"),
      ({ options }) => is(`card/${options.card}`),
      menu("card", "Card", CARDS),
    ),
    hold: condition("Play is on hold", filled("held"), () => is("hold")),
    cleared: condition("The graphics are cleared", filled("held"), () => desk.shown.visible === 0),
    muted: condition("The sound is muted", filled("held"), () => is("mute")),
    locked: condition("Remotes are locked out", filled("held"), () => is("locked")),
    live: condition("The show is live", filled("on-air"), () => isOnAir(desk.shown)),
    rehearsal: condition("The show is a rehearsal", filled("practice"), () => desk.shown.mode === "rehearsal"),
    on_spare: condition("The spare is in charge", filled("attention"), () => desk.followed?.name === "Spare"),
    lost: condition("No console is in charge, or none can be heard", filled("bad"), () => desk.followed === null),
    refused: condition("A press has just been refused", filled("attention"), () => presses.refusal !== ""),
    confirming: condition("A second press is awaited", filled("confirm"), () => presses.secondPress.awaited !== ""),
    practice: condition("A demonstration or a pick-up is on", filled("practice"), () => practiceIn(desk.shown) !== ""),
    throw_waiting: condition("A throw is waiting", filled("attention"), () => is("throws/waiting")),
  };
}
