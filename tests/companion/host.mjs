// Stands in for Companion. It loads a built module, and answers one JSON request on each line of its input.
// Usage: node host.mjs MAIN_JS CONFIG_JSON

import readline from "node:readline";
import { pathToFileURL } from "node:url";

const { default: Module } = await import(pathToFileURL(process.argv[2]));
const told = { variables: {} };
const instance = new Module({
  _isInstanceContext: true,
  id: "test",
  label: "mmc",
  updateStatus: (status, message) => Object.assign(told, { status, message }),
  setActionDefinitions: (actions) => Object.assign(told, { actions }),
  setFeedbackDefinitions: (feedbacks) => Object.assign(told, { feedbacks }),
  setPresetDefinitions: (sections, presets) => Object.assign(told, { sections, presets }),
  setVariableDefinitions: (definitions) => Object.assign(told, { definitions }),
  getVariableValue: (id) => told.variables[id],
  setVariableValues: (values) => Object.assign(told.variables, values),
  checkAllFeedbacks: () => {
    told.keys = Object.fromEntries(Object.entries(told.presets).map(([id, preset]) => [id, faceOf(preset)]));
  },
});

function faceOf({ style, feedbacks }) {
  const lit = feedbacks.filter((light) => told.feedbacks[light.feedbackId].callback(light) !== !!light.isInverted);
  const text = style.text.replace(/\$\(mmc:(\w+)\)/g, (_, id) => told.variables[id] ?? "$NA");
  return { ...Object.assign({}, style, ...lit.map((light) => light.style)), text, lit: lit.at(-1)?.feedbackId ?? "" };
}

await instance.init(JSON.parse(process.argv[3]), true, undefined);
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { press, run, config } = JSON.parse(line);
  for (const action of press ? told.presets[press].steps[0].down : (run ?? [])) {
    await told.actions[action.actionId].callback(action);
  }
  if (config) await instance.configUpdated(config);
  console.log(`answer ${JSON.stringify(told)}`);
}
await instance.destroy();
