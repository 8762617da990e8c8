"""The list from which the officer chooses whose loading to print."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.show.for_operator.games_to_load import GameToLoad, games_to_load, walk_on_to_load
from studio.show.snapshot import Snapshot
from ui.widgets import style
from ui.widgets.field import Field
from ui.widgets.row_list import RowList

_WALK_ON = ("", -1)


class GameChoice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._games: dict[tuple[str, int], GameToLoad] = {}
        self.rows: RowList[tuple[str, int]] = RowList("For", "Game", "Loading", wide=0, wraps=False)
        self.walk_on = Field(in_form=True)
        self.walk_on.textEdited.connect(lambda: self.rows.choose(_WALK_ON))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.rows, 1)
        column.addWidget(self.walk_on.beside("Wa&lk-on's name", 100))

    @property
    def chosen(self) -> GameToLoad | None:
        """Gives the chosen game, or None for a walk-on whose name has not been typed."""
        name = self.walk_on.text().strip()
        walk_on = GameToLoad(walk_on_to_load(name)) if name else None
        return self._games.get(self.rows.chosen or _WALK_ON, walk_on)

    def present(self, snapshot: Snapshot) -> None:
        """Lists the games. Whenever they change, the choice goes back to the first that is still to play."""
        games = {(game.booking.id, game.restarts): game for game in games_to_load(snapshot)}
        printed_for = snapshot.state.carried_over.ahead_is_for
        printed = [key for key, game in games.items() if printed_for and printed_for.names(game.booking, live=True)]
        rows = {
            key: (
                game.booking.name_and_town or "No name",
                _describe(game, snapshot),
                "Printed" if key in printed else "",
            )
            for key, game in games.items()
        }
        self.rows.fill(
            rows | {_WALK_ON: ("A walk-on", "Type the name below", "")}, dict.fromkeys(printed, style.GOOD_TEXT)
        )
        if list(games) != list(self._games) or self.rows.chosen is None:
            self.rows.choose(next((key for key, game in games.items() if not game.restarts), _WALK_ON))
        self._games = games


def _describe(game: GameToLoad, snapshot: Snapshot) -> str:
    if game.restarts:
        return f"A restart of game {game.restarts}"
    if game.booking == snapshot.standing_by:
        return "Standing by"
    return f"Episode {game.booking.episode}" if game.booking.episode else "Booked"
