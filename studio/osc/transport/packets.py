"""Builds and parses OSC packets.

python-osc can hang on a malformed packet, or misread it. So we walk the packet ourselves, and give the library only
single values whose sizes we have checked.
"""

import struct
from typing import NamedTuple

from pythonosc.parsing.osc_types import get_double, get_float, get_int, get_int64, write_float, write_int, write_string

MAX_PACKET = 8192
MAX_DEPTH = 8
MAX_MESSAGES = 256

_BUNDLE = b"#bundle\0"
_TIME_TAG_BYTES = 8
_SIZE_BYTES = 4
_NUMBERS = {"i": (4, get_int), "f": (4, get_float), "h": (8, get_int64), "d": (8, get_double)}  # size and reader
_CONSTANTS = {"T": True, "F": False, "N": None}
_MISMATCH = "its arguments do not match its type tags"


class Malformed(Exception):
    """Raised when a packet cannot be read. The text completes "Dropped, because ...", as the monitor shows it."""


class Message(NamedTuple):
    address: str
    arguments: tuple[object, ...] = ()


def build(address: str, *arguments: int | float | str) -> bytes:
    """Builds an OSC message.

    Only 32-bit numbers and strings go out: some receivers lose a packet that holds anything else.
    """
    tags = ","
    values = b""
    for argument in arguments:
        if isinstance(argument, str):
            tags += "s"
            values += write_string(argument)
        elif isinstance(argument, float):
            tags += "f"
            values += write_float(argument)
        else:
            tags += "i"
            values += write_int(argument)
    return write_string(address) + write_string(tags) + values


def parse(packet: bytes) -> list[Message]:
    """Reads a packet's messages, in order. Time tags are ignored. If any part is malformed, the whole packet is."""
    if len(packet) > MAX_PACKET:
        raise Malformed(f"it is over {MAX_PACKET} bytes")
    messages = _read_messages(packet, 0)
    if len(messages) > MAX_MESSAGES:
        raise Malformed(f"it holds over {MAX_MESSAGES} messages")
    return messages


def _read_messages(packet: bytes, depth: int) -> list[Message]:
    if len(packet) % 4:
        raise Malformed("its size is not a multiple of four")
    if not packet.startswith(_BUNDLE):
        return [_read_message(packet)]
    if depth >= MAX_DEPTH:
        raise Malformed(f"its bundles nest over {MAX_DEPTH} deep")
    messages = []
    offset = len(_BUNDLE) + _TIME_TAG_BYTES
    if offset > len(packet):
        raise Malformed("a bundle has no time tag")
    while offset < len(packet):
        element, offset = _read_sized_bytes(packet, offset)
        messages += _read_messages(element, depth + 1)
    return messages


def _read_message(message: bytes) -> Message:
    address, offset = _read_string(message, 0)
    if not address.startswith("/"):
        raise Malformed("its address does not begin with /")
    if offset == len(message):  # Old senders leave the type tags out when there is no argument.
        return Message(address)
    tags, offset = _read_string(message, offset)
    if not tags.startswith(","):
        raise Malformed("its type tags do not begin with a comma")
    arguments = []
    for tag in tags[1:]:
        value, offset = _read_argument(message, offset, tag)
        arguments.append(value)
    if offset != len(message):
        raise Malformed(_MISMATCH)
    return Message(address, tuple(arguments))


# Each function below returns a value, and the offset of whatever follows it.


def _read_argument(data: bytes, offset: int, tag: str) -> tuple[object, int]:
    if tag in _NUMBERS:
        size, read = _NUMBERS[tag]
        if offset + size > len(data):
            raise Malformed(_MISMATCH)
        return read(data, offset)
    if tag == "s":
        return _read_string(data, offset)
    if tag == "b":
        blob, end = _read_sized_bytes(data, offset)
        padding = -len(blob) % 4
        return blob, end + padding
    if tag in _CONSTANTS:
        return _CONSTANTS[tag], offset
    raise Malformed(f"its type tag {tag!r} is not one that we read")


def _read_sized_bytes(data: bytes, offset: int) -> tuple[bytes, int]:
    """Reads a 32-bit size, and then that many bytes."""
    start = offset + _SIZE_BYTES
    if start <= len(data):
        (size,) = struct.unpack_from(">i", data, offset)
        if 0 <= size <= len(data) - start:
            return data[start : start + size], start + size
    raise Malformed("a size in it points outside the packet")


def _read_string(data: bytes, offset: int) -> tuple[str, int]:
    end = data.find(b"\0", offset)
    after = (end // 4 + 1) * 4  # One to four zero bytes end a string, and pad it to a multiple of four.
    if end < 0 or data[end:after].strip(b"\0"):
        raise Malformed("a string in it is cut short or badly padded")
    try:
        return data[offset:end].decode(), after
    except UnicodeDecodeError:
        raise Malformed("a string in it is not UTF-8") from None
