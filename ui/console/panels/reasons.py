"""The rulings that have been made, so that each can be given its reason afterwards, or a better one."""

from collections.abc import Callable, Sequence

from studio.journal.played_index import PlayedIndex
from ui.widgets import style
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, row
from ui.widgets.row_list import RowList


class ReasonsPanel(Panel):
    def __init__(self, played_index: PlayedIndex, explain: Callable[[Sequence[int]], None]) -> None:
        super().__init__("Rulings made: amber needs a reason")
        self._played_index = played_index
        self._waiting: list[int] = []
        self.rows: RowList[int] = RowList("Ruling")
        self.rows.setHeaderHidden(True)
        self.reason = Note()
        self.buttons = (
            Button("&Next", self._next),
            Button("Gi&ve reason", lambda: explain([self.rows.chosen or 0])),
            Button("A&ll of its game", lambda: explain(self._of_its_game())),
        )
        self.column.addWidget(self.rows, 1)
        self.column.addWidget(self.reason)
        self.column.addLayout(row(*self.buttons, wide=self.buttons[1]))
        self.rows.picked.connect(self._show_reason)

    def present(self) -> None:
        """The newest that needs a reason is at hand."""
        rulings, waiting = self._played_index.rulings, self._played_index.unexplained
        rows = {seq: (f"Game {ruled.game}: {ruled.text}",) for seq, ruled in reversed(rulings.items())}
        self.rows.fill(rows, dict.fromkeys(rows, style.MUTED) | dict.fromkeys(waiting, style.AMBER))
        if waiting != self._waiting or self.rows.chosen is None:
            self._waiting = waiting
            self.rows.choose(max(waiting or rows, default=None))
        for each in self.buttons:
            each.setEnabled(bool(rows))
        self._show_reason()

    def _next(self) -> None:
        names = list(self.rows.rows)
        self.rows.choose([*names, *names][names.index(self.rows.chosen or names[-1]) + 1])

    def _of_its_game(self) -> list[int]:
        rulings, chosen = self._played_index.rulings, self.rows.chosen or 0
        return [seq for seq in self._played_index.unexplained if rulings[seq].game == rulings[chosen].game] or [chosen]

    def _show_reason(self) -> None:
        ruled = self._played_index.rulings.get(seq := self.rows.chosen or 0)
        self.reason.say(f"Entry {seq}: {ruled.why[:80] or 'no reason yet'}" if ruled else "")
