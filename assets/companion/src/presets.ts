// The ready-made keys as Companion's presets, and their places on the page.

import type { CompanionPresetSection, CompanionSimplePresetDefinition } from "@companion-module/base";
import { UNLIT } from "./colours.js";
import { KEYS } from "./keys.js";

/** Stands for Companion's own key that goes to the next page. */
export const PAGE_KEY = "pageup";

/** The one page for every game, as the rows of a Stream Deck XL. */
export const ROWS = [
  [PAGE_KEY, "status", "contestant", "bank", "name", "slate", "recap", "card_out"],
  ["move_1", "move_2", "move_3", "move_4", "move_5", "move_6", "hold", "resume"],
  ["move_7", "move_8", "move_9", "move_10", "mark", "sound", "clear", "show"],
  ["stand_by", "next_game", "demo", "stop", "play_on", "reject", "prompt", "take"],
];

/** A preset's own style shows only until the module runs. From then on its feedback gives the whole face. */
export const PRESETS = Object.fromEntries(
  Object.entries(KEYS).map(([key, { name, action }]): [string, CompanionSimplePresetDefinition] => [
    key,
    {
      type: "simple",
      name,
      style: { ...UNLIT, text: name, size: 12, show_topbar: false },
      steps: [{ down: action ? [action] : [], up: [] }],
      feedbacks: [{ feedbackId: "key", options: { key } }],
    },
  ]),
);

export const SECTIONS: CompanionPresetSection[] = [{ id: "keys", name: "Keys", definitions: Object.keys(PRESETS) }];
