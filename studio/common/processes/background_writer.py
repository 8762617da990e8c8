"""Writes to a pipe or a terminal on a thread of its own, for a program that must go on when nobody is reading."""

import atexit
import contextlib
import os
import queue
from typing import IO

from studio.common.processes.threads import daemon_thread

_WRITES_KEPT = 1000
_LAST_WRITES_SECONDS = 1.0


class BackgroundWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._waiting: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()  # None means close.
        self._thread = daemon_thread("writer", self._run, file)
        self._thread.start()

    def write(self, content: bytes) -> None:
        """Queues `content`, and returns at once. It is lost, whole, if the reader has gone or is far behind."""
        if self._waiting.qsize() < _WRITES_KEPT:
            self._waiting.put(content)

    def close(self, seconds: float = 0) -> None:
        """Has the file closed once all is written, and waits at most this long for that."""
        self._waiting.put(None)
        self._thread.join(seconds)

    def _run(self, file: IO[bytes]) -> None:
        with contextlib.suppress(OSError), file:
            for content in iter(self._waiting.get, None):
                with contextlib.suppress(OSError):
                    file.write(content)
                    file.flush()


def background_writer_for(descriptor: int) -> BackgroundWriter:
    """Makes a writer for standard output or error, which is given a moment to finish when the program exits.

    It does not use `sys.stdout`, because a thread that is waiting in that keeps Python from exiting.
    """
    writer = BackgroundWriter(os.fdopen(descriptor, "wb", closefd=False))
    atexit.register(writer.close, _LAST_WRITES_SECONDS)
    return writer
