"""Watches a theme's folder, and loads it again when it is saved.

It polls, because editors save by replacing a file and shared drives send no notice of changes. Looking at the folder
and reading the theme are done on another thread, so that neither a slow share nor new art delays a frame.

It also has each theme's heavy videos converted. The theme is given out first, so nothing waits for that.
"""

from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from studio.common.errors import Refused
from studio.common.processes.threads import queue_finished_at_exit
from studio.settings.theme_files import FileKind, visible_files
from ui.graphics.art.artwork import Artwork
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.model import Theme
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.converter import Converter, Progress
from ui.graphics.video.model import Video

_LOOK_EVERY_MS = 300
_MS_FOR_EACH_FILE = 2  # Looking at a long picture sequence so often would make frames late.
_COLLECT_MS = 20
_SLOW_AFTER_MS = 400
_SUBFOLDERS = {kind.folder for kind in FileKind}

FileVersions = dict[Path, tuple[int, int]]
"""For each file, the time at which it was last changed and its size."""

_reading_thread = queue_finished_at_exit("theme")


class ThemeReloader(QObject):
    loaded = Signal(LoadedTheme)
    failed = Signal(str)  # with the reason. Whoever is drawing keeps the last good theme.
    progress = Signal(str, int, int)  # the file that is being converted, frames done and their total; then "", 0, 0
    slow = Signal(bool)  # A reading has gone on long enough to be noticed; and then, it is over.
    converted = Signal(object)  # the light copies that the theme has so far, as a dictionary of `Video` by name

    def __init__(self, folder: Path, parent: QObject | None = None, load_now: bool = False) -> None:
        super().__init__(parent)
        self.folder = folder
        self._versions = None if load_now else file_versions(folder)  # From here on, only the other thread sets it.
        self._reading: Future[Artwork | None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._poll)
        self._timer.start(0 if load_now else _LOOK_EVERY_MS)
        self._has_news = False  # whether to look again as soon as this reading is over
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_AFTER_MS)
        self._slow.timeout.connect(lambda: self.slow.emit(True))
        self.converts = True  # A monitor leaves that to the boards.
        self.converts_every_video = False  # A browser needs that. Otherwise only the heavy ones are converted.
        self.converter: Converter | None = None
        self._converting: list[Video] = []
        self._progress: Progress | None = None
        self._copies: dict[str, Video] = {}

    def look_now(self) -> None:
        """Looks at the folder without waiting for the next turn. It is for whoever has just saved the theme."""
        self._has_news = True
        self._timer.start(0)

    def convert_videos(self, theme: Theme) -> None:
        """Has a theme's videos converted in the background. Call it for a theme that was loaded in some other way."""
        videos = [video for video in theme.videos.values() if video.is_heavy or self.converts_every_video]
        if self.converter and not self.converter.finished.is_set() and videos == self._converting:
            return  # A change to a colour or a box must not make a long conversion start again.
        if self.converter:
            self.converter.cancel()
        self._converting = videos
        self.converter = Converter(videos) if videos else None

    def _tell_progress(self) -> None:
        converter = self.converter
        progress = converter.progress if converter else None
        if converter and not (progress or converter.finished.is_set()):  # It is still looking in the disk cache.
            return
        copies = converter.copies if converter else {}
        if copies != self._copies:
            self._copies = copies
            self.converted.emit(copies)
        if progress != self._progress:
            self._progress = progress
            if progress:
                self.progress.emit(progress.video.path.name, progress.done, progress.total)
            else:
                self.progress.emit("", 0, 0)

    def _poll(self) -> None:
        self._tell_progress()
        if self._reading is None:
            self._has_news = False
            self._reading = _reading_thread.submit(self._read_if_changed)
            self._slow.start()
        if not self._reading.done():
            self._timer.start(_COLLECT_MS)
            return
        reading, self._reading = self._reading, None
        if not self._slow.isActive():
            self.slow.emit(False)
        self._slow.stop()
        rest = max(_LOOK_EVERY_MS, _MS_FOR_EACH_FILE * len(self._versions or ()))
        self._timer.start(0 if self._has_news else rest)
        try:
            if artwork := reading.result():
                loaded_theme = LoadedTheme(artwork)
                if self.converts:
                    self.convert_videos(loaded_theme.theme)
                self.loaded.emit(loaded_theme)
        except Refused as fault:
            self.failed.emit(str(fault))

    def _read_if_changed(self) -> Artwork | None:
        versions = file_versions(self.folder)
        if versions is None or versions == self._versions:
            return None
        self._versions = versions
        return Artwork(read_theme(self.folder))


def file_versions(folder: Path) -> FileVersions | None:
    """Gives the time and size of each of a theme's files.

    It gives None if the folder could not be read, as can happen in the middle of a save.
    """
    try:
        files = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
        for subfolder in [entry for entry in files if entry.name.lower() in _SUBFOLDERS]:
            files += visible_files(subfolder)
        statuses = {file: file.stat() for file in files if file.exists()}
    except OSError:
        return None
    return {file: (status.st_mtime_ns, status.st_size) for file, status in statuses.items()}
