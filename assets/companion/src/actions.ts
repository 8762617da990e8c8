// An action for each of the console's commands.

import type { CompanionActionDefinitions, SomeCompanionActionInputField } from "@companion-module/base";
import type { Value } from "./osc.js";

export interface Commands {
  send(address: string, ...values: Value[]): void;
  take(): void;
}

export const DIE_FACES = 6;
export const MAX_CHESTS = 16;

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

export function actionsFor(commands: Commands): CompanionActionDefinitions {
  const actions: CompanionActionDefinitions = {
    take: {
      name: "TAKE",
      description: "Does what the take variable says. It is refused if the game has moved on.",
      options: [],
      callback: () => commands.take(),
    },
  };

  function addWithValue(command: string, name: string, field: SomeCompanionActionInputField): void {
    actions[actionIdOf(command)] = {
      name,
      options: [field],
      callback: ({ options }) => {
        const value = options[field.id];
        commands.send(`/studio/${command}`, field.type === "number" ? Number(value) : String(value ?? ""));
      },
    };
  }

  for (const [command, name] of Object.entries(TRIGGERS)) {
    actions[actionIdOf(command)] = { name, options: [], callback: () => commands.send(`/studio/${command}`) };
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
