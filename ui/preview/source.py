"""What the preview shows: a moment of the gallery, a typed game, or a running console."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.games.typed_games import play_words, split_line
from studio.osc.board.follower import ConsoleWatcher
from studio.osc.transport.network import CONSOLE_ADDRESS, Address, read_address
from studio.show.booking import MAX_CONTESTANT
from studio.show.public_view import View
from ui.graphics.clip import Clip, views_of
from ui.graphics.gallery import gallery_items
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.theme.model import Timings
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note

_RENEW_MS = 1000


class _TypedGame(NamedTuple):
    render_arguments: list[str]
    views: list[View]


def _gallery_label(name: str) -> str:
    """Turns a name such as "boardwalk-way-back" into "Boardwalk: way back"."""
    return name.replace("-", ": ", 1).replace("-", " ").capitalize()


class SourcePanel(Panel):
    changed = Signal()  # Another source has been chosen.
    arrived = Signal(BoardState)  # The console that is being followed has sent a state.

    def __init__(self) -> None:
        super().__init__("Gallery")
        self.watcher: ConsoleWatcher | None = None
        self._typed_game: _TypedGame | None = None
        self.gallery = QListWidget()
        self.gallery.addItems([_gallery_label(item.name) for item in gallery_items()])
        self.gallery.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.gallery.setCurrentRow(0)
        self.gallery.itemSelectionChanged.connect(self._on_gallery)
        self.moves = QLineEdit(placeholderText="boardwalk 6 5 continue 2")
        self.name = QLineEdit(placeholderText="Contestant")
        self.address = QLineEdit(str(CONSOLE_ADDRESS))
        self.follow_button = Button("Follow", self._on_follow, checkable=True)
        self.note = Note()
        self.note.show_message("")
        row = QHBoxLayout()
        row.addWidget(self.address)
        row.addWidget(self.follow_button)
        self.column.addWidget(self.gallery, 1)
        for widget in (Label("Or type a game, then Enter"), self.moves, self.name, Label("Or watch a console")):
            self.column.addWidget(widget)
        self.column.addLayout(row)
        self.column.addWidget(self.note)
        for field in (self.moves, self.name, self.address):
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.moves.returnPressed.connect(self._on_typed)
        self.name.returnPressed.connect(self._on_typed)
        self.address.returnPressed.connect(self.follow_button.click)
        self._renewal_timer = QTimer(self, interval=_RENEW_MS)
        self._renewal_timer.timeout.connect(self._renew_subscription)

    def clip(self, timings: Timings) -> Clip:
        if self._typed_game:
            return Clip(self._typed_game.views, timings)
        return gallery_items()[self.gallery.currentRow()].clip(timings)

    @property
    def arguments(self) -> list[str]:
        """The arguments that make `studio render` draw the same game."""
        if self._typed_game:
            return self._typed_game.render_arguments
        return ["--moment", gallery_items()[self.gallery.currentRow()].name]

    def move_in_gallery(self, rows: int) -> None:
        self.gallery.setCurrentRow((self.gallery.currentRow() + rows) % self.gallery.count())

    def follow(self, console: Address) -> None:
        self.stop_following()
        self.watcher = ConsoleWatcher(console, read_state, self.arrived.emit)
        self.address.setText(str(console))
        self.follow_button.setChecked(True)
        self.note.show_message("Calling the console.")
        self._renewal_timer.start()
        self.changed.emit()

    def stop_following(self) -> None:
        if self.watcher:
            self.watcher.close()
        self.watcher = None
        self._renewal_timer.stop()
        self.follow_button.setChecked(False)
        self.note.show_message("")

    def _renew_subscription(self) -> None:
        if not self.watcher:
            return
        self.watcher.renew()
        if self.watcher.hearing:
            self.note.show_message("Following, read-only.")
        else:
            advice = "No console is answering there. Check the address, and its list of allowed senders."
            self.note.show_message(advice, fault=True)

    def _on_follow(self) -> None:
        wanted = self.follow_button.isChecked()
        self.stop_following()
        self.address.clearFocus()
        try:
            if wanted:
                self.follow(read_address(self.address.text()))
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
        self.changed.emit()

    def _on_gallery(self) -> None:
        if self.gallery.selectedItems():
            self._typed_game = None
            self.stop_following()
            self.changed.emit()

    def _on_typed(self) -> None:
        try:
            # A line may be pasted from `studio play`, whose --json flag `studio render` does not take.
            words = [word for word in split_line(self.moves.text()) if word != "--json"]
            name = one_line(self.name.text(), "The contestant's name", MAX_CONTESTANT)
            self._typed_game = _TypedGame([*words, f"--contestant={name}"], views_of(play_words(words), name))
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
            return
        self.gallery.clearSelection()
        self.moves.clearFocus()
        self.name.clearFocus()
        self.stop_following()
        self.changed.emit()
