"""Spares the window the work of refreshing a page that nobody can see."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, SignalInstance
from PySide6.QtWidgets import QWidget


class RefreshWhileShown(QObject):
    """Calls `refresh` at each `signal` while the page is shown, and whenever it is about to be."""

    def __init__(self, page: QWidget, signal: SignalInstance, refresh: Callable[[], None]) -> None:
        super().__init__(page)
        self._page = page
        self._refresh = refresh
        signal.connect(self._on_signal)
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._refresh()
        return False

    def _on_signal(self) -> None:
        if self._page.isVisible():
            self._refresh()
