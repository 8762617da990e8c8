// Keeps a connection to one console, and holds the latest whole batch of its feedback.

import net from "node:net";
import { Decoder, encode, type Message, type Value } from "./osc.js";

/** A console's feedback, by the names below /studio/now/. */
export type Facts = Readonly<Record<string, Value>>;

/** The console's answer to a command. */
export interface Reply {
  address: string;
  status: string;
  seq: number;
  error?: string;
}

export interface Listener {
  onChange(): void;
  onReply(reply: Reply): void;
}

const NOW = "/studio/now/";
const SUBSCRIBE = "/studio/subscribe";
const DEFAULT_PORT = 9300;
export const DEFAULT_ADDRESS = `127.0.0.1:${DEFAULT_PORT}`;
const RENEW_MS = 500;
const SILENT_MS = 1500; // A console ends a batch four times a second.
const REDIAL_MS = 3000;

export class ConsoleLink {
  /** It is null unless this console is on air and is being heard. */
  facts: Facts | null = null;
  /** Why there are no facts. */
  trouble = "Connecting";
  /** The console answers, but will not give its feedback: it is the spare, or does not allow us. */
  refusal: "spare" | "denied" | null = null;

  readonly name: string;
  readonly #host: string;
  readonly #port: number;
  readonly #listener: Listener;
  readonly #timer: NodeJS.Timeout;
  #socket: net.Socket | null = null;
  #arriving: Record<string, Value> = {};
  #heardAt = 0;
  #batchAt = 0;

  /** It throws if the address cannot be read. */
  constructor(name: string, address: string, listener: Listener) {
    this.name = name;
    [this.#host, this.#port] = readAddress(address);
    this.#listener = listener;
    this.#timer = setInterval(() => this.#renew(), RENEW_MS);
    this.#dial();
  }

  send(address: string, ...values: Value[]): void {
    this.#socket?.write(encode({ address, values }));
  }

  close(): void {
    clearInterval(this.#timer);
    this.#hangUp();
  }

  #dial(): void {
    const socket = net.connect({ host: this.#host, port: this.#port, family: 4, noDelay: true });
    const decoder = new Decoder();
    this.#socket = socket;
    this.#arriving = {};
    this.#heardAt = performance.now();
    socket.on("connect", () => this.send(SUBSCRIBE, "feedback"));
    socket.on("data", (bytes: Buffer) => {
      this.#heardAt = performance.now();
      try {
        for (const message of decoder.feed(bytes)) this.#hear(message);
      } catch {
        this.#lose("What answers there is not a console");
      }
    });
    socket.on("error", () => {}); // It is always followed by "close".
    socket.on("close", () => {
      if (socket === this.#socket) this.#lose("No connection");
    });
  }

  #renew(): void {
    const now = performance.now();
    if (this.#socket === null) {
      this.#dial();
    } else if (now - this.#heardAt > REDIAL_MS || (this.facts && now - this.#batchAt > SILENT_MS)) {
      this.#lose("No answer");
    } else if (!this.#socket.connecting) {
      this.send(SUBSCRIBE, "feedback");
    }
  }

  #hear({ address, values: [value = ""] }: Message): void {
    if (address === `${NOW}complete`) {
      this.#batchAt = performance.now();
      this.#report({ ...this.#arriving }, "", null);
    } else if (address.startsWith(NOW)) {
      this.#arriving[address.slice(NOW.length)] = value;
    } else if (address === "/studio/reply") {
      const reply: Reply = JSON.parse(String(value));
      if (reply.address !== SUBSCRIBE) this.#listener.onReply(reply);
      else if (reply.error) this.#report(null, reply.error, reply.status === "denied" ? "denied" : "spare");
    }
  }

  #lose(trouble: string): void {
    this.#hangUp();
    this.#report(null, `${trouble} (${this.#host}:${this.#port})`, null);
  }

  /** A reset throws away any press that has not been delivered, which must not arrive later. */
  #hangUp(): void {
    const socket = this.#socket;
    this.#socket = null;
    if (socket?.readyState === "open") socket.resetAndDestroy();
    else socket?.destroy();
  }

  #report(facts: Facts | null, trouble: string, refusal: ConsoleLink["refusal"]): void {
    this.facts = facts;
    this.trouble = trouble;
    this.refusal = refusal;
    this.#listener.onChange();
  }
}

function readAddress(typed: string): [string, number] {
  const [, host, port = DEFAULT_PORT] = /^([\w.-]+)(?::(\d{1,5}))?$/.exec(typed.trim()) ?? [];
  if (!host || Number(port) < 1 || Number(port) > 65535) {
    throw new Error(`"${typed}" is not an address. Give one such as 10.0.0.5:${DEFAULT_PORT}.`);
  }
  const isNumeric = /^\d+(\.\d+){3}$/.test(host); // Leading zeros would be read as octal.
  return [isNumeric ? host.split(".").map(Number).join(".") : host, Number(port)];
}
