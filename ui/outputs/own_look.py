"""The look of a board that was started by hand, and so has no show's folder to find one in.

It keeps a copy of its theme in this user's cache. It shows that copy for as long as it follows a live show, and comes
back on it after a crash. The copy's id tells the console whether this is the show's own look.
"""

import contextlib
import hashlib
import shutil
import time
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.user_folders import user_folder
from studio.common.processes.threads import JobQueue
from studio.common.progress import Progress
from studio.common.timecode import ANOTHER_DAY
from studio.looks.store import LookStore
from studio.settings.board_settings import BoardSettings
from studio.settings.theme_files import stamp_of_theme
from studio.show.looks import AiredLook

_UNUSED_SECONDS = 30 * 24 * 3600
_CLOSE_SECONDS = 1.0
NOT_KNOWN = "unknown"


class OwnLook:
    def __init__(self, settings: BoardSettings) -> None:
        self.id = ""  # of the theme as it was last loaded. It is empty while that is being copied.
        self._theme = settings.theme
        board = repr((Path(settings.theme).absolute(), settings.listen, settings.layout))
        self.store = LookStore(user_folder("cache") / "looks" / hashlib.sha256(board.encode()).hexdigest()[:12])
        self._is_held = False
        self._progress = Progress()
        self._jobs = JobQueue("own look")
        if _seconds_since_changed(self.store.path_for("on-air", "json")) > ANOTHER_DAY.total_seconds():
            self._list_if_held()

    def keep_copy(self, theme: Path, stamp: str) -> None:
        """Copies a theme that has just loaded well, unless it no longer has this stamp."""
        self.id = ""
        self._jobs.submit(self._copy, theme, stamp)

    def hold(self, is_held: bool) -> None:
        self._is_held = is_held
        self._jobs.submit(self._list_if_held)

    def close(self, stays_held: bool) -> None:
        """Lets go of the copy between games, so that a board which is started again then has the theme as it is."""
        self._is_held &= stays_held
        self._progress.cancel()
        self._jobs.close(_CLOSE_SECONDS)
        self._list_if_held()

    def _copy(self, theme: Path, stamp: str) -> None:
        look = NOT_KNOWN
        with contextlib.suppress(Refused, OSError):  # Without a copy, what is in memory is still held.
            self.store.folder.mkdir(parents=True, exist_ok=True)
            copied = self.store.freeze(theme, self._progress)
            if stamp_of_theme(theme) == stamp:
                self.store.note_latest({self._theme: copied})
                look = copied
            self.store.remove_unwanted()
            self._remove_other_boards_old_copies()
        self.id = look
        self._list_if_held()

    def _list_if_held(self) -> None:
        with contextlib.suppress(Refused):
            if not self._is_held:
                self.store.put_on_air(None)
            elif self.id not in ("", NOT_KNOWN) and not self.store.is_live:
                self.store.put_on_air((AiredLook(self._theme, self.id),))

    def _remove_other_boards_old_copies(self) -> None:
        (self.store.folder / "used").touch()
        for folder in self.store.folder.parent.iterdir():
            if _seconds_since_changed(folder / "used") > _UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _seconds_since_changed(path: Path) -> float:
    with contextlib.suppress(OSError):
        return time.time() - path.stat().st_mtime
    return 0
