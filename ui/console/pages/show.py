"""The show folder, its few settings that change from day to day, and going live."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog

from studio.app.services.show_setup import ShowSetup
from studio.common.errors import Refused
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, YesNo, ask_to_save, labelled, row
from ui.widgets.field import Field
from ui.widgets.two_press_button import TwoPressButton

_CHECK_SECONDS = 0.5
_FAULTS_SHOWN = 8
_NAMES_SHOWN = 2
_THROW_AWAY = "This rehearsal is thrown away when it ends, and cannot go live. To tape a show, run: studio console"


class ShowPage(Page):
    title = "Show"
    key = "Ctrl+O"

    def __init__(self, submit: Submit, setup: ShowSetup) -> None:
        super().__init__(submit)
        self._setup = setup
        self._check: Future[list[str]] | None = None  # the latest check of readiness
        self._checked_at = 0.0
        self._changing = False
        self.add_column(4, self._folder_panel())
        self.add_column(6, self._readiness_panel())

    def _folder_panel(self) -> Panel:
        settings = self._setup.settings
        self._new = Button("&New show…", self._ask_for_new_show)
        self._open = Button("&Open a show…", self._ask_which_to_open)
        self.producer = Field(in_form=True)
        self.producer.setText(settings.producer)
        self.mirror = Field("A file on a share or a USB stick", in_form=True)
        self.mirror.setText(str(settings.mirror or ""))
        self.physical = YesNo("The chests are ph&ysical", settings.physical_chests)
        self.save = Button("&Save, and read show.toml again", self._save)
        panel = Panel("This show")
        panel.add(Label(self._setup.folder.resolve().name, 26, 600, elastic=True), row(self._new, self._open))
        panel.column.addSpacing(12)
        panel.add(
            labelled("&Producer, who makes the rulings", self.producer),
            labelled("&Mirror, for a spare console to follow", self.mirror),
            self.physical,
            self.save,
        )
        panel.column.addStretch()
        return panel

    def _readiness_panel(self) -> Panel:
        self.faults = Note(18)
        folder = self._setup.folder
        if self._setup.live:
            panel = Panel("Readiness")
            rehearse = f"Take {folder.resolve().name} off air. The boards will follow its rehearsal."
            self.switch = TwoPressButton(
                "Back to &rehearsal", lambda: self.open(folder), lambda: rehearse, style.VIOLET
            )
        else:
            panel = Panel("Before going live")
            go_live = f"Put {folder.resolve().name} on air. Every prize from then on is real."
            self.switch = TwoPressButton("&Go live", lambda: self.open(folder, live=True), lambda: go_live, style.RED)
        panel.add(self.faults)
        panel.column.addStretch()
        panel.add(self.switch)
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        self._enable_controls()

    def show_refusal(self, refusal: Refused | str) -> None:
        super().show_refusal(refusal)
        self._changing = False
        self._enable_controls()

    def _begin_change(self, work: Future[Any], then: Callable[[Any], object] = lambda result: None) -> None:
        """Until the window is replaced or the change is refused, no other can be asked for."""
        self._changing = True
        self._enable_controls()
        self.attempt(work, then)

    def _enable_controls(self) -> None:
        can_change = not (self._setup.is_throw_away or self.snapshot.live_game_in_play or self._changing)
        for control in (self._new, self._open, self.producer, self.mirror, self.physical, self.save, self.switch):
            control.setEnabled(can_change)

    def tick(self) -> None:
        still_checking = self._check is not None and not self._check.done()
        if self._setup.is_throw_away:
            self.faults.show_message(_THROW_AWAY)
        elif not still_checking and time.monotonic() - self._checked_at > _CHECK_SECONDS:
            self._checked_at = time.monotonic()
            self._check = self._setup.not_ready()
            self.when_read(self._check, self._show_faults)

    def open(self, folder: Path, live: bool = False) -> None:
        self._begin_change(self._setup.open_show(folder, live))

    def make_and_open(self, folder: Path) -> None:
        self._begin_change(self._setup.make_show(folder), lambda _: self.open(folder))

    def _show_faults(self, faults: list[str]) -> None:
        for name in self._names_without_a_font()[:_NAMES_SHOWN]:
            faults.append(f"No font here can draw {name}. Install one for that script, such as Noto.")
        self.faults.show_message(
            "\n\n".join(f"▲  {fault}" for fault in faults[:_FAULTS_SHOWN]) or "Everything is ready."
        )
        self.faults.set_colours(style.AMBER if faults else style.SAFE_TEXT)

    def _names_without_a_font(self) -> list[str]:
        can_draw = self.fontMetrics().inFontUcs4
        names = [booking.contestant for booking in self.snapshot.rundown]
        return [name for name in names if not all(can_draw(ord(letter)) for letter in name if letter.isalpha())]

    def _save(self) -> None:
        changes = {
            "producer": self.producer.text(),
            "mirror": self.mirror.text().strip().strip('"'),  # Windows puts a copied path in quotes.
            "physical_chests": self.physical.isChecked(),
        }
        self._begin_change(self._setup.save(changes), lambda _: self.open(self._setup.folder, self._setup.live))

    def _ask_for_new_show(self) -> None:
        folder = ask_to_save(self, "Name the new show's folder", self._setup.folder.resolve().with_name("New show"))
        if folder:
            self.make_and_open(folder)

    def _ask_which_to_open(self) -> None:
        name = QFileDialog.getExistingDirectory(self, "Open a show", str(self._setup.folder.resolve().parent))
        if name:
            self._begin_change(self._setup.check_is_show(Path(name)), lambda _: self.open(Path(name)))
