// The page as a file for Companion's Import / Export, with the connection that its keys use.

import type { CompanionSimplePresetDefinition } from "@companion-module/base";
import { DEFAULT_ADDRESS } from "./console-link.js";
import { PAGE_KEY, PRESETS, ROWS } from "./presets.js";

/** The last format in which a button has a preset's form. Companion upgrades it as it imports. */
const FORMAT = 12;
const CONNECTION = "mmc";

export function pageFile(moduleId: string, moduleVersionId: string): object {
  const controls = ROWS.map((row) => ({ ...row.map(controlFor) }));
  const gridSize = { minRow: 0, maxRow: ROWS.length - 1, minColumn: 0, maxColumn: (ROWS[0]?.length ?? 0) - 1 };
  const config = { main: DEFAULT_ADDRESS, spare: "" };
  const connection = { label: CONNECTION, moduleId, moduleVersionId, config, enabled: true, lastUpgradeIndex: -1 };
  return {
    version: FORMAT,
    type: "page",
    oldPageNumber: 1,
    page: { name: moduleId, gridSize, controls: { ...controls } },
    instances: { [CONNECTION]: connection },
  };
}

function controlFor(key: string): object {
  const preset = PRESETS[key];
  if (preset) return buttonFor(key, preset);
  if (key === PAGE_KEY) return { type: PAGE_KEY };
  throw new Error(`There is no key called ${key}.`);
}

function buttonFor(key: string, { style, steps, feedbacks }: CompanionSimplePresetDefinition): object {
  const down = (steps[0]?.down ?? []).map(({ actionId, options }) => entity("action", key, actionId, options));
  return {
    type: "button",
    style,
    options: { stepProgression: "auto", rotaryActions: false },
    feedbacks: feedbacks.map(({ feedbackId, options }) => entity("feedback", key, feedbackId, options)),
    steps: { 0: { action_sets: { down, up: [] }, options: { runWhileHeld: [] } } },
    localVariables: [],
  };
}

function entity(type: "action" | "feedback", key: string, definitionId: string, values: object): object {
  const options = Object.entries(values).map(([name, value]) => [name, { value, isExpression: false }]);
  return { type, id: `${key}-${type}`, connectionId: CONNECTION, definitionId, options: Object.fromEntries(options) };
}
