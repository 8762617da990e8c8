"""Keeps a board or a monitor on the right picture: a theme as it is saved, or in a live show the look on air.

Whatever is wrong with those, there is a picture. One that is showing stays, and at a start the theme's last good look
stands in, or else the default.
"""

from collections.abc import Callable
from pathlib import Path

from studio.common.errors import Refused
from studio.looks.source import folder_to_draw, last_good_look
from studio.looks.store import LookStore, look_at, looks_of
from studio.settings.theme_files import DEFAULT, find_theme, stamp_of_theme
from ui.graphics.art.artwork import Artwork
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import read_theme
from ui.graphics.theme_damage import damage_in
from ui.graphics.theme_reloader import ThemeReloader, file_versions


class ThemeFollower(ThemeReloader):
    def __init__(
        self, theme: Callable[[], str], show: Path, layout: str = "full", own_store: LookStore | None = None
    ) -> None:
        """Follows the theme that the settings of `show` name. Call `load_first` before Qt's loop runs again.

        A board that was started by hand has no show, and gives a store of its own.
        """
        super().__init__(show / theme(), load_now=True)
        self.is_held = False  # A live show is being followed, so a theme that is saved is not read.
        self.first_fault = ""  # why a stand-in had to be loaded first
        self._theme = theme
        self._layout = layout
        self._is_by_hand = own_store is not None
        self._place = show, own_store or looks_of(show)
        self._stamps: dict[Path, str] = {}  # It has only the folder that was last read, unless that is a look's.
        self._tried: Path | None = None
        self._damage: dict[str, str] = {}  # in what is showing

    def move_to(self, show: Path) -> None:
        """Follows the same theme in another show. Any thread may call it."""
        self._place, self._stamps = (show, looks_of(show)), {}

    def stamp_when_read(self, folder: Path) -> str:
        """Gives the stamp that a theme had just before it was loaded, or "" for a look."""
        return self._stamps.get(folder, "")

    def load_first(self, fault: Refused | None = None) -> LoadedTheme:
        """Loads what should be shown, or a stand-in. With a `fault`, it goes straight to the stand-ins.

        Whoever types a theme's name wants to hear that it is wrong, so the default does not stand in for them.
        """
        if fault is None:
            try:
                return self._load_unless_worse_than_its_look(self._folder_now())
            except Refused as found:
                fault = found
        for folder in (*last_good_look(self._theme(), self._place[1]), *([] if self._is_by_hand else [DEFAULT])):
            try:
                loaded_theme = LoadedTheme(self._read(folder))
            except Refused:
                continue
            self.first_fault = f"Showing {'the default' if folder == DEFAULT else 'the last good look'}. {fault}"
            self._damage = damage_in(loaded_theme.artwork)
            return loaded_theme
        raise fault

    def _load_unless_worse_than_its_look(self, folder: Path) -> LoadedTheme:
        self._note_if_changed(folder)
        artwork = self._read(folder)
        self._damage = damage_in(artwork)
        if self._damage and not look_at(folder):
            for look in last_good_look(self._theme(), self._place[1]):
                _refuse_new_damage(self._damage, damage_in(Artwork(read_theme(look))))
        return LoadedTheme(artwork)

    def _read_if_changed(self) -> Artwork | None:
        try:
            folder = self._folder_now()
        except Refused:
            self._tried = None  # So it is read again when it is back, which clears the fault.
            raise
        if (self.is_held and not look_at(folder)) or not self._note_if_changed(folder):
            return None
        artwork = self._read(folder)
        damage = damage_in(artwork)
        if not look_at(folder):
            _refuse_new_damage(damage, self._damage)
        self._damage = damage
        return artwork

    def _folder_now(self) -> Path:
        """Gives the folder to draw from. A theme that is not here is a fault only if it should be, unlike a spare's."""
        show, store = self._place
        if (self._is_by_hand or self._stamps) and store.read_list("on-air") is None:
            return find_theme(self._theme(), show)
        return folder_to_draw(self._theme(), show, store)

    def _note_if_changed(self, folder: Path) -> bool:
        before = self._tried, self._versions
        self._tried, self._versions = folder, None if look_at(folder) else file_versions(folder)
        return (self._tried, self._versions) != before

    def _read(self, folder: Path) -> Artwork:
        try:
            stamps = {} if look_at(folder) else {folder: stamp_of_theme(folder)}
            artwork = Artwork(read_theme(folder))
        except OSError as error:
            raise Refused(f"The theme {folder} cannot be read: {error}. Check its folder.") from None
        artwork.theme.layout(self._layout)
        self._stamps = stamps
        return artwork


def _refuse_new_damage(damage: dict[str, str], before: dict[str, str]) -> None:
    if new := sorted(damage.keys() - before.keys()):
        raise Refused(damage[new[0]])
