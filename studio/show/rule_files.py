"""Which rule file a show uses for each game."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from studio.common.processes.in_time import read_in_time
from studio.games.interface import Rules
from studio.games.rule_files import load_rules


class RuleFiles(NamedTuple):
    folder: Path
    by_game: Mapping[str, Path]  # A game that is not listed uses the shipped rules.

    def load(self, game: str, own_file: str = "") -> Rules:
        """Reads a game's rules afresh, so that a saved change applies from the next game. `own_file` is a booking's.

        The show's thread calls this, and the file may be on a share, so the wait has a limit.
        """
        file = own_file or self.by_game.get(game)
        if not file:
            return load_rules(game)
        return read_in_time(self.folder / file, lambda: load_rules(game, self.folder / file))
