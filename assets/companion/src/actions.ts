// An action for each of the console's commands, and for the two keys whose command changes.

import type { CompanionActionDefinitions, SomeCompanionActionInputField } from "@companion-module/base";
import { DIE_FACES, MAX_CHESTS, MOVE_KEYS } from "./move-keys.js";
import type { Presses } from "./presses.js";

/** The commands that carry no value, by their address below /studio/. */
export const TRIGGERS = {
  next: "Start the rundown's next game",
  standby: "Stand the next game by",
  stop: "The contestant stops",
  continue: "The contestant plays on",
  reject: "Reject what is pending",
  demo: "Demonstrate what would have happened",
  hold: "Hold play",
  resume: "Resume play",
  clear: "Clear the graphics",
  show: "Show the graphics",
  "card/name": "Card: the name super",
  "card/slate": "Card: the holding slate",
  "card/recap": "Card: the winners' recap",
  "card/off": "Card: out",
  mute: "Sound: mute",
  unmute: "Sound: unmute",
  ping: "Ping the console",
};

export function actionIdOf(command: string): string {
  return command.replace("/", "_");
}

export function numberField(id: string, label: string, min: number, max: number) {
  return { type: "number", id, label, min, max, default: Math.min(1, max), asInteger: true } as const;
}

function textField(id: string, label: string): SomeCompanionActionInputField {
  return { type: "textinput", id, label, default: "", useVariables: true };
}

export function actionsFor(presses: Presses): CompanionActionDefinitions {
  const actions: CompanionActionDefinitions = {
    take: {
      name: "TAKE",
      description: "Does what the take variable says. It is refused if that has only just changed.",
      options: [],
      callback: ({ surfaceId }) => presses.take(surfaceId),
    },
    move: {
      name: "Enter the roll or the pick that a move key shows",
      options: [numberField("place", "Move key", 1, MOVE_KEYS)],
      callback: ({ options, surfaceId }) => presses.pressMoveKey(Number(options.place), surfaceId),
    },
    mute_or_unmute: {
      name: "Sound: mute, or unmute if it is muted",
      options: [],
      callback: ({ surfaceId }) => presses.switchSound(surfaceId),
    },
  };

  function addWithValue(command: string, name: string, field: SomeCompanionActionInputField): void {
    actions[actionIdOf(command)] = {
      name,
      options: [field],
      callback: ({ options, surfaceId }) => {
        const value = options[field.id];
        presses.send(command, surfaceId, field.type === "number" ? Number(value) : String(value ?? ""));
      },
    };
  }

  for (const [command, name] of Object.entries(TRIGGERS)) {
    actions[actionIdOf(command)] = { name, options: [], callback: ({ surfaceId }) => presses.send(command, surfaceId) };
  }
  addWithValue("roll", "Enter a roll", numberField("face", "Face", 1, DIE_FACES));
  addWithValue("pick", "Enter a pick", numberField("chest", "Chest", 1, MAX_CHESTS));
  addWithValue("start/boardwalk", "Start Advance to Boardwalk", textField("contestant", "Contestant"));
  addWithValue("start/chest", "Start Community Chest", textField("contestant", "Contestant"));
  addWithValue("note", "Write a note in the as-run log", textField("text", "Note"));
  addWithValue("host-text", "Set the host's line", textField("text", "Line"));
  addWithValue("level", "Sound: level", numberField("level", "Decibels", -60, 0));
  return actions;
}
