"""The operator's log: what was done, what was dropped and what went wrong. It holds no secret."""

import itertools
import logging
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

KEPT = 500

Level = Literal["done", "note", "dropped", "refused", "warning"]
"""`refused` is the operator's own command; `dropped` is anybody else's."""


@dataclass(frozen=True, slots=True)
class LogLine:
    number: int
    at: datetime
    level: Level
    text: str
    source: str


def local_now() -> datetime:
    return datetime.now().astimezone()


class Log:
    """Any thread may write or read."""

    def __init__(self, now: Callable[[], datetime] = local_now) -> None:
        self.now = now
        self._lines: deque[LogLine] = deque(maxlen=KEPT)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()

    def write(self, level: Level, text: str, source: object) -> None:
        self.recall(self.now(), level, text, str(source))
        severity = logging.WARNING if level == "warning" else logging.INFO
        logging.getLogger("studio").log(severity, "%s [%s] %s", level, source, text)

    def recall(self, at: datetime, level: Level, text: str, source: str) -> None:
        """Shows a line without logging it again."""
        with self._lock:
            self._lines.append(LogLine(next(self._numbers), at, level, text, source))

    def after(self, number: int) -> list[LogLine]:
        with self._lock:
            return [line for line in self._lines if line.number > number]
