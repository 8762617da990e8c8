// The module as Companion sees it. It wires the links to the consoles to the actions, feedbacks and variables.

import { InstanceBase, InstanceStatus, type JsonObject, type SomeCompanionConfigField } from "@companion-module/base";
import { actionsFor } from "./actions.js";
import { ConsoleLink } from "./console-link.js";
import { Desk } from "./desk.js";
import { feedbacksFor } from "./feedbacks.js";
import type { Value } from "./osc.js";
import { presets } from "./presets.js";
import { variablesOf } from "./variables.js";

const REFUSAL_MS = 3000;

export const UpgradeScripts = [];

export default class StudioModule extends InstanceBase {
  readonly #desk = new Desk();
  #refusal = "";
  #refusalTimer: NodeJS.Timeout | undefined;
  #badAddress = "";
  #statusTold = "";

  getConfigFields(): SomeCompanionConfigField[] {
    return [
      { type: "textinput", id: "main", label: "The main console's address", width: 6, default: "127.0.0.1:9300" },
      { type: "textinput", id: "spare", label: "The spare's, if there is one", width: 6, default: "" },
    ];
  }

  async init(config: JsonObject): Promise<void> {
    const send = (address: string, ...values: Value[]) => this.#send(address, ...values);
    this.setActionDefinitions(actionsFor({ send, take: () => this.#take() }));
    this.setFeedbackDefinitions(feedbacksFor(this.#desk, () => this.#refusal !== ""));
    const variables = Object.entries(variablesOf(this.#desk, ""));
    this.setVariableDefinitions(Object.fromEntries(variables.map(([id, { name }]) => [id, { name }])));
    this.setPresetDefinitions(...presets());
    await this.configUpdated(config);
  }

  async configUpdated(config: JsonObject): Promise<void> {
    const listener = { onChange: () => this.#show(), onRefusal: (reason: string) => this.#refuse(reason) };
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
    clearTimeout(this.#refusalTimer);
    this.#desk.use([]);
  }

  #send(address: string, ...values: Value[]): void {
    if (this.#desk.followed) this.#desk.followed.send(address, ...values);
    else this.#refuse("No console is in charge, so nothing was sent.");
  }

  #take(): void {
    const { revealed, seq } = this.#desk.shown;
    if (revealed === 0) this.#refuse("Wait for the reveal.");
    else this.#send("/studio/take-at", Number(seq));
  }

  #refuse(reason: string): void {
    this.log("warn", reason);
    this.#refusal = reason;
    clearTimeout(this.#refusalTimer);
    this.#refusalTimer = setTimeout(() => {
      this.#refusal = "";
      this.#show();
    }, REFUSAL_MS);
    this.#show();
  }

  #show(): void {
    this.#desk.update();
    const variables = Object.entries(variablesOf(this.#desk, this.#refusal));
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
