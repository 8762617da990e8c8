"""Ties a frame clock to the monitor of one of a board's windows, and warns of a monitor at the wrong rate.

All the windows show the same frame, so only one monitor can set the pace. A window that fills a monitor is preferred
to an ordinary one, and a key or a fill to the plain picture. If it is hidden, covered or unplugged, another takes over.
"""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QScreen, QWindow

from ui.outputs.frame_clock import FrameClock
from ui.outputs.pacing.rates import warning_of_rate
from ui.outputs.pacing.refresh_sources import RefreshSource, has_a_real_rate, open_refresh_source
from ui.outputs.window import OutputWindow

_CHOOSE_MS = 250


class DisplayFollower(QObject):
    def __init__(self, frame_clock: FrameClock, windows: Sequence[OutputWindow]) -> None:
        """Make it after the windows, so that they have each picture before the monitor is asked about it."""
        super().__init__(frame_clock)
        self._frame_clock = frame_clock
        self._windows = windows
        self._followed: tuple[QWindow, QScreen] | None = None
        self._source: RefreshSource | None = None
        frame_clock.painted.connect(self._ask_for_refresh)
        for window in windows:
            window.uncovered.connect(self._follow_best_window)
        self._timer = QTimer(self, interval=_CHOOSE_MS)
        self._timer.timeout.connect(self._follow_best_window)
        self._timer.start()

    @property
    def fault(self) -> str:
        """A warning of the first monitor whose rate does not suit the show. An ordinary window is not warned of."""
        show_fps = self._frame_clock.pace.show_fps
        feeds_a_switcher = self._frame_clock.renderer.framing.transparent
        warnings = (
            warning_of_rate(window.monitor, window.screen().refreshRate(), show_fps, feeds_a_switcher)
            for window in self._windows
            if window.monitor and window.isVisible() and has_a_real_rate(window.screen())
        )
        return next(filter(None, warnings), "")

    def close(self) -> None:
        self._timer.stop()
        self._listen_to(None)

    def _follow_best_window(self) -> None:
        best = self._best_surface()
        if best != self._followed:
            self._listen_to(best)
        self._frame_clock.pace.follow(best[1].refreshRate() if best and self._source else None)

    def _best_surface(self) -> tuple[QWindow, QScreen] | None:
        on_monitors = [window for window in self._windows if window.monitor]
        for window in [*reversed(on_monitors), *self._windows]:
            surface = window.shown_on
            if surface and surface.isExposed() and has_a_real_rate(window.screen()):
                return surface, window.screen()
        return None

    def _listen_to(self, followed: tuple[QWindow, QScreen] | None) -> None:
        if self._source:
            self._source.close()
        self._frame_clock.pace.follow(None)
        self._followed = followed
        self._source = open_refresh_source(followed[0], self._frame_clock.note_refresh) if followed else None

    def _ask_for_refresh(self) -> None:
        if self._source and self._frame_clock.await_refresh():
            self._source.ask()
