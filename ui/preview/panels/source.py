"""What the preview shows: a moment of the gallery, a typed game, or a running console."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QTabWidget, QVBoxLayout, QWidget

from studio.common.errors import Refused
from studio.common.money import COMMON_CURRENCIES, DOLLARS, Currency
from studio.common.text import one_line
from studio.games.game import Game
from studio.games.typed_games import play_words, split_line
from studio.osc.board.follower import ConsoleWatcher
from studio.osc.transport.network import CONSOLE_ADDRESS, Address, read_address
from studio.show.booking import MAX_CONTESTANT
from ui.graphics.clip import Clip, in_currency, views_of
from ui.graphics.gallery import GalleryItem, gallery_items
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.theme.model import Timings
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import quiet_label
from ui.widgets.controls import Button, Note

_RENEW_MS = 1000


class _TypedGame(NamedTuple):
    words: list[str]
    steps: Sequence[Game]


def _gallery_label(name: str) -> str:
    """Turns a name such as "boardwalk-way-back" into "Boardwalk: way back"."""
    return name.replace("-", ": ", 1).replace("-", " ").capitalize()


def _page(*widgets: QWidget) -> QWidget:
    page = QWidget()
    column = QVBoxLayout(page)
    column.setContentsMargins(8, 8, 8, 8)
    for widget in widgets:
        column.addWidget(widget, int(isinstance(widget, QListWidget)))
    column.addStretch()
    return page


class SourcePanel(QWidget):
    changed = Signal()  # Another source has been chosen.
    currency_changed = Signal()
    arrived = Signal(BoardState)  # The console that is being followed has sent a state.

    def __init__(self) -> None:
        super().__init__()
        self.watcher: ConsoleWatcher | None = None
        self._typed_game: _TypedGame | None = None
        self._contestant = ""
        self.currency = DOLLARS
        self._offered_currencies = dict.fromkeys(COMMON_CURRENCIES)
        self.currencies = ChoiceField(lambda: self.currency, self.use_currency, self._currency_labels)
        self.currencies.setToolTip("For looking, checking and exporting. On air, the show's rules choose.")
        self.currencies.refresh()
        self.gallery = QListWidget()
        self.gallery.addItems([_gallery_label(item.name) for item in gallery_items()])
        self.gallery.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.gallery.setCurrentRow(0)
        self.gallery.itemSelectionChanged.connect(self._on_gallery)
        self.moves = QLineEdit(placeholderText="boardwalk 6 5 continue 2")
        self.name = QLineEdit(placeholderText="Try a contestant's name")
        self.address = QLineEdit(str(CONSOLE_ADDRESS))
        self.follow_button = Button("Follow", self._on_follow, checkable=True)
        self.note = Note()
        self.note.show_message("")
        self.tabs = QTabWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(_page(self.gallery), "Moments")
        self.tabs.addTab(_page(quiet_label("Type a game, then press Enter"), self.moves), "Typed")
        self.tabs.addTab(_page(quiet_label("Watch a console, read-only"), self.address, self.follow_button), "Live")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs, 1)
        column.addWidget(_page(self.note, self.name, self.currencies))
        for field in (self.moves, self.name, self.address):
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.moves.returnPressed.connect(self._on_typed)
        self.name.returnPressed.connect(self._on_named)
        self.address.returnPressed.connect(self.follow_button.click)
        self._renewal_timer = QTimer(self, interval=_RENEW_MS)
        self._renewal_timer.timeout.connect(self._renew_subscription)

    def clip(self, timings: Timings) -> Clip:
        if self._typed_game:
            return Clip(in_currency(views_of(self._typed_game.steps, self._contestant), self.currency), timings)
        return self._gallery_item.played_by(self._contestant).in_currency(self.currency).clip(timings)

    def use_currency(self, currency: Currency) -> None:
        self.currency = currency
        self._offered_currencies[currency] = None
        self.currencies.refresh()
        self.currency_changed.emit()

    def _currency_labels(self) -> dict[Currency, str]:
        return {currency: f"Amounts like {currency.example}" for currency in self._offered_currencies}

    def poster_time(self, clip: Clip) -> float | None:
        """Gives the time of the chosen moment's poster frame. A typed game has none."""
        return None if self._typed_game else self._gallery_item.poster_time(clip)

    @property
    def _gallery_item(self) -> GalleryItem:
        return gallery_items()[self.gallery.currentRow()]

    @property
    def currency_argument(self) -> str:
        return f"--currency={self.currency.example}"

    @property
    def sample_arguments(self) -> list[str]:
        """The arguments that give `studio render` the name and the currency that are being tried."""
        return [f"--contestant={self._contestant}", self.currency_argument]

    @property
    def arguments(self) -> list[str]:
        """The arguments that make `studio render` draw the same game."""
        if self._typed_game:
            return [*self._typed_game.words, *self.sample_arguments]
        return ["--moment", self._gallery_item.name, *self.sample_arguments]

    def show_moment(self, name: str) -> None:
        self.tabs.setCurrentIndex(0)
        self.gallery.clearSelection()
        self.gallery.setCurrentRow([item.name for item in gallery_items()].index(name))
        self.gallery.currentItem().setSelected(True)

    def move_in_gallery(self, rows: int) -> None:
        self.gallery.setCurrentRow((self.gallery.currentRow() + rows) % self.gallery.count())

    def follow(self, console: Address) -> None:
        self.stop_following()
        self.tabs.setCurrentIndex(self.tabs.count() - 1)
        self.watcher = ConsoleWatcher(console, read_state, self.arrived.emit)
        self.address.setText(str(console))
        self.follow_button.setChecked(True)
        self.currencies.setEnabled(False)
        self.note.show_message("Calling the console.")
        self._renewal_timer.start()
        self.changed.emit()

    def stop_following(self) -> None:
        if self.watcher:
            self.watcher.close()
        self.watcher = None
        self._renewal_timer.stop()
        self.follow_button.setChecked(False)
        self.currencies.setEnabled(True)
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

    def _read_name(self) -> None:
        self._contestant = one_line(self.name.text(), "The contestant's name", MAX_CONTESTANT)

    def _on_named(self) -> None:
        try:
            self._read_name()
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
            return
        self.note.show_message("")
        self.name.clearFocus()
        self.changed.emit()

    def _on_typed(self) -> None:
        try:
            # A line may be pasted from `studio play`, whose --json flag `studio render` does not take.
            words = [word for word in split_line(self.moves.text()) if word != "--json"]
            self._read_name()
            self._typed_game = _TypedGame(words, play_words(words))
        except Refused as refusal:
            self.note.show_message(str(refusal), fault=True)
            return
        if any(word.startswith("--rules") for word in words):
            self.use_currency(self._typed_game.steps[0].currency)
        self.gallery.clearSelection()
        self.moves.clearFocus()
        self.stop_following()
        self.changed.emit()
