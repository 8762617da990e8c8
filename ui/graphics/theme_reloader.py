"""Watches a theme's folder, and loads it again when it is saved."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.errors import Refused
from ui.graphics.engine.sprites import LoadedTheme

_POLL_MS = 400
_SUBFOLDERS = ("art", "fonts", "sounds")

_FileVersions = dict[str, tuple[int, int]]
"""For each file's path, the time at which it was last changed and its size."""


class ThemeReloader(QObject):
    """It polls, because editors save by replacing a file and shared drives send no notice of changes."""

    loaded = Signal(LoadedTheme)
    failed = Signal(str)  # with the reason. Whoever is drawing keeps the last good theme.

    def __init__(self, folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = folder
        self._versions = _file_versions(folder) or {}
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def poll(self) -> None:
        versions = _file_versions(self.folder)
        if versions is not None and versions != self._versions:
            self._versions = versions
            self.load()

    def load(self) -> None:
        try:
            self.loaded.emit(LoadedTheme(self.folder))
        except Refused as fault:
            self.failed.emit(str(fault))


def _file_versions(folder: Path) -> _FileVersions | None:
    """None if the folder could not be read, as can happen in the middle of a save."""
    try:
        entries = _visible_entries(folder)
        subfolders = [entry for entry in entries if entry.name in _SUBFOLDERS and entry.is_dir()]
        for subfolder in subfolders:
            entries += _visible_entries(subfolder)
        return {entry.path: (entry.stat().st_mtime_ns, entry.stat().st_size) for entry in entries}
    except OSError:
        return None


def _visible_entries(folder: os.PathLike[str]) -> list[os.DirEntry[str]]:
    return [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
