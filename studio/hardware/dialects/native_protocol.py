"""The serial protocol's lines, as bytes and as values. docs/serial.md describes them.

The fields are named as they are there: `n` is the device's count of its DIE and BTN lines, and `ms` is its clock.
"""

import binascii
import re
from dataclasses import dataclass

BAUD = 115200
MAX_LINE = 80
VERSION = 1


@dataclass(frozen=True, slots=True)
class Who:
    pass


@dataclass(frozen=True, slots=True)
class Hello:
    device: str
    boot: str  # It is different each time that the device starts.
    simulated: bool
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Die:
    n: int
    ms: int
    face: str  # 1 to 6, "rolling" or "cocked"


@dataclass(frozen=True, slots=True)
class Button:
    n: int
    ms: int
    index: int
    down: bool


@dataclass(frozen=True, slots=True)
class Alive:
    n: int
    ms: int


@dataclass(frozen=True, slots=True)
class Lamp:
    index: int
    on: bool


Line = Who | Hello | Die | Button | Alive | Lamp

# The body is any printable ASCII except the asterisk.
_FRAME = re.compile(rb"(?P<body>[\x20-\x29\x2b-\x7e]+)\*(?P<checksum>[0-9A-Fa-f]{4})\r?")


def encode(line: Line) -> bytes:
    match line:
        case Who():
            text = "WHO"
        case Hello(device, boot, simulated, version):
            text = f"HELLO {version} {device} {boot} {'sim' if simulated else 'real'}"
        case Die(n, ms, face):
            text = f"DIE {n} {ms} {face}"
        case Button(n, ms, index, down):
            text = f"BTN {n} {ms} {index} {'down' if down else 'up'}"
        case Alive(n, ms):
            text = f"ALIVE {n} {ms}"
        case Lamp(index, on):
            text = f"LAMP {index} {'on' if on else 'off'}"
    body = text.encode("ascii")
    return b"%s*%04X\n" % (body, binascii.crc_hqx(body, 0))


def decode(raw: bytes) -> Line | None:
    """Reads one line, given without its LF. Returns None if it is not a valid line."""
    frame = _FRAME.fullmatch(raw)
    if not frame or len(raw) >= MAX_LINE:
        return None
    if int(frame["checksum"], 16) != binascii.crc_hqx(frame["body"], 0):
        return None
    match frame["body"].decode("ascii").split():
        case ["WHO"]:
            return Who()
        case ["HELLO", version, device, boot, "real" | "sim" as kind] if version.isdigit():
            return Hello(device, boot, kind == "sim", int(version))
        case ["DIE", n, ms, "1" | "2" | "3" | "4" | "5" | "6" | "rolling" | "cocked" as face] if (n + ms).isdigit():
            return Die(int(n), int(ms), face)
        case ["BTN", n, ms, index, "down" | "up" as edge] if (n + ms + index).isdigit():
            return Button(int(n), int(ms), int(index), edge == "down")
        case ["ALIVE", n, ms] if (n + ms).isdigit():
            return Alive(int(n), int(ms))
        case ["LAMP", index, "on" | "off" as level] if index.isdigit():
            return Lamp(int(index), level == "on")
    return None


class Framer:
    """Cuts a byte stream into lines. It keeps at most one line's worth of bytes, however long the noise."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[Line | None]:
        """Gives the lines that `data` completes, with None for each garbled one."""
        *complete, rest = (self._partial + data).split(b"\n")
        self._partial = rest[:MAX_LINE]  # If this cuts it, what is left is still too long for `decode` to accept.
        return [decode(raw) for raw in complete if raw.strip()]
