"""The operator's log: what was done, what was dropped and what went wrong. It holds no secret.

The latest lines are kept in memory for the console's window. Every line also goes to Python's logger "studio", which
`log_file` sends to the show's console.log.
"""

import contextlib
import itertools
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from typing import Literal

from studio.common.errors import Refused
from studio.common.rate_limiter import RateLimiter

LINES_KEPT = 500
DROPS_LOGGED_PER_SECOND = 5  # for each sender
DROPS_LOGGED_AT_FIRST = 200
_FILE_BYTES = 5 * 1024 * 1024
_OLDER_FILES = 3
_REPEAT_FAILURE_AFTER = timedelta(seconds=30)

Level = Literal["done", "aside", "note", "dropped", "refused", "warning"]
"""The kind of a line in the log.

An `aside` is an entry that does not move the show on. A command that was not carried out is `refused` if the operator
gave it, and `dropped` if anybody else did.
"""


@dataclass(frozen=True, slots=True)
class LogLine:
    number: int
    at: datetime
    level: Level
    text: str
    source: str
    passing: bool = False  # It is a warning that stops being true as soon as the show moves on.


def local_now() -> datetime:
    return datetime.now(UTC).astimezone()


class Log:
    """Keeps the latest lines, and passes each to the log file. Any thread may use it, and none waits for the disk."""

    def __init__(self, now: Callable[[], datetime] = local_now) -> None:
        self.now = now
        self._lines: deque[LogLine] = deque(maxlen=LINES_KEPT)
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._drop_limiter = RateLimiter(DROPS_LOGGED_PER_SECOND, DROPS_LOGGED_AT_FIRST)
        self._drops_not_logged = 0
        self._failed_at: dict[str, datetime] = {}

    def write(
        self,
        level: Level,
        text: str,
        source: object,
        sender: str = "",
        passing: bool = False,
        at: datetime | None = None,
    ) -> None:
        """Writes a line to the window and to the file.

        Dropped commands are limited for each `sender`, or else each `source`, so a flood cannot bury the log.
        """
        if level == "dropped":
            if not self._drop_limiter.try_acquire(sender or str(source)):
                self._drops_not_logged += 1
                return
            if self._drops_not_logged:
                text += f" ({self._drops_not_logged:,} more were dropped, and not logged.)"
                self._drops_not_logged = 0
        self.show_line(at or self.now(), level, text, str(source), passing)
        severity = logging.WARNING if level == "warning" else logging.INFO
        logging.getLogger("studio").log(severity, "%s [%s] %s", level, source, text)

    def failed(self, what: str, error: BaseException) -> None:
        """Reports a fault of our own code, which must not end the show. A repeated one is not logged each time."""
        text = f"{what} failed ({type(error).__name__}), and the show goes on. See console.log."
        now = self.now()
        if text not in self._failed_at or abs(now - self._failed_at[text]) > _REPEAT_FAILURE_AFTER:
            self._failed_at[text] = now
            logging.getLogger("studio").error("%s failed", what, exc_info=error)
            self.write("warning", text, "console")

    @contextlib.contextmanager
    def catching_failures(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failed(what, error)

    def show_line(self, at: datetime, level: Level, text: str, source: str, passing: bool = False) -> None:
        """Puts a line in the window and not in the file, as for an entry that is read back from the journal."""
        with self._lock:
            self._lines.append(LogLine(next(self._numbers), at, level, text, source, passing))

    def after(self, number: int) -> list[LogLine]:
        with self._lock:
            return [line for line in self._lines if line.number > number]


def rotating_file_handler(path: Path, delay: bool = False) -> logging.Handler:
    """Makes a handler for a log file of limited size. With `delay`, the file is not made until it is first written."""
    handler = RotatingFileHandler(path, "a", _FILE_BYTES, _OLDER_FILES, "utf-8", delay, errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return handler


@contextlib.contextmanager
def log_file(path: Path) -> Iterator[None]:
    """Writes the log to `path` on a thread of its own, so that a stalled disk holds up nobody who logs."""
    try:
        file_handler = rotating_file_handler(path)
    except OSError as error:
        raise Refused(
            f"{path} cannot be written ({error.strerror}). Free some disk space, or check the folder's permissions."
        ) from None
    waiting: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    queue_handler = QueueHandler(waiting)
    writer = QueueListener(waiting, file_handler)
    logger = logging.getLogger("studio")
    logger.setLevel(logging.INFO)
    logger.addHandler(queue_handler)
    writer.start()
    try:
        yield
    finally:
        logger.removeHandler(queue_handler)
        writer.stop()
        with contextlib.suppress(OSError):  # The disk may be full.
            file_handler.close()
