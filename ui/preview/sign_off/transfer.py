"""Runs one long copy at a time away from the window's thread, and shows its progress in the status line."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from studio.common.errors import Refused
from studio.common.processes.threads import queue_finished_at_exit
from studio.common.progress import Progress
from ui.preview.editing.open_theme import OpenTheme
from ui.widgets.threads.background import when_done

Result = TypeVar("Result")
OnRefusal = Callable[[Refused], object] | None

_REFRESH_MS = 100


class Transfer(QObject):
    busy = Signal(bool)

    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__(open_theme)
        self._open_theme = open_theme
        self._thread = queue_finished_at_exit("transfer")  # A cancelled copy needs time to take its draft away.
        self._doing = ""
        self._progress: Progress | None = None
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._show_progress)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.cancel)

    @property
    def is_busy(self) -> bool:
        return self._progress is not None

    def start(
        self,
        doing: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object],
        otherwise: OnRefusal = None,
    ) -> None:
        """Cancels the copy that is under way, and starts this one. Unless it is refused, `then` gets its result."""
        self.cancel()
        self._doing = doing
        self._progress = progress = Progress()

        def finish(done: Future[Result]) -> None:
            if progress is not self._progress:
                return
            self._stop_showing()
            try:
                then(done.result())
            except Refused as refusal:
                self._open_theme.refused.emit(str(refusal))
                if otherwise:
                    otherwise(refusal)

        when_done(self._thread.submit(work, progress), self, finish)
        self._timer.start()
        self._show_progress()
        self.busy.emit(True)

    def cancel(self) -> None:
        if self._progress:
            self._progress.cancel()
            self._stop_showing()

    def _stop_showing(self) -> None:
        self._progress = None
        self._timer.stop()
        self._open_theme.busy.emit("", 0, 0)
        self.busy.emit(False)

    def _show_progress(self) -> None:
        if progress := self._progress:  # It is told in kilobytes, as a count of bytes can be too large for Qt.
            self._open_theme.busy.emit(self._doing, progress.done_bytes // 1024, progress.total_bytes // 1024)
