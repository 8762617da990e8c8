"""Cuts one TCP connection's stream of bytes into OSC packets.

There are two framings. OSC 1.0 puts a 32-bit size before each packet. OSC 1.1 uses SLIP, which ends each packet with an
END byte and escapes that byte inside it. The first byte of a connection tells them apart: any size that we accept
begins with zero, while SLIP begins with END or with the "/" or "#" of the packet itself. Replies use the peer's
framing.

A read may end anywhere, so the bytes of an unfinished packet are kept for the next `feed`.
"""

import struct

from pythonosc import slip

from studio.osc.transport.packets import MAX_PACKET, Malformed

_SLIP_END = b"\xc0"
_SIZE_PREFIX = struct.Struct(">I")
# Escaping at most doubles a packet. So a frame that is cut to this length is still too long, and is still refused.
_MAX_SLIP_BYTES_KEPT = 2 * MAX_PACKET + 4


class StreamBroken(Malformed):
    """Says that no further packet can be read from this stream."""


def framed(packet: bytes, uses_slip: bool) -> bytes:
    return bytes(slip.encode(packet)) if uses_slip else _SIZE_PREFIX.pack(len(packet)) + packet


class TcpFraming:
    def __init__(self) -> None:
        self._uses_slip: bool | None = None  # None until the first byte arrives
        self._partial = b""

    def wrap(self, packet: bytes) -> bytes:
        return framed(packet, bool(self._uses_slip))

    def feed(self, data: bytes) -> list[bytes | Malformed]:
        """Gives the packets that `data` completes, with a `Malformed` in place of any that cannot be read."""
        if self._uses_slip is None:
            first_byte = data[:1]
            # This turns HTTP away, so that a web page cannot give commands by posting to this port.
            if first_byte not in (_SLIP_END, b"/", b"#", b"\0"):
                return [StreamBroken("the connection is not speaking OSC")]
            self._uses_slip = first_byte != b"\0"
        return self._feed_slip(data) if self._uses_slip else self._feed_size_prefixed(data)

    def _feed_slip(self, data: bytes) -> list[bytes | Malformed]:
        *frames, rest = (self._partial + data).split(_SLIP_END)
        self._partial = rest[:_MAX_SLIP_BYTES_KEPT]
        return [_unescaped(frame) for frame in frames if frame]

    def _feed_size_prefixed(self, data: bytes) -> list[bytes | Malformed]:
        packets: list[bytes | Malformed] = []
        stream = self._partial + data
        offset = 0
        while len(stream) - offset >= _SIZE_PREFIX.size:
            (size,) = _SIZE_PREFIX.unpack_from(stream, offset)
            if size > MAX_PACKET:
                return [*packets, StreamBroken(f"it is over {MAX_PACKET} bytes")]
            start = offset + _SIZE_PREFIX.size
            end = start + size
            if end > len(stream):
                break
            packets.append(stream[start:end])
            offset = end
        self._partial = stream[offset:]
        return packets


def _unescaped(frame: bytes) -> bytes | Malformed:
    try:
        return bytes(slip.decode(frame))
    except slip.ProtocolError:
        return Malformed("its SLIP escapes are wrong")
