"""A drill: the way that the director wants a game to go."""

import functools
from pathlib import Path
from typing import Annotated

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import CONFIG
from studio.common.user_files import FORMAT, FileModel, Format, check_model, read_toml, read_with
from studio.games.game import Move, play_through
from studio.games.interface import Amount, Loading, Title
from studio.games.registry import read_game_name
from studio.games.rule_files import load_rules
from studio.show.public_view import View, offline_view

SHIPPED = CONFIG / "drills"

_PLACE = ("game", "phase", "bank", "position", "removed", "opened")


def _place(view: View) -> str:
    return repr([view.get(key) for key in _PLACE])


class Drill(FileModel):
    format: Format = FORMAT
    title: Title
    moves: dict[Annotated[str, read_with(read_game_name)], str] = Field(default_factory=dict)
    loading: tuple[Amount, ...] = ()
    faults: bool = False

    def loading_for(self, drawn: Loading) -> Loading:
        return self.loading if sorted(self.loading) == sorted(drawn) else drawn

    @functools.cached_property
    def _script(self) -> dict[str, Move]:
        script: dict[str, Move] = {}
        for name, typed in self.moves.items():
            rules, moves = load_rules(name), typed.split()
            steps = list(play_through(rules, self.loading_for(rules.placeholder_loading), moves))
            waiting = (game for game in steps if game.phase in ("input", "offer"))
            script |= {
                _place(offline_view(game, 0)): game.read_move(move) for game, move in zip(waiting, moves, strict=False)
            }
        return script

    def move_at(self, view: View) -> Move | None:
        """None once the game has left the script, as when the operator types another roll."""
        return self._script.get(_place(view))


def drill_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_drill(name: str) -> Drill:
    """A shipped drill by its name, or a file."""
    path = SHIPPED / f"{name.lower()}.toml" if name.lower() in drill_names() else Path(name)
    if path.suffix.lower() != ".toml":
        raise Refused(f"There is no drill called {quoted(name)}. {suggest(name, drill_names())}")
    drill = check_model(Drill, read_toml(path), path)
    try:
        if drill.loading:
            load_rules("chest").opening_position(drill.loading)
        drill.move_at({})
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
    return drill
