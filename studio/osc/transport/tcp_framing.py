"""OSC over TCP comes in two framings, and a read may end anywhere. The first byte says which a peer uses."""

import struct

from pythonosc import slip

from studio.osc.transport.packets import MAX_PACKET, Malformed

_END = b"\xc0"


class StreamBroken(Malformed):
    """Nothing more can be made of this stream."""


class TcpFraming:
    def __init__(self) -> None:
        self._slip: bool | None = None
        self._partial = b""

    def wrap(self, packet: bytes) -> bytes:
        return bytes(slip.encode(packet)) if self._slip else struct.pack(">I", len(packet)) + packet

    def feed(self, data: bytes) -> list[bytes | Malformed]:
        if self._slip is None:
            # So a web page that is made to post to this port gets nowhere.
            if data[:1] not in (_END, b"/", b"#", b"\0"):
                return [StreamBroken("the connection is not speaking OSC")]
            self._slip = data[:1] != b"\0"
        return self._feed_slip(data) if self._slip else self._feed_sized(data)

    def _feed_slip(self, data: bytes) -> list[bytes | Malformed]:
        *frames, rest = (self._partial + data).split(_END)
        self._partial = rest[: 2 * MAX_PACKET + 4]  # still too long for a packet, however it was escaped
        return [_unescaped(frame) for frame in frames if frame]

    def _feed_sized(self, data: bytes) -> list[bytes | Malformed]:
        packets: list[bytes | Malformed] = []
        stream, at = self._partial + data, 0
        while len(stream) - at >= 4:
            (size,) = struct.unpack_from(">I", stream, at)
            if size > MAX_PACKET:
                return [*packets, StreamBroken(f"it is over {MAX_PACKET} bytes")]
            if len(stream) - at - 4 < size:
                break
            packets.append(stream[at + 4 : (at := at + 4 + size)])
        self._partial = stream[at:]
        return packets


def _unescaped(frame: bytes) -> bytes | Malformed:
    try:
        return bytes(slip.decode(frame))
    except slip.ProtocolError:
        return Malformed("its SLIP escapes are wrong")
