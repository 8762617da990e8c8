"""The show folder, its few settings that change from day to day, and going live."""

import time
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from studio.app.readiness import not_ready
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.settings.settings_file import new_show, save_settings
from studio.settings.show_settings import FILE_NAME
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, TwoPressButton, YesNo, ask_to_save, labelled, row
from ui.widgets.field import Field

_LOOK_SECONDS = 0.5


class ShowPage(Page):
    title, key = "Show", "Ctrl+O"

    def __init__(self, running_show: RunningShow, role_switcher: RoleSwitcher | None) -> None:
        """A rehearsal with no station is a throw-away one, which can never go live."""
        super().__init__(running_show)
        self._role_switcher, self._looked_at = role_switcher, 0.0
        self.producer, self.mirror = Field(in_form=True), Field("A file on a share or a USB stick", in_form=True)
        self.producer.setText(running_show.settings.producer)
        self.mirror.setText(str(running_show.settings.mirror or ""))
        self.physical = YesNo("The chests are ph&ysical", running_show.settings.physical_chests)
        self.save = Button("&Save, and read show.toml again", self._save)
        self._folders = (Button("&New show…", self._ask_new), Button("&Open a show…", self._ask_open))
        folder = Panel("This show")
        folder.column.addWidget(Label(running_show.folder.resolve().name, 26, 600, elastic=True))
        folder.column.addLayout(row(*self._folders))
        folder.column.addSpacing(12)
        folder.column.addLayout(labelled("&Producer, who makes the rulings", self.producer))
        folder.column.addLayout(labelled("&Mirror, for a spare console to follow", self.mirror))
        folder.column.addWidget(self.physical)
        folder.column.addWidget(self.save)
        folder.column.addStretch()
        self.faults = Note(18)
        words = "Back to &rehearsal" if running_show.live else "&Go live"
        self.switch = TwoPressButton(
            words,
            lambda: self.open(running_show.folder, not running_show.live),
            style.VIOLET if running_show.live else style.RED,
        )
        going = Panel("Readiness" if running_show.live else "Before going live")
        going.column.addWidget(self.faults)
        going.column.addStretch()
        going.column.addWidget(self.switch)
        self.add_column(4, folder)
        self.add_column(6, going)

    def present(self, snapshot: Snapshot) -> None:
        free = self._role_switcher is not None and not (self.running_show.live and snapshot.state.unfinished)
        for each in (*self._folders, self.producer, self.mirror, self.physical, self.save, self.switch):
            each.setEnabled(free)

    def tick(self) -> None:
        if self._role_switcher is None:
            self.faults.say(
                "This rehearsal is thrown away when it ends, and cannot go live. To tape a show, run: studio console"
            )
        elif time.monotonic() - self._looked_at > _LOOK_SECONDS:
            self._looked_at, faults = time.monotonic(), [*not_ready(self.running_show), *self._undrawable()]
            self.faults.say("\n\n".join(f"▲  {each}" for each in faults[:8]) or "Everything is ready.")
            self.faults.paint(style.AMBER if faults else style.SAFE_TEXT)

    def _undrawable(self) -> list[str]:
        can_draw = self.fontMetrics().inFontUcs4
        names = [each.contestant for each in self.running_show.controller.rundown]
        lacking = [name for name in names if not all(can_draw(ord(each)) for each in name if each.isalpha())]
        return [f"No font here can draw {name}. Install one for that script, such as Noto." for name in lacking[:2]]

    def open(self, folder: Path, live: bool = False) -> None:
        if role_switcher := self._role_switcher:
            self.attempt(lambda: role_switcher.open(folder, live))

    def begin(self, folder: Path) -> None:
        if self.attempt(lambda: new_show(folder)):
            self.open(folder)

    def _save(self) -> None:
        changes = {
            "producer": self.producer.text(),
            "mirror": self.mirror.text().strip().strip('"'),
            "physical_chests": self.physical.isChecked(),
        }
        if self.attempt(lambda: save_settings(self.running_show.folder, changes)):
            self.open(self.running_show.folder, self.running_show.live)

    def _ask_new(self) -> None:
        if folder := ask_to_save(
            self, "Name the new show's folder", self.running_show.folder.resolve().with_name("New show")
        ):
            self.begin(folder)

    def _ask_open(self) -> None:
        def open_show() -> None:
            if not any((Path(name) / each).exists() for each in (FILE_NAME, "live.sqlite", "rehearsal.sqlite")):
                raise Refused(f"{name} is not a show folder. Pick one that has a {FILE_NAME}, or make a new show.")

        name = QFileDialog.getExistingDirectory(self, "Open a show", str(self.running_show.folder.resolve().parent))
        if name and self.attempt(open_show):
            self.open(Path(name))
