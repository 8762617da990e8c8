"""Which rule file a show uses for each game."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from studio.common.errors import Refused
from studio.common.money import DOLLARS, Currency
from studio.common.processes.in_time import read_in_time
from studio.games.interface import Rules
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules


class RuleFiles(NamedTuple):
    folder: Path
    by_game: Mapping[str, Path]  # A game that is not listed uses the shipped rules.
    currency: Currency = DOLLARS  # for the boards while there is no game to give them one

    def with_currency_read(self) -> Self:
        """Gives these files with the currency of the first that the show names and that can be read."""
        for game in filter(self.by_game.get, GAMES):
            with contextlib.suppress(Refused):
                return self._replace(currency=self.load(game).currency)
        return self

    def load(self, game: str, own_file: str = "") -> Rules:
        """Reads a game's rules afresh, so that a saved change applies from the next game. `own_file` is a booking's.

        The show's thread calls this, and the file may be on a share, so the wait has a limit.
        """
        file = own_file or self.by_game.get(game)
        if not file:
            return load_rules(game)
        return read_in_time(self.folder / file, lambda: load_rules(game, self.folder / file))
