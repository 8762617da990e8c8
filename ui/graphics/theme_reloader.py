"""Watches a theme's folder, and loads it again when it is saved."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.errors import Refused
from ui.graphics.engine.sprites import LoadedTheme

_POLL_MS = 400
_PARTS = ("art", "fonts", "sounds")


class Reloader(QObject):
    """It polls, because editors save by replacing a file and shared drives send no notice of changes."""

    loaded = Signal(LoadedTheme)
    failed = Signal(str)  # whoever is drawing keeps the last good look

    def __init__(self, folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = folder
        self._seen: dict[str, tuple[int, int]] = {}
        self._seen = self._stamps()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def poll(self) -> None:
        if (stamps := self._stamps()) != self._seen:
            self._seen = stamps
            self.load()

    def load(self) -> None:
        try:
            self.loaded.emit(LoadedTheme(self.folder))
        except Refused as fault:
            self.failed.emit(str(fault))

    def _stamps(self) -> dict[str, tuple[int, int]]:
        try:
            files = _entries(self.folder)
            files += [each for part in files if part.name in _PARTS and part.is_dir() for each in _entries(part)]
            return {file.path: (status.st_mtime_ns, status.st_size) for file in files for status in [file.stat()]}
        except OSError:  # caught in the middle of a save
            return self._seen


def _entries(folder: os.PathLike[str]) -> list[os.DirEntry[str]]:
    return [each for each in os.scandir(folder) if not each.name.startswith(".")]
