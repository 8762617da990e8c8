"""Keeps a board or a monitor on the right picture: a theme as it is saved, or in a live show the look on air.

Whatever is wrong with those, there is a picture. One that is showing stays, and at a start the theme's last good look
stands in, or else the default.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.common.errors import Refused
from studio.common.processes.in_time import read_in_time
from studio.common.processes.threads import run_in_daemon_thread
from studio.looks.source import folder_to_draw, last_good_look
from studio.looks.store import LookStore, look_at, looks_of
from studio.looks.trials import first_new_damage
from studio.settings.theme_files import DEFAULT, find_theme, stamp_of_theme
from studio.show.looks import DEFAULT_LOOK
from ui.graphics.art.artwork import Artwork
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_damage import damage_in
from ui.graphics.theme_reloader import FileVersions, ThemeReloader, file_versions

ANSWER_SECONDS = 3.0  # for a theme's folder. Loading new art may rightly take longer.


class ThemeFollower(ThemeReloader):
    def __init__(
        self, theme: Callable[[], str], show: Path, layout: str = "", own_store: LookStore | None = None
    ) -> None:
        """Follows the theme that the settings of `show` name. Call `load_first` or `read_first` straight away.

        A board that was started by hand has no show, and gives a store of its own.
        """
        super().__init__(show / theme(), load_now=True)
        self.is_held = False  # A live show is being followed, so a theme that is saved is not read.
        self.first_fault = ""  # why a stand-in had to be loaded first
        self.forwarding: Callable[[Path], Path | None] | None = None  # It gives the show that a board has moved to.
        self._theme = theme
        self._layout = layout
        self._is_by_hand = own_store is not None
        self._show = show
        self._store = own_store or looks_of(show)
        self._expects_folder = self._is_by_hand  # If so, a missing folder is a fault. A spare never has one.
        self._stamps: dict[Path, str] = {}  # It has only the folder that was last read, unless that is a look's.
        self._damage: dict[str, str] = {}  # in what is showing
        self._first_reading: Future[Artwork] | None = None

    def stamp_when_read(self, folder: Path) -> str:
        """Gives the stamp that a theme had just before it was loaded, or "" for a look."""
        return self._stamps.get(folder, "")

    def read_first(self) -> Future[Artwork]:
        """Does the slow part of `load_first` on another thread. Call that once this is done."""
        self._timer.stop()
        self._first_reading = run_in_daemon_thread(self._read_unless_worse_than_its_look)
        return self._first_reading

    def load_first(self) -> LoadedTheme:
        """Loads what should be shown, or a stand-in.

        Whoever types a theme's name wants to hear that it is wrong, so the default does not stand in for them.
        """
        reading, self._first_reading = self._first_reading, None
        self._timer.start(0)
        try:
            return LoadedTheme(reading.result() if reading else self._read_unless_worse_than_its_look())
        except Refused as fault:
            for folder in self._stand_ins():
                with contextlib.suppress(Refused):
                    loaded_theme = LoadedTheme(self._read(folder))
                    which = "the default" if folder == DEFAULT else "the last good look"
                    self.first_fault, self._damage = f"Showing {which}. {fault}", damage_in(loaded_theme.artwork)
                    return loaded_theme
            raise

    def _read_unless_worse_than_its_look(self) -> Artwork:
        self.folder, self._versions = self._find()
        artwork = self._read(self.folder)
        self._damage = damage_in(artwork)
        for look in last_good_look(self._theme(), self._store) if self._damage and self._stamps else ():
            if new := first_new_damage(self._damage, damage_in(Artwork(read_theme(look)))):
                raise Refused(new)
        return artwork

    def _stand_ins(self) -> list[Path]:
        """Lists the folders to try in place of the right one. In a live show, an offer is not one."""
        store = self._store
        looks = last_good_look(self._theme(), store)
        if self._is_by_hand:
            return looks
        return [*(look for look in looks if not store.is_live or look_at(look) in store.kept_for_good()), DEFAULT]

    def _read_if_changed(self) -> Artwork | None:
        if self.forwarding and (show := self.forwarding(self._show)):
            self._show, self._store, self._expects_folder = show, looks_of(show), False
        try:
            folder, versions = self._find()
        except Refused:
            self.folder = Path()  # So it is read again when it is back, which clears the fault.
            raise
        if (self.is_held and not look_at(folder)) or (folder, versions) == (self.folder, self._versions):
            return None
        self.folder, self._versions = folder, versions
        artwork = self._read(folder)
        damage = damage_in(artwork)
        if not look_at(folder) and (new := first_new_damage(damage, self._damage)):
            raise Refused(new)
        self._damage = damage
        return artwork

    def _find(self) -> tuple[Path, FileVersions | None]:
        """Gives the folder to draw from, and its files' versions. A share that hangs must not keep a look off air."""
        theme, show, store = self._theme(), self._show, self._store

        def find() -> tuple[Path, FileVersions | None]:
            is_needed = self._expects_folder and not store.is_live
            folder = find_theme(theme, show) if is_needed else folder_to_draw(theme, show, self._layout, store)
            return folder, None if look_at(folder) else file_versions(folder)

        return find() if store.is_live or theme == DEFAULT_LOOK else read_in_time(show / theme, find, ANSWER_SECONDS)

    def _read(self, folder: Path) -> Artwork:
        try:
            stamps = {} if look_at(folder) else {folder: stamp_of_theme(folder)}
            artwork = Artwork(read_theme(folder))
        except OSError as error:
            raise Refused(f"The theme {folder} cannot be read: {error}. Check its folder.") from None
        if self._layout:
            artwork.theme.layout(self._layout)
        self._stamps = stamps
        self._expects_folder |= bool(stamps)
        return artwork
