"""The rulings that have been made, so that each can be given its reason afterwards, or a better one."""

from collections.abc import Callable, Sequence

from studio.show.played_index import PlayedIndex
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, row
from ui.widgets.row_list import RowList


class ReasonsPanel(Panel):
    def __init__(self, give_reason: Callable[[Sequence[int]], None]) -> None:
        super().__init__("Rulings made: amber needs a reason")
        self._index = PlayedIndex()
        self.rows: RowList[int] = RowList("Ruling")
        self.rows.setHeaderHidden(True)
        for_chosen = Button("Gi&ve reason", lambda: give_reason([self.rows.chosen or 0]))
        for_its_game = Button("A&ll of its game", lambda: give_reason(self._unexplained_in_its_game()))
        self.buttons = (Button("&Next", self._choose_next), for_chosen, for_its_game)
        self.add(self.rows, row(*self.buttons, wide=for_chosen), tall=self.rows)

    def present(self, index: PlayedIndex) -> None:
        """Lists the rulings. Whenever those that need a reason change, the newest of them is chosen."""
        unexplained = _unexplained(index)
        choose_again = unexplained != _unexplained(self._index)
        self._index = index
        rows = {
            seq: (ruling.subject + (f". Why: {ruling.why}" if ruling.why else ""),)
            for seq, ruling in reversed(list(index.raised.items()))
        }
        self.rows.fill(rows, {seq: style.MUTED if ruling.why else style.AMBER for seq, ruling in index.raised.items()})
        if choose_again or self.rows.chosen is None:
            self.rows.choose(max(unexplained or rows, default=None))
        for button in self.buttons:
            button.setEnabled(bool(rows))

    def _choose_next(self) -> None:
        seqs = list(self.rows.rows)
        place = seqs.index(self.rows.chosen) + 1 if self.rows.chosen else 0
        self.rows.choose(seqs[place % len(seqs)])

    def _unexplained_in_its_game(self) -> list[int]:
        rulings = self._index.raised
        chosen = self.rows.chosen or 0
        return [seq for seq in _unexplained(self._index) if rulings[seq].games == rulings[chosen].games] or [chosen]


def _unexplained(index: PlayedIndex) -> list[int]:
    return [seq for seq, question in index.raised.items() if question.is_open]
