// As much of OSC as a console's feedback and commands use: ints and strings, with a size before each packet.

export type Value = number | string;

export interface Message {
  address: string;
  values: Value[];
}

const SIZE_BYTES = 4;
const MAX_PACKET_BYTES = 65536;

export function encode({ address, values }: Message): Buffer {
  const tags = values.map((value) => (typeof value === "string" ? "s" : "i")).join("");
  const packet = Buffer.concat([address, `,${tags}`, ...values].map(encodeValue));
  return Buffer.concat([encodeValue(packet.length), packet]);
}

function encodeValue(value: Value): Buffer {
  if (typeof value === "string") {
    const text = Buffer.from(value.replaceAll("\0", ""));
    return Buffer.concat([text, Buffer.alloc(4 - (text.length % 4))]);
  }
  const number = Buffer.alloc(4);
  number.writeInt32BE(value);
  return number;
}

/** Cuts one connection's bytes into messages. It throws if they are not OSC. */
export class Decoder {
  #unread: Buffer = Buffer.alloc(0);

  feed(bytes: Buffer): Message[] {
    const messages = [];
    this.#unread = Buffer.concat([this.#unread, bytes]);
    while (this.#unread.length >= SIZE_BYTES) {
      const end = SIZE_BYTES + this.#unread.readUInt32BE();
      if (end > MAX_PACKET_BYTES) throw new Error("it is not an mmc-studio console");
      if (end > this.#unread.length) break;
      messages.push(decode(this.#unread.subarray(SIZE_BYTES, end)));
      this.#unread = this.#unread.subarray(end);
    }
    return messages;
  }
}

function decode(packet: Buffer): Message {
  let offset = 0;

  function readString(): string {
    const end = packet.indexOf(0, offset);
    const text = packet.toString("utf8", offset, end);
    offset = end + 4 - (end % 4);
    return text;
  }

  function readInt(): number {
    offset += 4;
    return packet.readInt32BE(offset - 4);
  }

  const address = readString();
  const tags = [...readString().slice(1)];
  return { address, values: tags.map((tag) => (tag === "s" ? readString() : readInt())) };
}
