"""How the next move can go, how likely each way is, and what playing on is worth. All from public facts."""

import functools

from studio.common.log import Log
from studio.common.text import dollars, percent
from studio.games.game import Phase
from studio.games.interface import Pieces, Result
from studio.games.odds.calculator import worth_of_playing_on
from studio.show.snapshot import Snapshot
from ui.console.panels.side import TablePanel
from ui.widgets import style
from ui.widgets.background import BackgroundJob
from ui.widgets.basic import Label

_MARKS = {Result.WON: ("★", style.WIN_TEXT), Result.LOST: ("✕", style.LOSS_TEXT)}


class ProspectsPanel(TablePanel):
    def __init__(self, log: Log) -> None:
        super().__init__("Next move", 16, 2)
        self.setFixedHeight(236)
        self.column.setSpacing(4)
        self.chances, self.worth = Label(size=16, weight=600, elastic=True), Label(size=16, elastic=True)
        self.column.addWidget(self.chances)
        self.column.addWidget(self.worth)
        self._pieces: Pieces | None = None
        self.odds_job = BackgroundJob(log, self)
        self.odds_job.answered.connect(self._show_worth)

    def present(self, snapshot: Snapshot) -> None:
        self.heading.setText(f"Next {snapshot.prompts.move_name or 'move'}".upper())
        rows = [(row, *_MARKS.get(row.result, ("✓", style.SAFE_TEXT))) for row in snapshot.prompts.prospects]
        self.fill([(mark, row.when, row.effect, colour) for row, mark, colour in rows])
        game = snapshot.state.game
        pieces = game.pieces_for_next_move if game and game.phase is not Phase.OVER else None
        if pieces != self._pieces:
            self._pieces = pieces
            self.chances.setText(_chances(pieces) if pieces else "")
            self.worth.clear()
            at_stake = pieces and snapshot.state.unfinished
            self.odds_job.ask(functools.partial(worth_of_playing_on, pieces) if pieces and at_stake else None)

    def _show_worth(self, answer: tuple[float, bool]) -> None:
        worth, exact = answer
        self.worth.setText(f"Playing on is worth {'' if exact else 'about '}{dollars(round(worth))}")


def _chances(pieces: Pieces) -> str:
    results = [result for result, _ in pieces.chances()]
    won, lost = (results.count(result) / len(results) for result in (Result.WON, Result.LOST))
    return f"Win {percent(won)} · Survive {percent(max(0, 1 - won - lost))} · Lose {percent(lost)}"
