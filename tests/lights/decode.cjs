// Decodes one packet with somebody else's library. Usage: node decode.cjs sacn|artnet HEX

const [protocol, hex] = process.argv.slice(2);
const bytes = Buffer.from(hex, "hex");
if (protocol === "sacn") {
  const packet = new (require("sacn").Packet)(bytes);
  const { universe, priority, sourceName } = packet;
  console.log(JSON.stringify({ universe, priority, sourceName, levels: [...packet.payloadAsBuffer] }));
} else {
  const { universe, data } = require("artnet-protocol/dist/protocol").decode(bytes);
  console.log(JSON.stringify({ universe, levels: data }));
}
