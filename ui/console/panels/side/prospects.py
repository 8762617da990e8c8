"""The stakes: the bank, how the next move can go and what playing on is worth. All come from public facts."""

import functools

from studio.common.text import percent
from studio.games.game import Game, Phase
from studio.games.interface import Pieces, Prospect, Result
from studio.games.odds.calculator import worth_of_playing_on
from studio.show.snapshot import Snapshot
from ui.console.panels.tables import TablePanel, TableRow
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import row
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.threads.background import BackgroundJob
from ui.widgets.zoom import fix_size

_MARKS = {Result.WON: ("★", style.WIN_TEXT), Result.LOST: ("✗", style.BAD_TEXT)}
_HEIGHT_WITHOUT_ROWS = 58
_ROW_HEIGHT = 23
_SAFE_MARK = ("✓", style.GOOD_TEXT)


class ProspectsPanel(TablePanel):
    def __init__(self) -> None:
        super().__init__("Next move", spacing=1)
        self.column.setContentsMargins(14, 4, 14, 10)
        self.column.setSpacing(2)
        self.bank = Label(size=30, weight=700)
        fix_size(self.bank, height=42)
        self.column.insertLayout(0, row(self.heading, self.bank, wide=self.heading))
        self.chances = FittedLabel(16, 600, height=21)
        self.worth = Label(size=16, elastic=True)
        self.add(self.chances, self.worth)
        self._pieces: Pieces | None = None
        self.odds_job = BackgroundJob(self)
        self.odds_job.answered.connect(self._show_worth)

    def present(self, snapshot: Snapshot) -> None:
        game = snapshot.state.game
        self.heading.setText(_heading(game))
        self.bank.setText(_bank_or_prize(game) if game else "")
        self.bank.set_colours(style.WIN_TEXT if game and game.phase is Phase.OVER and game.winnings else style.TEXT)
        self.fill([_row_for(prospect) for prospect in snapshot.prompts.prospects])
        fix_size(self, height=_HEIGHT_WITHOUT_ROWS + _ROW_HEIGHT * (len(self.rows) + 2 if self.rows else 0))
        pieces = game.pieces_for_next_move if game and game.phase is not Phase.OVER else None
        if pieces == self._pieces:
            return
        self._pieces = pieces
        self.chances.setText(_describe_chances(pieces) if pieces else "")
        for label in (self.chances, self.worth):
            label.setVisible(pieces is not None)
        self.worth.clear()
        self.odds_job.cancel()
        if pieces and snapshot.state.unfinished:
            self.odds_job.start(functools.partial(worth_of_playing_on, pieces))

    def _show_worth(self, answer: tuple[float, bool]) -> None:
        worth, exact = answer
        if self._pieces:
            self.worth.setText(f"Playing on is worth {'' if exact else 'about '}{self._pieces.write(round(worth))}")


def _heading(game: Game | None) -> str:
    if game is None:
        return "NO GAME YET"
    if game.phase is Phase.OVER:
        return "PRIZE"
    return "DEMONSTRATION" if game.demo else "AT STAKE"


def _bank_or_prize(game: Game) -> str:
    return game.currency.write((game.winnings or 0) if game.phase is Phase.OVER else game.pieces.bank)


def _row_for(prospect: Prospect) -> TableRow:
    mark, colour = _MARKS.get(prospect.result, _SAFE_MARK)
    return TableRow(mark, prospect.when, prospect.effect, colour)


def _describe_chances(pieces: Pieces) -> str:
    results = [result for result, _ in pieces.chances()]
    won = results.count(Result.WON) / len(results)
    lost = results.count(Result.LOST) / len(results)
    return f"Win {percent(won)} · Survive {percent(max(0, 1 - won - lost))} · Lose {percent(lost)}"
