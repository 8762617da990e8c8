"""Prints on a thread of its own, for a console that must go on when nobody is reading its output."""

import atexit
import contextlib
import os
import queue
from typing import TextIO

from studio.common.processes.threads import daemon_thread

_LINES_KEPT = 1000
_LAST_LINES_SECONDS = 1.0


class BackgroundWriter:
    def __init__(self, stream: TextIO | None) -> None:
        """Python gives None for a stream that was closed before it started."""
        self._lines: queue.Queue[str | None] = queue.Queue(_LINES_KEPT)  # None means stop.
        if stream:
            self._thread = daemon_thread("printer", self._run, stream.fileno())
            self._thread.start()
            atexit.register(self._finish)

    def print(self, line: str | None) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(line)

    def _finish(self) -> None:
        self.print(None)
        self._thread.join(_LAST_LINES_SECONDS)

    def _run(self, descriptor: int) -> None:
        """It does not use the stream itself, because a thread that is waiting in that keeps Python from exiting."""
        for line in iter(self._lines.get, None):
            with contextlib.suppress(OSError):
                os.write(descriptor, f"{line}\n".encode(errors="replace"))
