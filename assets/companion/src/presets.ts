// A whole page for each game, as four rows of eight keys.

import type {
  CompanionPresetDefinitions,
  CompanionPresetSection,
  CompanionSimplePresetDefinition,
} from "@companion-module/base";
import { actionIdOf, DIE_FACES, MAX_CHESTS } from "./actions.js";
import { AMBER, BLUE, DARK, DIM_TEXT, GREEN, RED, VIOLET, WHITE } from "./colours.js";
import { styleOf } from "./feedbacks.js";
import { oneTo } from "./variables.js";

type Key = CompanionSimplePresetDefinition;
type Light = Key["feedbacks"][number];
type Options = Record<string, string | number>;

const KEYS_IN_A_ROW = 8;
const USUAL_CHESTS = 10;

/** Of several lights that are on, the last one shows. */
function light(feedbackId: string, colour: number, options: Options = {}): Light {
  return { feedbackId, options, style: styleOf(colour) };
}

function display(name: string, text: string, ...feedbacks: Light[]): Key {
  return { type: "simple", name, style: { text, size: "auto", color: WHITE, bgcolor: DARK }, steps: [], feedbacks };
}

function key(name: string, text: string, actionId: string, options: Options, ...feedbacks: Light[]): Key {
  const style = { text, size: "14", color: DIM_TEXT, bgcolor: DARK } as const;
  return { type: "simple", name, style, steps: [{ down: [{ actionId, options }], up: [] }], feedbacks };
}

function command(text: string, command: string, ...lights: Light[]): Key {
  return key(text, text, actionIdOf(command), {}, light("can", BLUE, { command }), ...lights);
}

function whileConnected(): Light {
  return { ...light("lost", BLUE), isInverted: true };
}

function roll(face: number): Key {
  const lights = [light("can_roll", BLUE, { face }), light("pending", AMBER, { game: "boardwalk", move: `${face}` })];
  return key(`Roll ${face}`, `Roll ${face}\n$(mmc:roll_${face})`, "roll", { face }, ...lights);
}

function pick(chest: number): Key {
  const lights = [light("can_pick", BLUE, { chest }), light("pending", AMBER, { game: "chest", move: `${chest}` })];
  return key(`Chest ${chest}`, `$(mmc:chest_${chest})\n$(mmc:chest_${chest}_amount)`, "pick", { chest }, ...lights);
}

function take(): Key {
  const colours = { safe: GREEN, "at risk": AMBER, win: VIOLET, loss: RED };
  const lights = Object.entries(colours).map(([stakes, colour]) => light("stakes", colour, { stakes }));
  const made = key("TAKE", "TAKE\n$(mmc:take)", "take", {}, ...lights);
  return { ...made, style: { ...made.style, size: "auto" } };
}

function pageFor(game: string, moves: Key[], fillers: Key[]): Key[] {
  const status = [light("live", GREEN), light("rehearsal", VIOLET), light("locked", AMBER), light("refused", AMBER)];
  return [
    display("Status", "$(mmc:status)", ...status, light("lost", RED)),
    display("Contestant", "$(mmc:contestant)"),
    display("Bank", "Bank\n$(mmc:bank)"),
    display("Timecode", "$(mmc:clock)"),
    command("Stand by", "standby"),
    command("Next game", "next"),
    command("Hold", "hold", light("hold", AMBER)),
    command("Resume", "resume"),
    ...moves,
    command("Stop", "stop", light("pending", AMBER, { game, move: "stop" })),
    command("Play on", "continue", light("pending", AMBER, { game, move: "continue" })),
    command("Name", "card/name", light("card", GREEN, { card: "name" })),
    command("Slate", "card/slate", light("card", GREEN, { card: "slate" })),
    command("Recap", "card/recap", light("card", GREEN, { card: "recap" })),
    command("Card out", "card/off"),
    command("Clear", "clear", light("cleared", AMBER)),
    command("Show", "show"),
    key("Mute", "Mute", "mute", {}, whileConnected(), light("muted", AMBER)),
    key("Unmute", "Unmute", "unmute", {}, light("muted", BLUE)),
    ...fillers,
    command("Demo", "demo"),
    command("Reject", "reject"),
    display("Prompt", "$(mmc:prompt)"),
    take(),
  ];
}

export function presets(): [CompanionPresetSection[], CompanionPresetDefinitions] {
  const definitions: CompanionPresetDefinitions = {};

  function section(id: string, name: string, keys: Key[]): CompanionPresetSection {
    const ids = keys.map((key) => {
      const keyId = `${id}_${key.name.toLowerCase().replaceAll(" ", "_")}`;
      definitions[keyId] = key;
      return keyId;
    });
    const rows = oneTo(Math.ceil(ids.length / KEYS_IN_A_ROW)).map((row) => ({
      type: "simple" as const,
      id: `${id}_row_${row}`,
      name: `Row ${row}`,
      presets: ids.slice((row - 1) * KEYS_IN_A_ROW, row * KEYS_IN_A_ROW),
    }));
    return { id, name, definitions: rows };
  }

  const chests = oneTo(MAX_CHESTS).map(pick);
  const fillers = [
    key("Mark", "Mark", "note", { text: "Marked from Companion" }, whileConnected()),
    display("Episode", "Episode\n$(mmc:episode)"),
    display("Standing by", "Next\n$(mmc:standing_by)"),
    display("Winnings", "Won\n$(mmc:winnings)"),
  ];
  const sections = [
    section("boardwalk", "Advance to Boardwalk", pageFor("boardwalk", oneTo(DIE_FACES).map(roll), fillers)),
    section("chest", "Community Chest", pageFor("chest", chests.slice(0, USUAL_CHESTS), [])),
    section("more", "More chests", chests.slice(USUAL_CHESTS)),
  ];
  return [sections, definitions];
}
