"""Has pictures drawn by another process, so that no frame waits for one.

A thread would not do. Resvg, and Qt's scaling and colour conversion, hold Python's lock for as long as they work, which
is a second for a backdrop. A separate process also means that a picture which crashes the renderer, or never finishes,
cannot take a board off air. The process starts when it is first needed, and ends when it has been idle for a while.
"""

import threading
import time
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.processes.child_process import ChildProcess, Ended, studio_command
from studio.common.processes.threads import Worker
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import Ready

MAX_DRAWING_SECONDS = 60
_PATIENCE = Patience(idle_seconds=8, busy_seconds=MAX_DRAWING_SECONDS)
_IDLE_SECONDS = 10
_EXIT_SECONDS = 1


class Order(NamedTuple):
    source: str | bytes  # the text of an `SvgDocument`, or a PNG, JPEG or WebP file's content
    width: int
    height: int
    crop: bool  # whether to crop the picture to this shape. Otherwise it is stretched to it.
    aspect_rule: str = "none"  # see `SvgDocument`
    font_files: tuple[str, ...] = ()  # for text in an SVG, beside the machine's fonts
    fallback_family: str = ""
    tint: str = ""  # for the magenta in a PNG, JPEG or WebP. An SVG's text has it already.


class Drawing(NamedTuple):
    png: bytes  # empty if the picture could not be drawn
    warnings: tuple[str, ...] = ()  # in resvg's words


class DrawingProcess:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: ChildProcess | None = None
        self._is_ready = False
        self._used_at = 0.0
        self._idle_watch: Worker | None = None

    def draw(self, order: Order) -> Drawing:
        """Has a picture drawn, and waits for it.

        Any thread may call this. Raises `Refused` if it fails and the fault is not the picture's.
        """
        with self._lock:
            answer = self._ask(order)
            # Its end may have had nothing to do with this picture.
            if isinstance(answer, Ended) and answer.how != "overdue":
                answer = self._ask(order)
            self._used_at = time.perf_counter()
            if isinstance(answer, Drawing):
                return answer
            if self._is_ready and answer.how != "frozen":
                return Drawing(b"")
            raise Refused(
                f"The theme's pictures cannot be drawn, because the process that draws them {answer.cause}. "
                "Close other programs, and start this one again."
            )

    def _ask(self, order: Order) -> Drawing | Ended:
        if self._child is None or self._child.ended:
            self._child = ChildProcess(studio_command("draw"), _PATIENCE)
            self._is_ready = False
        if self._idle_watch is None:
            self._idle_watch = Worker("idle drawing process", self._end_if_idle)
            self._idle_watch.start()
        self._child.send(order)
        try:
            while not isinstance(message := self._child.receive(), Drawing | Ended):
                self._is_ready |= isinstance(message, Ready)
        except BaseException:  # Its answer would be taken for the next picture's, and be cached as that.
            self._child.close()
            self._child = None
            raise
        return message

    def _end_if_idle(self) -> float:
        with self._lock:
            seconds_left = self._used_at + _IDLE_SECONDS - time.perf_counter()
            if self._child and seconds_left <= 0:
                self._child.close(_EXIT_SECONDS)
                self._child = None
        return seconds_left if seconds_left > 0 else _IDLE_SECONDS
