"""Brings the name super, the slate and the recap in and out, and asks for a preview of the one under the pointer."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from studio.show.cards import CARD_KINDS, CardKind, HideGraphic, ShowGraphic
from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton
from ui.widgets.controls import row

_LABELS = {"card/name": "Name", "card/slate": "Slate", "card/recap": "Recap", "card/off": "Out"}
_GLANCE_MS = 5000  # how long a key previews a card


class CardsPanel(QWidget):
    looked_at_changed = Signal()

    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self.looked_at: CardKind | None = None  # It lapses with the show's next step, so that TAKE's preview is back.
        self._submit = submit
        self._glance = QTimer(self, singleShot=True, interval=_GLANCE_MS)
        self._glance.timeout.connect(lambda: self.look_at(None))
        self._seq = 0
        self._recapped_game = 0
        self.buttons = {name: KeyButton(label, keys.CARDS[name], 16, 44) for name, label in _LABELS.items()}
        self._kinds: dict[QObject, CardKind] = {self.buttons[f"card/{kind}"]: kind for kind in CARD_KINDS}
        for kind in CARD_KINDS:
            self.buttons[f"card/{kind}"].clicked.connect(lambda _, kind=kind: self.bring_in(kind))
            self.buttons[f"card/{kind}"].installEventFilter(self)
        self.buttons["card/off"].clicked.connect(lambda: submit(HideGraphic()))
        self.setLayout(row(*self.buttons.values()))

    def bring_in(self, kind: CardKind) -> None:
        self._submit(ShowGraphic(kind, game=self._recapped_game if kind == "recap" else 0))

    def look_at(self, kind: CardKind | None) -> None:
        """Has a card previewed, if it could come in now."""
        self.looked_at = kind if kind and self.buttons[f"card/{kind}"].isEnabled() else None
        self.looked_at_changed.emit()

    def look_at_or_away(self, kind: CardKind) -> None:
        self.look_at(None if kind == self.looked_at else kind)
        self._glance.start()

    def present(self, snapshot: Snapshot, recapped_game: int) -> None:
        """`recapped_game` is a game of the episode that is chosen in the running order, or 0 for the latest."""
        if snapshot.state.seq != self._seq:
            self._seq, self.looked_at = snapshot.state.seq, None
        self._recapped_game = recapped_game
        on_air = f"card/{snapshot.view['card']}"
        recapped = snapshot.results.games.get(recapped_game) or snapshot.results.latest
        labels = _LABELS | {"card/recap": f"Recap {recapped.episode.name if recapped else ''}".strip()}
        if snapshot.state.history and not (snapshot.names_contestant_in_play or snapshot.standing_by):
            labels["card/name"] = "Next name"  # The last contestant is still on the board, and is not the one.
        if recapped and "recap" in snapshot.view and snapshot.recap.episode != recapped.episode.name:
            on_air = ""  # The button would bring another episode's in.
        for name, button in self.buttons.items():
            colour = style.ON_AIR if name == on_air else style.CONTROL
            button.present(name in snapshot.prompts.available_commands, colour, labels[name])

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.look_at(self._kinds[target] if event.type() == QEvent.Type.Enter else None)
        return False
