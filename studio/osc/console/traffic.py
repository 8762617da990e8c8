"""The latest OSC packets in and out, for the traffic monitor.

Noting a packet lies on the path from a command in to a state out, so any work here would delay the boards. So a packet
is kept as it is, and is put into words only when somebody looks at it.
"""

import itertools
import json
import time
from collections import deque
from datetime import datetime
from typing import Any, Literal, NamedTuple

from studio.osc import addresses
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import Malformed, Message, parse

_ITEMS_KEPT = 500
_CHARACTERS_SHOWN = 300
_ARGUMENTS_SHOWN = 32

Direction = Literal["in", "out"]
Content = Message | bytes | str | None
"""A packet, read or unread; a line of a text destination; or None for a packet that could not be read."""


class TrafficItem(NamedTuple):
    number: int
    at: float
    direction: Direction
    peer: Peer
    content: Content
    refusal: str

    def as_json(self) -> dict[str, Any]:
        """Gives this item as the monitor shows it, and as it is sent to a remote monitor."""
        time_of_day = datetime.fromtimestamp(self.at).time().isoformat("milliseconds")
        return {
            "at": time_of_day,
            "way": self.direction,
            "peer": str(self.peer),
            "message": _describe_message(self.content),
            "refusal": self.refusal,
        }


def _describe_message(content: Content) -> str:
    """Words a message as one line of text, with no control characters. It never shows a loading or a photo."""
    if isinstance(content, str):
        return _shortened(content)
    try:
        message = parse(content)[0] if isinstance(content, bytes) else content
    except Malformed:
        message = None
    if message is None:
        return "(unreadable)"
    words = [message.address]
    for index, argument in enumerate(message.arguments[:_ARGUMENTS_SHOWN]):
        may_be_a_loading = index > 0 and message.address.startswith(addresses.START)
        is_of_a_photo = index > 2 and message.address == addresses.PHOTO
        words.append("(hidden)" if may_be_a_loading or is_of_a_photo else _describe_argument(argument))
    return _shortened(" ".join(words))


def _shortened(line: str) -> str:
    shown = "".join(character if character.isprintable() else "?" for character in line[:_CHARACTERS_SHOWN])
    return f"{shown}…" if len(line) > _CHARACTERS_SHOWN else shown


def _describe_argument(value: object) -> str:
    if isinstance(value, bytes):
        return f"({len(value)} bytes)"
    if isinstance(value, str) and value.startswith("{"):  # It is JSON already, and is easier to read unquoted.
        return value
    return json.dumps(value, ensure_ascii=False)


class TrafficLog:
    """Keeps the latest packets. Any thread may note or read them.

    Routine repeats, such as the state and its acks, have a queue of their own so that they do not push the rest out.
    """

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._events: deque[TrafficItem] = deque(maxlen=_ITEMS_KEPT)
        self._repeats: deque[TrafficItem] = deque(maxlen=_ITEMS_KEPT)

    def note(self, direction: Direction, peer: Peer, content: Content, refusal: str = "", repeat: bool = False) -> None:
        item = TrafficItem(next(self._numbers), time.time(), direction, peer, content, refusal)
        if repeat and not refusal:
            self._repeats.append(item)
        else:
            self._events.append(item)

    def after(self, number: int, repeats: bool = False) -> list[TrafficItem]:
        """Lists the items that were noted after item `number`, oldest first."""
        items = list(self._events.copy())
        if repeats:
            items += self._repeats.copy()
        return sorted(item for item in items if item.number > number)
