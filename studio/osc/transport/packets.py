"""OSC bytes. python-osc can hang on a malformed packet or misread it, so it is given only values whose sizes fit."""

import struct
from typing import NamedTuple

from pythonosc.parsing.osc_types import get_double, get_float, get_int, get_int64, write_int, write_string

MAX_PACKET = 8192
MAX_DEPTH = 8
MAX_MESSAGES = 256

_BUNDLE = b"#bundle\0"
_NUMBERS = {"i": (4, get_int), "f": (4, get_float), "h": (8, get_int64), "d": (8, get_double)}
_CONSTANTS = {"T": True, "F": False, "N": None}
_MISMATCH = "its arguments do not match its type tags"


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
    messages = _messages(packet, 0)
    if len(messages) > MAX_MESSAGES:
        raise Malformed(f"it holds over {MAX_MESSAGES} messages")
    return messages


def _messages(packet: bytes, depth: int) -> list[Message]:
    if len(packet) % 4:
        raise Malformed("its size is not a multiple of four")
    if not packet.startswith(_BUNDLE):
        return [_message(packet)]
    if depth >= MAX_DEPTH:
        raise Malformed(f"its bundles nest over {MAX_DEPTH} deep")
    messages, at = [], len(_BUNDLE) + 8
    if at > len(packet):
        raise Malformed("a bundle has no time tag")
    while at < len(packet):
        size = _size_at(packet, at)
        messages += _messages(packet[at + 4 : at + 4 + size], depth + 1)
        at += 4 + size
    return messages


def _message(message: bytes) -> Message:
    address, at = _string_at(message, 0)
    if not address.startswith("/"):
        raise Malformed("its address does not begin with /")
    if at == len(message):  # old senders leave the type tags out when there is no argument
        return Message(address)
    tags, at = _string_at(message, at)
    if not tags.startswith(","):
        raise Malformed("its type tags do not begin with a comma")
    arguments = []
    for tag in tags[1:]:
        value, at = _argument_at(message, at, tag)
        arguments.append(value)
    if at != len(message):
        raise Malformed(_MISMATCH)
    return Message(address, tuple(arguments))


def _argument_at(data: bytes, at: int, tag: str) -> tuple[object, int]:
    if tag in _NUMBERS:
        size, read = _NUMBERS[tag]
        if at + size > len(data):
            raise Malformed(_MISMATCH)
        return read(data, at)
    if tag == "s":
        return _string_at(data, at)
    if tag == "b":
        size = _size_at(data, at)
        return data[at + 4 : at + 4 + size], at + 4 + (size + 3) // 4 * 4
    if tag in _CONSTANTS:
        return _CONSTANTS[tag], at
    raise Malformed(f"its type tag {tag!r} is not one that we read")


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
