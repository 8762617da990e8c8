"""Chooses how to hear of a monitor's refresh on this platform. Each way serves both painters.

`QWindow.requestUpdate` waits for a refresh only on Wayland and macOS. On X11, and on Windows without Direct3D, it is a
timer of 5 ms, so those are asked directly. An OpenGL swap is no clock: a driver queues swaps and returns at once, and
two windows that both wait for theirs can halve the rate.
"""

import sys
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QScreen, QWindow
from shiboken6 import isValid

from ui.outputs.pacing.x11_refreshes import X11Refreshes


class RefreshSource(Protocol):
    def ask(self) -> None:
        """Asks for one call, on Qt's thread, at the next refresh. Ask just after painting. The call may never come."""

    def close(self) -> None: ...


def has_a_real_rate(screen: QScreen) -> bool:
    """Says whether a screen's rate is a monitor's. A virtual X server has no model to name, and Qt makes up 60 Hz."""
    platform = QGuiApplication.platformName()
    if platform == "xcb":
        return bool(screen.manufacturer() or screen.model())
    return platform.startswith(("wayland", "cocoa", "windows")) and screen.refreshRate() > 0


def open_refresh_source(surface: QWindow, on_refresh: Callable[[], None]) -> RefreshSource | None:
    """Starts to listen for the refreshes of the monitor that `surface` is on. Gives None if they cannot be heard."""
    platform = QGuiApplication.platformName()
    try:
        if sys.platform == "win32":
            from ui.outputs.pacing.windows_refreshes import WindowsRefreshes

            return WindowsRefreshes(surface.winId(), on_refresh)
        if platform == "xcb":
            return X11Refreshes(surface.winId(), on_refresh)
    except OSError:
        return None
    if platform == "cocoa" and surface.format().swapInterval() == 0:  # Qt gives such a window a timer.
        return None
    return _UpdateRequests(surface, on_refresh)


class _UpdateRequests(QObject):
    """Hears Wayland's frame callbacks, or macOS's display link."""

    def __init__(self, surface: QWindow, on_refresh: Callable[[], None]) -> None:
        super().__init__()
        self._surface = surface
        self._on_refresh = on_refresh
        self._has_asked = False
        surface.installEventFilter(self)

    def ask(self) -> None:
        # Nothing is sent to the compositor for a window that is not exposed, and Qt would then answer at once.
        if isValid(self._surface) and self._surface.isExposed():
            self._has_asked = True
            self._surface.requestUpdate()

    def close(self) -> None:
        if isValid(self._surface):
            self._surface.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest or not self._has_asked:
            return False
        self._has_asked = False
        self._on_refresh()
        return True  # Otherwise Qt would paint the whole window again.
