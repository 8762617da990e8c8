"""Has pictures drawn by another process, so that no frame waits for one.

A thread would not do. Resvg, and Qt's scaling and colour conversion, hold Python's lock for as long as they work, which
is a second for a backdrop. A separate process also means that a picture which crashes the renderer, or never finishes,
cannot take a board off air. The process starts when it is first needed, and ends when it has been idle for a while.
"""

import contextlib
import pickle
import subprocess
import threading
from collections.abc import Callable
from typing import NamedTuple

from studio.common.processes.child_process import studio_command

MAX_DRAWING_SECONDS = 60
_IDLE_SECONDS = 10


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
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_timer: threading.Timer | None = None

    def draw(self, order: Order) -> Drawing:
        """Waits for the drawing. Any thread may call it."""
        with self._lock:
            if self._idle_timer:
                self._idle_timer.cancel()
            was_running = self._process is not None
            drawing = self._ask(order)
            if drawing is None and was_running:  # It may have died of something other than this picture.
                drawing = self._ask(order)
            self._idle_timer = _daemon_timer(_IDLE_SECONDS, self._end_when_free)
            return drawing or Drawing(b"")

    def _ask(self, order: Order) -> Drawing | None:
        """None if the process died, or took too long and was ended."""
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(studio_command("draw"), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        process = self._process
        assert process.stdin and process.stdout
        watchdog = _daemon_timer(MAX_DRAWING_SECONDS, process.kill)
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            drawing: Drawing = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            return None
        finally:
            watchdog.cancel()
        return drawing

    def _end_when_free(self) -> None:
        with self._lock:
            self._end()

    def _end(self) -> None:
        if self._process:
            with contextlib.suppress(OSError), self._process:  # Leaving the block closes its pipes and waits for it.
                self._process.kill()
        self._process = None


def _daemon_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
