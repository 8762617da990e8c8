"""The front door. It only makes or finds a show, and says what is to be opened: its owner then opens that."""

import functools
import importlib.metadata
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QFileDialog, QHBoxLayout, QLabel, QMessageBox, QVBoxLayout, QWidget

from studio.app.recent_shows import RecentShow
from studio.common.errors import Refused
from studio.common.processes.threads import run_in_daemon_thread
from studio.common.progress import Progress
from studio.common.resources import ICON
from studio.failover.spare.show_series import make_next_show
from studio.paperwork.backup import Backup, restore
from studio.settings.settings_file import new_show, refuse_unless_a_show
from ui.front_door.spare_dialog import SpareDialog
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel
from ui.widgets.controls import Button, ask_to_save, row
from ui.widgets.progress_note import ProgressNote
from ui.widgets.row_list import RowList
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import zoom_to_fit

_WATCH_MS = 20


class Choice(NamedTuple):
    what: Literal["rehearse", "preview", "show"]
    show: RecentShow | None = None
    is_new: bool = False


class FrontDoor(QWidget):
    finished = Signal()

    def __init__(self, recent: list[RecentShow], died_live: RecentShow | None, refusal: str = "") -> None:
        super().__init__()
        self.choice: Choice | None = None
        self.spare_dialog: SpareDialog | None = None
        self._recent = recent
        self.setWindowTitle("mmc-studio")
        self.note = ProgressNote(17)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(24, 18, 24, 22)
        whole.setSpacing(14)
        whole.addLayout(self._masthead())
        self.resume = self._resume_button(died_live) if died_live else None
        if self.resume:
            whole.addWidget(self.resume)
        body = QHBoxLayout()
        body.setSpacing(14)
        body.addLayout(self._doors(), 2)
        body.addWidget(self._recent_panel(), 3)
        whole.addLayout(body, 1)
        whole.addWidget(self.note)
        self.note.show_message(refusal, fault=True)
        self.resize(960, 600)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finished.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom_to_fit(self)

    def stay_until_another_window_opens(self) -> None:
        """Says that the choice is being opened, so that the screen is never empty meanwhile."""

        def hide_if_replaced() -> None:
            if any(window.isVisible() and window is not self for window in QApplication.topLevelWidgets()):
                self.hide()
            if self.isHidden():
                watch.stop()

        show = self.choice.show if self.choice else None
        self.setEnabled(False)
        self.note.show_message(f"Opening {show.folder.name}…" if show else "Opening…")
        QApplication.processEvents()
        watch = QTimer(self, interval=_WATCH_MS)
        watch.timeout.connect(hide_if_replaced)
        watch.start()

    def _masthead(self) -> QHBoxLayout:
        icon = QLabel()
        icon.setPixmap(QIcon(str(ICON)).pixmap(52))
        self.version = Label(f"Version {importlib.metadata.version('mmc-studio')}")
        self.version.set_colours(style.MUTED)
        masthead = QHBoxLayout()
        masthead.addWidget(icon)
        masthead.addWidget(Label("mmc-studio", 34, 700), 1)
        masthead.addWidget(self.version)
        return masthead

    def _resume_button(self, show: RecentShow) -> KeyButton:
        hint = "It was live when its console stopped. Press Enter"
        button = self._door(
            f"Put {show.folder.name} back on air", hint, "Return", lambda: self._choose(Choice("show", show))
        )
        button.present(True, style.ON_AIR)
        return button

    def _doors(self) -> QVBoxLayout:
        self.rehearse = self._door(
            "Rehearse", "With simulated hardware · Alt+R", "Alt+R", lambda: self._choose(Choice("rehearse"))
        )
        self.new = self._door("New show", "Set up a studio and tape · Alt+N", "Alt+N", self._ask_for_new_show)
        self.spare = self._door("Be the spare", "Open the main console's kit · Alt+S", "Alt+S", self._be_the_spare)
        self.preview = self._door(
            "Graphics preview",
            "Look at the board, and restyle it · Alt+G",
            "Alt+G",
            lambda: self._choose(Choice("preview")),
        )
        self.new.present(True, style.NEXT)
        column = QVBoxLayout()
        for door in (self.rehearse, self.new, self.spare, self.preview):
            column.addWidget(door, 1)
        return column

    def _door(self, text: str, hint: str, key: str, action: Callable[[], object]) -> KeyButton:
        door = KeyButton(text, hint, 26, 84)
        door.clicked.connect(lambda: action())
        QShortcut(QKeySequence(key), door, door.click, autoRepeat=False)
        return door

    def _recent_panel(self) -> Panel:
        self.rows: RowList[int] = RowList("Show", "Folder")
        self.rows.fill({place: (show.folder.name, str(show.folder.parent)) for place, show in enumerate(self._recent)})
        self.rows.choose(0)
        self.rows.doubleClicked.connect(lambda _: self._open_chosen())
        for key, step in (("Up", -1), ("Down", 1)):
            QShortcut(QKeySequence(key), self, functools.partial(self.rows.step, step))
        self.open = Button("&Open it", self._open_chosen)
        self.like = Button(
            "New show &like it…", lambda: self._ask_for_new_show(self._recent[self.rows.chosen or 0].folder)
        )
        for button in (self.open, self.like):
            button.setEnabled(bool(self._recent))
        others = row(
            Button("Open &another…", self._ask_which_to_open), Button("Restore a &backup…", self._ask_what_to_restore)
        )
        panel = Panel("Recent shows")
        panel.add(self.rows, row(self.open, self.like), others, tall=self.rows)
        return panel

    def _choose(self, choice: Choice) -> None:
        self.choice = choice
        self.finished.emit()

    def _open_chosen(self) -> None:
        """Opens the chosen recent show. The flags that it last had are used again only after a crash."""
        show = self._recent[self.rows.chosen or 0]
        self._choose(Choice("show", show if show.was_never_ended else RecentShow(folder=show.folder)))

    def open_after(self, work: Callable[[], object], folder: Path, is_new: bool = False) -> None:
        def open_unless_refused(done: Future[object]) -> None:
            self.setEnabled(True)
            self.note.stop_following()
            try:
                made = done.result()
            except Refused as refusal:
                self.note.show_message(str(refusal), fault=True)
            else:
                if isinstance(made, Backup) and made.warnings:
                    box = QMessageBox(QMessageBox.Icon.Warning, "Restored", "\n\n".join(made.warnings), parent=self)
                    box.setTextFormat(Qt.TextFormat.PlainText)
                    box.exec()
                self._choose(Choice("show", RecentShow(folder=folder), is_new))

        self.setEnabled(False)
        when_done(run_in_daemon_thread(work), self, open_unless_refused)

    @property
    def _shows_folder(self) -> Path:
        return self._recent[0].folder.parent if self._recent else Path.home()

    def _ask_for_new_show(self, like: Path | None = None) -> None:
        folder = ask_to_save(self, "Name the new show's folder", self._shows_folder / "New show")
        if folder:
            self.open_after(lambda: make_next_show(folder, like) if like else new_show(folder), folder, is_new=not like)

    def _ask_which_to_open(self) -> None:
        name = QFileDialog.getExistingDirectory(self, "Open a show", str(self._shows_folder))
        if name:
            self.open_after(lambda: refuse_unless_a_show(Path(name)), Path(name))

    def _ask_what_to_restore(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a backup", str(Path.home()), "Backups (*.zip)")
        folder = (
            ask_to_save(self, "Name the restored show's folder", self._shows_folder / Path(name).stem) if name else None
        )
        if folder:
            progress = Progress()
            self.note.follow("Restoring the show", progress)
            self.open_after(lambda: restore(Path(name), folder, progress.note_steps), folder)

    def _be_the_spare(self) -> None:
        self.spare_dialog = SpareDialog(self._shows_folder, [show.folder for show in self._recent], self)
        self.spare_dialog.installed.connect(lambda folder: self._choose(Choice("show", RecentShow(folder=folder))))
        self.spare_dialog.open()
