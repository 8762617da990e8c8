"""The operator's log: what was done, what was dropped and what went wrong. It holds no secret."""

import contextlib
import itertools
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Literal

from studio.common.rate_limiter import RateLimiter
from studio.journal.reader import Unwritable

KEPT = 500
DROPS_LOGGED = (5, 200)  # a second and at first, for each sender
_FILE_BYTES = 5 * 1024 * 1024
_OLDER_FILES = 3
_AGAIN_AFTER = timedelta(seconds=30)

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
    return datetime.now(UTC).astimezone()


class Log:
    """Any thread may write or read."""

    def __init__(self, now: Callable[[], datetime] = local_now) -> None:
        self.now = now
        self._lines: deque[LogLine] = deque(maxlen=KEPT)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._dropping, self._passed_over = RateLimiter(*DROPS_LOGGED), 0
        self._failed_at: dict[str, datetime] = {}

    def write(self, level: Level, text: str, source: object) -> None:
        if level == "dropped":
            if not self._dropping.spend(str(source).rpartition(":")[0] or str(source)):  # whatever its port
                self._passed_over += 1
                return
            if self._passed_over:
                text, self._passed_over = f"{text} ({self._passed_over:,} more were dropped, and not logged.)", 0
        self.recall(self.now(), level, text, str(source))
        severity = logging.WARNING if level == "warning" else logging.INFO
        logging.getLogger("studio").log(severity, "%s [%s] %s", level, source, text)

    def failed(self, what: str, error: BaseException) -> None:
        """A fault of our own, which must not end the show. One that keeps coming is told once in a while."""
        text, now = f"{what} failed ({type(error).__name__}), and the show goes on. See console.log.", self.now()
        if text not in self._failed_at or abs(now - self._failed_at[text]) > _AGAIN_AFTER:
            self._failed_at[text] = now
            logging.getLogger("studio").error("%s failed", what, exc_info=error)
            self.write("warning", text, "console")

    @contextlib.contextmanager
    def containing(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failed(what, error)

    def recall(self, at: datetime, level: Level, text: str, source: str) -> None:
        """Shows a line without logging it again."""
        with self._lock:
            self._lines.append(LogLine(next(self._numbers), at, level, text, source))

    def after(self, number: int) -> list[LogLine]:
        with self._lock:
            return [line for line in self._lines if line.number > number]


@contextlib.contextmanager
def log_file(path: Path) -> Iterator[None]:
    try:
        handler = RotatingFileHandler(path, "a", _FILE_BYTES, _OLDER_FILES, "utf-8", errors="replace")
    except OSError as error:
        raise Unwritable(path, error.strerror) from None
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger = logging.getLogger("studio")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        with contextlib.suppress(OSError):  # a full disk
            handler.close()
