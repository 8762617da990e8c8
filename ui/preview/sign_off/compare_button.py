"""The Compare button, and its menu of all that the open theme can be compared with."""

import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QMenu

from studio.common.errors import Refused
from studio.common.files.user_folders import user_folder
from studio.common.processes.threads import run_in_daemon_thread
from studio.common.progress import Progress
from studio.looks.packed_themes import FILE_FILTER, open_packed_theme
from studio.settings.theme_files import SHIPPED, find_theme, shipped_themes
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.sign_off.other_side import OtherSide, on_air_anywhere, on_air_in
from ui.preview.sign_off.transfer import Transfer
from ui.widgets.controls import Button
from ui.widgets.threads.background import when_done


class CompareButton(Button):
    chosen = Signal(OtherSide)

    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__("Compare with…", self._open_menu)
        self.known_shows: Callable[[], Iterable[Path]] = list  # It is called on another thread.
        self.choices = QMenu(self)
        self._open_theme = open_theme
        self._asked_for_shows: list[Path] = []
        self._finding: Future[list[OtherSide]] | None = None
        self._transfer = Transfer(open_theme)
        self._unpacked: tempfile.TemporaryDirectory[str] | None = None  # It is removed when the program ends.

    def choose_folder(self, folder: Path) -> None:
        self._transfer.start(
            f"Opening {folder.name}",
            lambda _: find_theme(str(folder)).resolve(),
            lambda found: self.chosen.emit(OtherSide(found, found.name, f"in {found.parent}")),
        )

    def choose_packed(self, packed: Path) -> None:
        self._transfer.start(
            f"Unpacking {packed.name}",
            partial(self._unpack, packed),
            lambda folder: self.chosen.emit(OtherSide(folder, packed.name, "a packed theme")),
        )

    def choose_show(self, show: Path) -> None:
        def choose(looks: list[OtherSide]) -> None:
            if not looks:
                raise Refused(f"{show} has no look on air. Choose the folder of a show that is live.")
            self._asked_for_shows.append(show)  # Its other looks are in the menu from now on.
            self.chosen.emit(looks[0])

        self._transfer.start(f"Opening {show.name}", lambda _: on_air_in(show), choose)

    def _unpack(self, packed: Path, progress: Progress) -> Path:
        if self._unpacked is None:
            cache = user_folder("cache")
            try:
                cache.mkdir(parents=True, exist_ok=True)
                self._unpacked = tempfile.TemporaryDirectory(prefix="compared-", dir=cache, ignore_cleanup_errors=True)
            except OSError as error:
                raise Refused(f"{cache} cannot be written to: {error.strerror}. Check the disk.") from None
        return open_packed_theme(packed, Path(self._unpacked.name), progress)

    def _open_menu(self) -> None:
        theme, asked_for = self._open_theme.folder, list(self._asked_for_shows)
        self._fill(None)
        self._finding = run_in_daemon_thread(lambda: on_air_anywhere(theme, (*asked_for, *self.known_shows())))
        when_done(self._finding, self, self._on_found)
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _on_found(self, finding: Future[list[OtherSide]]) -> None:
        if finding is self._finding:
            self._fill(finding.result())

    def _fill(self, on_air: list[OtherSide] | None) -> None:
        """Fills the menu. `on_air` is None while the looks on air are being sought."""
        menu = self.choices
        menu.clear()
        for look in on_air or ():
            self._offer(f"The look {look.about}: {look.name}", look)
        if not on_air:
            words = "Looking for the look on air…" if on_air is None else "No look on air was found"
            menu.addAction(words).setEnabled(False)
        menu.addAction("The look on air in another show…", self._ask_for_show)
        menu.addSeparator()
        for name in shipped_themes():
            self._offer(name, OtherSide(SHIPPED / name, name, "a shipped theme"))
        menu.addSeparator()
        menu.addAction("A theme's folder…", self._ask_for_folder)
        menu.addAction("A packed theme…", self._ask_for_packed)

    def _offer(self, words: str, side: OtherSide) -> None:
        def choose() -> None:
            self._transfer.cancel()
            self.chosen.emit(side)

        self.choices.addAction(words.replace("&", "&&"), choose)

    def _ask_for_show(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A show's folder"):
            self.choose_show(Path(folder))

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A theme's folder"):
            self.choose_folder(Path(folder))

    def _ask_for_packed(self) -> None:
        packed, _ = QFileDialog.getOpenFileName(self, "A packed theme", "", FILE_FILTER)
        if packed:
            self.choose_packed(Path(packed))
