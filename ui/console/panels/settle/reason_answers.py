"""The answers to a question that a reason settles: a typed one, or one that is ready-made."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.show.questions import Kind, Question
from ui.console import keys
from ui.console.typing_guard import Action
from ui.widgets.basic import KeyButton
from ui.widgets.controls import Button, row

_ABOUT = {
    Kind.RULING: "A ruling needs the name of who made it, and the reason.",
    Kind.THROW: "The floor gave a value that was not played. A reason for one that is waiting sets it aside.",
    Kind.CHEST_CARD: "No more of this game is played until the producer lets the board stand, or rules on the game.",
    Kind.LOADING: "The chests were filled for somebody else, or drawn twice. Say who lets this game stand, and why.",
    Kind.ALTERNATE: "The contestant was changed after play had begun. Say who decided whose game it is, and why.",
    Kind.OTHER_NAME: "The game was given a name unlike the one that it began with. Say who decided that, and why.",
    Kind.NO_NAME: "Nobody can be paid until the game has a name. On the Rulings page, press Correct the name.",
}


def about_reason(question: Question) -> str:
    if not question.is_open:
        return "This is settled. Giving a reason again corrects it, and the record keeps both."
    return _ABOUT.get(question.kind, _ABOUT[Kind.RULING])


class ReasonActions(NamedTuple):
    give_typed: Callable[[], None]
    give_typed_to_its_game: Callable[[], None]
    give_ready: Callable[[str], None]
    rule_on: Callable[[int], None]


class ReasonAnswers(QWidget):
    def __init__(self, actions: ReasonActions) -> None:
        super().__init__()
        self._give_ready = actions.give_ready
        self._reasons: tuple[str, ...] = ()
        self._game = 0
        self.give = Button("Gi&ve reason", actions.give_typed)
        self.give_to_game = Button("Give it to a&ll like it", actions.give_typed_to_its_game)
        self.ready = [KeyButton("", key, 17, 44) for key in keys.READY_REASONS]
        self.to_rulings = Button("Go to this game on the &Rulings page", lambda: actions.rule_on(self._game))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row(self.give, self.give_to_game))
        for button in self.ready:
            button.pressed.connect(lambda button=button: actions.give_ready(button.label))
            column.addWidget(button)
        column.addWidget(self.to_rulings)
        column.addStretch(1)

    def present(self, question: Question | None) -> None:
        self.setVisible(question is not None)
        self._reasons = question.kind.ready_reasons if question else ()
        for place, button in enumerate(self.ready):
            button.setVisible(place < len(self._reasons))
        for button, why in zip(self.ready, self._reasons, strict=False):
            button.present(True, label=why)
        if question:
            self._game = question.games[0] if question.games else 0
            takes_a_reason = bool(question.entries)
            self.give.setVisible(takes_a_reason)
            self.give_to_game.setVisible(takes_a_reason and question.is_open and bool(question.games))
            self.to_rulings.setVisible(question.is_open and question.kind in (Kind.CHEST_CARD, Kind.NO_NAME))

    def ready_keys(self) -> dict[str, Action]:
        reasons = zip(keys.READY_REASONS, self._reasons, strict=False)
        return {key: functools.partial(self._give_ready, why) for key, why in reasons}
