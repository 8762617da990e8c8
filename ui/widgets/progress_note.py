"""A note that can follow a long copy: it says how far that has come, and warns only when it stands still."""

from PySide6.QtCore import QTimer

from studio.common.progress import Progress
from ui.widgets.controls import Note

STILL_SECONDS = 20.0
_REFRESH_MS = 200


class ProgressNote(Note):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._doing = ""
        self._progress = Progress()
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)

    def follow(self, doing: str, progress: Progress) -> None:
        """Says `doing`, such as "Writing the kit", with its progress, until `stop_following` is called."""
        self._doing = doing
        self._progress = progress
        self._timer.start()
        self._refresh()

    def stop_following(self) -> None:
        self._timer.stop()

    def _refresh(self) -> None:
        total, seconds = self._progress.total_bytes // 2**20, self._progress.seconds_still()
        done = min(total, self._progress.done_bytes // 2**20)
        steps_done, steps = self._progress.steps
        how_far = f": {done:,} of {total:,} MB" if total else f": {steps_done / steps:.0%}" if steps else ""
        said = f"{self._doing}{how_far}."
        if seconds > STILL_SECONDS:
            self.show_warning(f"{said} Nothing has moved for {seconds:.0f} s. Check the stick, the disk and the share.")
        else:
            self.show_message(f"{said} Leave the stick in.")
