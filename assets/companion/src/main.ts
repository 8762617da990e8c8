// The module as Companion sees it. It wires the links to the consoles to the actions, feedbacks and variables.

import { InstanceBase, InstanceStatus, type JsonObject, type SomeCompanionConfigField } from "@companion-module/base";
import { actionsFor } from "./actions.js";
import { ConsoleLink, DEFAULT_ADDRESS, type Listener } from "./console-link.js";
import { Desk } from "./desk.js";
import { feedbacksFor } from "./feedbacks.js";
import { PRESETS, SECTIONS } from "./presets.js";
import { Presses } from "./presses.js";
import { variablesOf } from "./variables.js";

export const UpgradeScripts = [];

export default class StudioModule extends InstanceBase {
  readonly #desk = new Desk();
  readonly #presses = new Presses(
    this.#desk,
    () => this.#show(),
    (text) => this.log("warn", text),
  );
  #badAddress = "";
  #statusTold = "";

  getConfigFields(): SomeCompanionConfigField[] {
    return [
      { type: "textinput", id: "main", label: "The main console's address", width: 6, default: DEFAULT_ADDRESS },
      { type: "textinput", id: "spare", label: "The spare's, if there is one", width: 6, default: "" },
    ];
  }

  async init(config: JsonObject): Promise<void> {
    this.setActionDefinitions(actionsFor(this.#presses));
    this.setFeedbackDefinitions(feedbacksFor(this.#desk, this.#presses));
    const variables = Object.entries(variablesOf(this.#desk, this.#presses));
    this.setVariableDefinitions(Object.fromEntries(variables.map(([id, { name }]) => [id, { name }])));
    this.setPresetDefinitions(SECTIONS, PRESETS);
    await this.configUpdated(config);
  }

  async configUpdated(config: JsonObject): Promise<void> {
    const listener: Listener = { onChange: () => this.#show(), onReply: (reply) => this.#presses.hearReply(reply) };
    const links = [];
    this.#badAddress = "";
    for (const [name, typed] of Object.entries({ Main: config.main, Spare: config.spare })) {
      const address = String(typed ?? "").trim();
      try {
        if (address || name === "Main") links.push(new ConsoleLink(name, address, listener));
      } catch (error) {
        this.#badAddress = `${name}: ${(error as Error).message}`;
      }
    }
    this.#desk.use(links);
    this.#show();
  }

  async destroy(): Promise<void> {
    this.#desk.use([]);
    this.#presses.close();
  }

  #show(): void {
    this.#desk.update();
    this.#presses.noteShown();
    const variables = Object.entries(variablesOf(this.#desk, this.#presses));
    const changed = variables.filter(([id, { value }]) => value !== this.getVariableValue(id));
    if (changed.length) this.setVariableValues(Object.fromEntries(changed.map(([id, { value }]) => [id, value])));
    this.checkAllFeedbacks();
    const [status, message] = this.#status();
    if (this.#statusTold !== status + message) this.updateStatus(status, message);
    this.#statusTold = status + message;
  }

  #status(): [InstanceStatus, string] {
    const { followed, links } = this.#desk;
    if (this.#badAddress) return [InstanceStatus.BadConfig, this.#badAddress];
    const troubled = links.filter((link) => !link.facts && !(followed && link.refusal === "spare"));
    const troubles = troubled.map((link) => `${link.name}: ${link.trouble}`);
    if (followed === null) return [InstanceStatus.ConnectionFailure, troubles.join(" · ")];
    const status = troubled.length ? InstanceStatus.UnknownWarning : InstanceStatus.Ok;
    return [status, [`Following the ${followed.name.toLowerCase()} console`, ...troubles].join(" · ")];
  }
}
