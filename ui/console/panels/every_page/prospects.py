"""How the next move can go, how likely each way is, and what playing on is worth. All from public facts."""

import functools

from studio.common.text import dollars, percent
from studio.games.game import Phase
from studio.games.interface import Pieces, Prospect, Result
from studio.games.odds.calculator import worth_of_playing_on
from studio.show.snapshot import Snapshot
from ui.console.panels.tables import TablePanel, TableRow
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.threads.background import BackgroundJob
from ui.widgets.zoom import fix_size

_MARKS = {Result.WON: ("★", style.WIN_TEXT), Result.LOST: ("✕", style.BAD_TEXT)}
_SAFE_MARK = ("✓", style.GOOD_TEXT)


class ProspectsPanel(TablePanel):
    def __init__(self) -> None:
        super().__init__("Next move", spacing=2)
        fix_size(self, height=228)
        self.column.setSpacing(4)
        self.chances = Label(size=16, weight=600, elastic=True)
        self.worth = Label(size=16, elastic=True)
        self.add(self.chances, self.worth)
        self._pieces: Pieces | None = None
        self.odds_job = BackgroundJob(self)
        self.odds_job.answered.connect(self._show_worth)

    def present(self, snapshot: Snapshot) -> None:
        self.heading.setText(f"Next {snapshot.prompts.move_name or 'move'}".upper())
        self.fill([_row_for(prospect) for prospect in snapshot.prompts.prospects])
        game = snapshot.state.game
        pieces = game.pieces_for_next_move if game and game.phase is not Phase.OVER else None
        if pieces == self._pieces:
            return
        self._pieces = pieces
        self.chances.setText(_describe_chances(pieces) if pieces else "")
        self.worth.clear()
        self.odds_job.cancel()
        if pieces and snapshot.state.unfinished:
            self.odds_job.start(functools.partial(worth_of_playing_on, pieces))

    def _show_worth(self, answer: tuple[float, bool]) -> None:
        worth, exact = answer
        self.worth.setText(f"Playing on is worth {'' if exact else 'about '}{dollars(round(worth))}")


def _row_for(prospect: Prospect) -> TableRow:
    mark, colour = _MARKS.get(prospect.result, _SAFE_MARK)
    return TableRow(mark, prospect.when, prospect.effect, colour)


def _describe_chances(pieces: Pieces) -> str:
    results = [result for result, _ in pieces.chances()]
    won = results.count(Result.WON) / len(results)
    lost = results.count(Result.LOST) / len(results)
    return f"Win {percent(won)} · Survive {percent(max(0, 1 - won - lost))} · Lose {percent(lost)}"
