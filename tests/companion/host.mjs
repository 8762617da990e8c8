// Stands in for Companion. It loads a built module and its page, and answers one JSON request on each line of its input.
// Usage: node host.mjs MAIN_JS PAGE_FILE CONFIG_JSON

import fs from "node:fs";
import readline from "node:readline";
import { pathToFileURL } from "node:url";

const [main, pageFile, firstConfig] = process.argv.slice(2);
const { default: Module } = await import(pathToFileURL(main));
const { controls } = JSON.parse(fs.readFileSync(pageFile)).page;
const everyControl = Object.values(controls).flatMap(Object.values);
const buttons = everyControl.filter(({ type }) => type === "button");
const buttonsByKey = Object.fromEntries(buttons.map((button) => [button.feedbacks[0].options.key.value, button]));

const told = { variables: {} };
const instance = new Module({
  _isInstanceContext: true,
  id: "test",
  label: "mmc",
  updateStatus: (status, message) => Object.assign(told, { status, message }),
  setActionDefinitions: (actions) => Object.assign(told, { actions }),
  setFeedbackDefinitions: (feedbacks) => Object.assign(told, { feedbacks }),
  setPresetDefinitions: () => {},
  setVariableDefinitions: () => {},
  getVariableValue: (id) => told.variables[id],
  setVariableValues: (values) => Object.assign(told.variables, values),
  checkAllFeedbacks: () => {
    const faces = Object.entries(buttonsByKey).map(([key, { feedbacks }]) => [key, call(told.feedbacks, feedbacks[0])]);
    told.keys = Object.fromEntries(faces);
  },
});

/** Calls an action or a feedback, as a page file describes it. */
function call(definitions, { definitionId, options }, surfaceId) {
  const values = Object.entries(options).map(([name, { value }]) => [name, value]);
  return definitions[definitionId].callback({ options: Object.fromEntries(values), surfaceId });
}

await instance.init(JSON.parse(firstConfig), true, undefined);
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { press = [], run = [], surface = "deck", stop_time: stopTime } = JSON.parse(line);
  if (stopTime) globalThis.setTimeout = () => 0; // No countdown that starts from now on ever ends.
  for (const key of press) call(told.actions, buttonsByKey[key].steps[0].action_sets.down[0], surface);
  for (const { actionId, options } of run) told.actions[actionId].callback({ options, surfaceId: surface });
  const ids = { actions: Object.keys(told.actions), feedbacks: Object.keys(told.feedbacks) };
  console.log(`answer ${JSON.stringify({ ...told, ...ids })}`);
}
await instance.destroy();
