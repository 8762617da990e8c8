"""Watches a theme's folder, and loads it again when it is saved.

It polls, because editors save by replacing a file and shared drives send no notice of changes. Looking at the folder
and reading the theme are done on another thread, so that neither a slow share nor new art delays a frame.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.errors import Refused
from ui.graphics.art.artwork import Artwork
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.files import visible_files
from ui.graphics.theme.reading import read_theme

_LOOK_EVERY_MS = 300
_COLLECT_MS = 20
_SUBFOLDERS = ("art", "fonts", "sounds")

_FileVersions = dict[Path, tuple[int, int]]
"""For each file, the time at which it was last changed and its size."""

_reading_thread = ThreadPoolExecutor(1, "theme")


class ThemeReloader(QObject):
    loaded = Signal(LoadedTheme)
    failed = Signal(str)  # with the reason. Whoever is drawing keeps the last good theme.

    def __init__(self, folder: Path, parent: QObject | None = None, load_now: bool = False) -> None:
        super().__init__(parent)
        self.folder = folder
        self._versions = None if load_now else _file_versions(folder)  # From here on, only the other thread uses it.
        self._reading: Future[Artwork | None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._poll)
        self._timer.start(0 if load_now else _LOOK_EVERY_MS)

    def _poll(self) -> None:
        if self._reading is None:
            self._reading = _reading_thread.submit(self._read_if_changed)
        if not self._reading.done():
            self._timer.start(_COLLECT_MS)
            return
        reading, self._reading = self._reading, None
        self._timer.start(_LOOK_EVERY_MS)
        try:
            if artwork := reading.result():
                self.loaded.emit(LoadedTheme(artwork))
        except Refused as fault:
            self.failed.emit(str(fault))

    def _read_if_changed(self) -> Artwork | None:
        versions = _file_versions(self.folder)
        if versions is None or versions == self._versions:
            return None
        self._versions = versions
        return Artwork(read_theme(self.folder))


def _file_versions(folder: Path) -> _FileVersions | None:
    """None if the folder could not be read, as can happen in the middle of a save."""
    try:
        files = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
        for subfolder in [entry for entry in files if entry.name.lower() in _SUBFOLDERS]:
            files += visible_files(subfolder)
        statuses = {file: file.stat() for file in files if file.exists()}
    except OSError:
        return None
    return {file: (status.st_mtime_ns, status.st_size) for file, status in statuses.items()}
