"""The latest OSC in and out, for the monitor. Noting is cheap: a packet is read only if somebody looks."""

import itertools
import json
import time
from collections import deque
from datetime import datetime
from typing import Any, Literal, NamedTuple

from studio.osc import addresses
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import Malformed, Message, parse

KEPT = 500
_SHOWN = 300  # characters of a message

Direction = Literal["in", "out"]


class TrafficItem(NamedTuple):
    number: int
    at: float
    way: Direction
    peer: Peer
    content: Message | bytes | None
    refusal: str

    def told(self) -> dict[str, Any]:
        at = datetime.fromtimestamp(self.at).time().isoformat("milliseconds")
        return {
            "at": at,
            "way": self.way,
            "peer": str(self.peer),
            "message": words_of(self.content),
            "refusal": self.refusal,
        }


def words_of(content: Message | bytes | None) -> str:
    """On one line, with nothing that a terminal would obey, and never with a loading."""
    try:
        message = parse(content)[0] if isinstance(content, bytes) else content
    except Malformed:
        message = None
    if message is None:
        return "(unreadable)"
    hidden = 1 if message.address.startswith(addresses.START) else len(message.arguments)
    parts = [_argument(each) if at < hidden else "(hidden)" for at, each in enumerate(message.arguments[:32])]
    line = " ".join([message.address, *parts])
    return "".join(each if each.isprintable() else "?" for each in line[:_SHOWN]) + "…" * (len(line) > _SHOWN)


def _argument(value: object) -> str:
    if isinstance(value, bytes):
        return f"({len(value)} bytes)"
    return value if isinstance(value, str) and value.startswith("{") else json.dumps(value, ensure_ascii=False)


class TrafficLog:
    """Any thread may note or read. Repeats are kept apart, so that they do not push the news out."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._news: deque[TrafficItem] = deque(maxlen=KEPT)
        self._repeats: deque[TrafficItem] = deque(maxlen=KEPT)

    def note(
        self, way: Direction, peer: Peer, content: Message | bytes | None, refusal: str = "", repeat: bool = False
    ) -> None:
        item = TrafficItem(next(self._numbers), time.time(), way, peer, content, refusal)
        (self._repeats if repeat and not refusal else self._news).append(item)

    def after(self, number: int, repeats: bool = False) -> list[TrafficItem]:
        kept = [*self._news.copy(), *(self._repeats.copy() if repeats else ())]
        return sorted(each for each in kept if each.number > number)
