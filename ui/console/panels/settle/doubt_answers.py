"""The producer's answers to a doubt between this record and another copy of it."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.show.doubts import AdoptGame, Doubt, SettleDoubt
from ui.widgets.controls import row
from ui.widgets.row_list import RowList
from ui.widgets.two_press_button import TwoPressButton

_MOVES_SHOWN = 200
_ABOUT_A_GAME = "Two consoles went on from the same entry, and this game differs. Both copies are kept."
_ABOUT_AN_UNFINISHED_GAME = (
    "The other copy left this game unfinished, so it has no prize to count. "
    "To play on from where it stood, set the pieces on the Rulings page."
)
_ABOUT_A_COPY = (
    "If that console still works, start it with the mirror within reach, and this settles itself or shows what "
    "differs. Rule it lost only if it cannot be had. The papers will say so."
)


def about_doubt(doubt: Doubt) -> str:
    if not doubt.moves:
        return f"{doubt.sentence} {_ABOUT_A_COPY}"
    return f"{_ABOUT_A_GAME if doubt.adopt else _ABOUT_AN_UNFINISHED_GAME} The other copy is {doubt.copy}."


class DoubtAnswers(QWidget):
    def __init__(self, rule: Callable[[AdoptGame | SettleDoubt], None]) -> None:
        super().__init__()
        self._rule = rule
        self._doubt: Doubt | None = None
        self.adopt = TwoPressButton("&Count the other copy's", self._adopt, self._describe_adopting)
        self.keep = TwoPressButton("&Keep this record's", self._settle, self._describe_settling)
        self.lost = TwoPressButton("Rule the copy &lost", self._settle, self._describe_settling)
        self.moves: RowList[int] = RowList("As it was played in the other copy")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row(self.adopt, self.keep, self.lost))
        column.addWidget(self.moves, 1)
        column.addStretch()

    def present(self, doubt: Doubt | None) -> None:
        self._doubt = doubt
        self.setVisible(doubt is not None)
        if doubt:
            self.adopt.setVisible(doubt.adopt is not None)
            self.keep.setVisible(bool(doubt.settle and doubt.moves))
            self.lost.setVisible(bool(doubt.settle and not doubt.moves))
            self.moves.setVisible(bool(doubt.moves))
            self.moves.fill({place: (move,) for place, move in enumerate(doubt.moves[-_MOVES_SHOWN:])})

    def _describe_adopting(self) -> str:
        doubt = self._doubt
        if doubt is None or doubt.adopt is None:
            return ""
        in_its_place = f" This record's is thrown out ({doubt.here})." if doubt.adopt.replaces else ""
        prize = doubt.adopt.rules.currency.write(doubt.adopt.prize)
        return f"Pay {prize}: {doubt.subject} ({doubt.there}).{in_its_place} The graphics clear."

    def _describe_settling(self) -> str:
        doubt = self._doubt
        return f"The papers will say: {doubt.settle.summary}." if doubt and doubt.settle else ""

    def _adopt(self) -> None:
        if self._doubt and self._doubt.adopt:
            self._rule(self._doubt.adopt)

    def _settle(self) -> None:
        if self._doubt and self._doubt.settle:
            self._rule(self._doubt.settle)
