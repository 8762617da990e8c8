"""OSC bytes. python-osc can hang on a malformed packet or misread it, so each is checked before it is parsed."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from pythonosc.osc_message import OscMessage, ParseError
from pythonosc.parsing.osc_types import write_int, write_string

MAX_PACKET = 8192
MAX_DEPTH = 8
MAX_MESSAGES = 256

_BUNDLE = b"#bundle\0"
_FIXED_SIZES = {"i": 4, "f": 4, "h": 8, "d": 8, "T": 0, "F": 0, "N": 0}


class Malformed(Exception):
    pass


class Message(NamedTuple):
    address: str
    arguments: tuple[object, ...] = ()


def build(address: str, *arguments: int | str) -> bytes:
    """Only int32 and strings go out: some receivers lose a packet that holds anything else."""
    tags = "".join(["s" if isinstance(each, str) else "i" for each in arguments])
    parts = (address, f",{tags}", *arguments)
    return b"".join([write_string(each) if isinstance(each, str) else write_int(each) for each in parts])


def parse(packet: bytes) -> list[Message]:
    """All of a packet's messages in order, whatever their time tags; or none of them."""
    if len(packet) > MAX_PACKET:
        raise Malformed(f"it is over {MAX_PACKET} bytes")
    elements = list(_elements(packet, 0))
    if len(elements) > MAX_MESSAGES:
        raise Malformed(f"it holds over {MAX_MESSAGES} messages")
    try:
        return [Message(each.address, tuple(each.params)) for each in map(OscMessage, elements)]
    except ParseError as error:
        raise Malformed(str(error)) from None


def _elements(packet: bytes, depth: int) -> Iterator[bytes]:
    if len(packet) % 4:
        raise Malformed("its size is not a multiple of four")
    if not packet.startswith(_BUNDLE):
        _check_message(packet)
        yield packet
        return
    if depth >= MAX_DEPTH:
        raise Malformed(f"its bundles nest over {MAX_DEPTH} deep")
    at = len(_BUNDLE) + 8
    if at > len(packet):
        raise Malformed("a bundle has no time tag")
    while at < len(packet):
        size = _size_at(packet, at)
        yield from _elements(packet[at + 4 : at + 4 + size], depth + 1)
        at += 4 + size


def _check_message(message: bytes) -> None:
    address, at = _string_at(message, 0)
    if not address.startswith("/"):
        raise Malformed("its address does not begin with /")
    if at == len(message):  # old senders leave the type tags out when there is no argument
        return
    tags, at = _string_at(message, at)
    if not tags.startswith(","):
        raise Malformed("its type tags do not begin with a comma")
    for tag in tags[1:]:
        if tag == "s":
            _, at = _string_at(message, at)
        elif tag == "b":
            at += 4 + (_size_at(message, at) + 3) // 4 * 4
        elif tag in _FIXED_SIZES:
            at += _FIXED_SIZES[tag]
        else:
            raise Malformed(f"its type tag {tag!r} is not one that we read")
    if at != len(message):
        raise Malformed("its arguments do not match its type tags")


def _size_at(data: bytes, at: int) -> int:
    size: int = struct.unpack_from(">i", data, at)[0] if at + 4 <= len(data) else -1
    if not 0 <= size <= len(data) - at - 4:
        raise Malformed("a size in it points outside the packet")
    return size


def _string_at(data: bytes, at: int) -> tuple[str, int]:
    end = data.find(b"\0", at)
    after = (end // 4 + 1) * 4
    if end < 0 or data[end:after].strip(b"\0"):
        raise Malformed("a string in it is cut short or badly padded")
    try:
        return data[at:end].decode(), after
    except UnicodeDecodeError:
        raise Malformed("a string in it is not UTF-8") from None
