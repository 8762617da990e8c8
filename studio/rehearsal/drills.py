"""A drill makes a rehearsal's game go the way that the director wants, such as to a win.

A drill file lists the moves for each game, and may give a loading. We play those moves once, away from any show and
under the shipped rules, and note what the public view looks like before each of them. That is the drill's *script*.

In the rehearsal, the autoplayer asks for the move whose noted view matches the present one. The drill does not count
moves, so a lost press or an undo does not put it out of step. If nothing matches, the game has left the script.

A drill may also have a briefing, and calls for the operator to answer. coach.py follows those.
"""

import functools
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import FORMAT, FileModel, Format, check_model, read_toml, read_with
from studio.common.resources import CONFIG
from studio.games.game import Game, Move, Phase, play_through
from studio.games.interface import Amount, Loading, Title
from studio.games.registry import GAMES, read_game_name
from studio.games.rule_files import load_rules
from studio.rehearsal.calls import Call, Paragraph
from studio.show.public_view import View, offline_view

SHIPPED = CONFIG / "drills"


class _ScriptedMove(NamedTuple):
    expected: dict[str, object]  # The move is made when the public view has these fields.
    move: Move


class Drill(FileModel):
    format: Format = FORMAT
    title: Title
    moves: dict[Annotated[str, read_with(read_game_name)], str] = Field(default_factory=dict)
    loading: tuple[Amount, ...] = ()
    faults: bool = False
    physical_chests: bool = False
    briefing: Paragraph = ""
    call: tuple[Call, ...] = Field((), max_length=50)

    def loading_for(self, drawn: Loading) -> Loading:
        """Gives the drill's own loading if it has the same values as `drawn`, and otherwise `drawn`."""
        return self.loading if sorted(self.loading) == sorted(drawn) else drawn

    @functools.cached_property
    def script(self) -> list[_ScriptedMove]:
        """Plays the drill's moves, and lists each with the view that comes before it.

        Refuses any that cannot be played.
        """
        script = []
        for game_name, typed in self.moves.items():
            rules = load_rules(game_name)
            moves = typed.split()
            steps = list(play_through(rules, self.loading_for(rules.placeholder_loading), moves))
            position_keys = _fields_that_change(steps)
            waiting_steps = [game for game in steps if game.phase in (Phase.INPUT, Phase.OFFER)]
            contestants_moves = [move for move in moves if move.lower() != "demo"]  # A demo is the operator's.
            for game, move in zip(waiting_steps, contestants_moves, strict=False):
                view = offline_view(game, 0)
                expected = {key: value for key, value in view.items() if key in position_keys}
                expected |= {"game": view["game"], "phase": view["phase"], "bank": view["bank"]}
                script.append(_ScriptedMove(expected, game.read_move(move)))
        return script

    def move_at(self, view: View) -> Move | None:
        """Gives the scripted move for this view.

        It is None once the game has left the script, as when the operator types another move.
        """
        for expected, move in reversed(self.script):  # If a position comes twice, the later move leads onwards.
            if all(view.get(key) == value for key, value in expected.items()):
                return move
        return None


def _fields_that_change(steps: list[Game]) -> set[str]:
    """Names the game's own fields of the view that change in these steps.

    The others only repeat the rules. Leaving them out lets a drill be followed in a show whose rules have been edited.
    """
    opening = steps[0].pieces.public_fields()
    changed = set()
    for game in steps:
        changed |= {key for key, value in game.pieces.public_fields().items() if value != opening.get(key)}
    return changed


def drill_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_drill(name: str) -> Drill:
    """Loads a shipped drill by its name, or a drill file by its path."""
    path = SHIPPED / f"{name.lower()}.toml" if name.lower() in drill_names() else Path(name)
    if path.suffix.lower() != ".toml":
        raise Refused(f"There is no drill called {quoted(name)}. {suggest(name, drill_names())}")
    drill = check_model(Drill, read_toml(path), path)
    try:
        if drill.loading:
            _check_loading(drill.loading)
        _ = drill.script  # It is made now, so that a wrong move is refused before the rehearsal begins.
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
    return drill


def _check_loading(loading: Loading) -> None:
    """Refuses a loading unless it suits one of the games that have a loading."""
    refusals = []
    for game_name, rules_class in GAMES.items():
        if rules_class.has_loading:
            try:
                load_rules(game_name).opening_position(loading)
            except Refused as refusal:
                refusals.append(str(refusal))
            else:
                return
    raise Refused(" ".join(refusals) or "No game has a loading. Take `loading` out.")
