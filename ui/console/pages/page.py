"""What every page has: a snapshot, a way to submit, a line that says how things went, and a list for the arrow keys."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.common.errors import Refused
from studio.show.commands import Confirmed, RecordedCommand, Submit
from studio.show.snapshot import Snapshot
from ui.console.typing_guard import Action
from ui.widgets.controls import Note
from ui.widgets.row_list import RowList
from ui.widgets.style import GAP
from ui.widgets.threads.background import when_done

Result = TypeVar("Result")

_REFUSAL_STAYS_MS = 15_000


class Page(QWidget):
    title: ClassVar[str]
    key: ClassVar[str]
    shows_the_game: ClassVar[bool] = False  # It has the programme monitor.
    snapshot: Snapshot  # The window presents one before the page can be used.

    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self.submit = submit
        self.note = Note(16)  # The window shows it beside TAKE.
        self.note.setParent(self)
        self.rows: RowList[Any] | None = None
        self.columns = QHBoxLayout(self)
        self.columns.setSpacing(GAP)
        self.columns.setContentsMargins(0, 0, 0, 0)
        self.note.hide()
        self._refusal = ""
        self._refusal_timer = QTimer(self, singleShot=True, interval=_REFUSAL_STAYS_MS)
        self._refusal_timer.timeout.connect(self.forget_refusal)

    def add_column(self, share: int, *panels: QWidget, tall: QWidget | None = None) -> None:
        """Adds a column of panels, `share` wide. The `tall` panel, or else the last, takes the height left over."""
        column = QVBoxLayout()
        column.setSpacing(GAP)
        for panel in panels:
            column.addWidget(panel, 1 if panel is (tall or panels[-1]) else 0)
        self.columns.addLayout(column, share)

    def present(self, snapshot: Snapshot) -> None:
        """Shows a snapshot. It is called when the page opens, and after each command while it is open."""
        self.snapshot = snapshot

    def tick(self) -> None:
        """Shows what changes without a command. It is called ten times a second while the page is open."""

    def own_keys(self) -> Mapping[str, Action]:
        """Gives the keys that act only while this page is open, and never in a field."""
        return {}

    def opened_with(self, key: str) -> None:
        """Hears which key has just turned to this page."""

    def step_through_rows(self, by: int) -> None:
        if self.rows:
            self.rows.step(by)

    @property
    def has_unsaved_change(self) -> bool:
        return False

    @property
    def busy_with(self) -> str:
        """The work that would be cut short if the window closed, in words, or "" if there is none."""
        return ""

    def finish(self) -> None:
        """Stops the page's work, because the window is closing."""

    def submit_confirmed(self, command: RecordedCommand) -> Future[None]:
        """Submits a command that was confirmed on this snapshot. The show refuses it if it has had a beat since."""
        return self.submit(Confirmed(command, self.snapshot.state.beat_id))

    def attempt(self, work: Future[Result], then: Callable[[Result], object] = lambda result: None) -> None:
        """Clears the note and returns at once. When the work is done, shows its refusal or else calls `then`."""
        self.note.show_message("")
        self.when_read(work, then)

    def when_read(self, work: Future[Result], then: Callable[[Result], object]) -> None:
        """Does as `attempt` does, for reading that the page does by itself: only a refusal changes the note."""

        def finish(done: Future[Result]) -> None:
            try:
                result = done.result()
            except Refused as refusal:
                self.show_refusal(refusal)
            else:
                then(result)

        when_done(work, self, finish)

    def show_refusal(self, refusal: Refused | str) -> None:
        """Shows why something was not done, until it has had time to be read or the page is left."""
        self._refusal = str(refusal)
        self.note.show_message(self._refusal, fault=True)
        self._refusal_timer.start()

    def forget_refusal(self) -> None:
        if self.isVisible() and self.note.text() == self._refusal:
            self.note.show_message("")

    def showEvent(self, event: QShowEvent) -> None:
        self._refusal_timer.start()  # A refusal that came while the page was hidden has yet to be read.

    def give_keys_back(self) -> None:
        """Takes the keyboard from this page's fields, so that Space is TAKE again."""
        if self.isVisible():
            self.window().setFocus()
