"""`studio play`: a typed game, or a file of them."""

import functools
import io
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.files.user_files import decode, read_bytes
from studio.common.text import to_json
from studio.games.game import Game, Outcome, Phase, play_through
from studio.games.interface import Loading, Rules
from studio.games.registry import require_game
from studio.games.rule_files import load_rules
from studio.games.typed_games import play_words, split_line
from studio.show.public_view import offline_view
from ui.cli.shared import options

MAX_BATCH_BYTES = 256 * 1024 * 1024
_STANDARD_INPUT = "-"


@click.command()
@options.typed_game
@click.option("--batch", metavar="FILE", help="One game on each line of FILE; - is standard input.")
@click.option("--json", "as_json", is_flag=True, help="Print the public state as JSON.")
def play(
    game: str | None,
    moves: tuple[str, ...],
    loading: Loading | None,
    rules: Path | None,
    batch: str | None,
    as_json: bool,
) -> int:
    """Play a game in the terminal, with every beat taken.

    GAME is boardwalk or chest. A MOVE is a die face, a chest's number or label, stop or continue.
    Moves after a stop are demonstration play.

    \b
    studio play boardwalk 6 5 continue 2
    studio play chest A continue C stop
    """
    if batch is None:
        steps = list(play_through(load_rules(require_game(game), rules), loading or (), moves))
        click.echo(_as_json(steps) if as_json else "\n".join(_game_in_words(steps)))
        return 0
    if game or loading or rules:
        raise Refused("With --batch, each line gives its own game, moves and options. Leave them out here.")
    return _play_batch(batch, as_json)


def _play_batch(name: str, as_json: bool) -> int:
    """Plays a game for each line of the file `name`, and returns the exit status.

    A bad line gets a line of output too, so that the output lines up with the input.
    """
    # Reading the rule file again for every line would make a short game take about four times as long.
    load_rules_cached = functools.lru_cache(maxsize=64)(load_rules)
    status = 0
    for number, line in enumerate(_lines_of(name), 1):
        try:
            words = split_line(line)
            if not words:
                continue
            steps = play_words(words, load_rules_cached)
            output = _as_json(steps) if as_json else _status_line(steps[-1])
        except Refused as refusal:
            status = 2
            click.echo(f"studio: line {number}: {refusal}", err=True)
            output = json.dumps({"error": str(refusal), "line": number}) if as_json else f"Error: {refusal}"
        print(output, flush=name == _STANDARD_INPUT)  # A program that pipes games in may be waiting for each answer.
    return status


def _lines_of(name: str) -> Iterable[str]:
    if name != _STANDARD_INPUT:
        return decode(read_bytes(Path(name), MAX_BATCH_BYTES), name).split("\n")
    if stat.S_ISREG(os.fstat(0).st_mode):  # It is a saved file, given with <.
        return decode(sys.stdin.buffer.read(MAX_BATCH_BYTES), "The input").split("\n")
    return io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace")  # A pipe is answered a line at a time.


def _as_json(steps: Sequence[Game]) -> str:
    return to_json(offline_view(steps[-1], len(steps)))


def _game_in_words(steps: Sequence[Game]) -> Iterator[str]:
    rules: Rules = steps[0].rules
    yield f"{rules.title}, rules {rules.version}"
    for game in steps[1:]:
        beat = game.beats[0].removeprefix("demo-")
        if beat == rules.move_beat:
            yield f"  {game.pieces.describe_played()}; bank {game.currency.write(game.pieces.bank)}"
        elif beat == rules.settle_beat:
            yield f"  {game.pieces.describe_settled()}"
        else:
            yield {"start": "  Demonstration play:", "stop": "  Stopped", "continue": "  Played on"}[beat]
    yield _status_line(steps[-1])
    if steps[-1].phase is not Phase.OVER:
        yield from (f"  {row.when:>8}  {row.effect}" for row in steps[-1].pieces.prospects())


def _status_line(game: Game) -> str:
    if game.outcome is not Outcome.PLAYING:
        return f"{game.outcome.capitalize()}: the contestant takes home {game.currency.write(game.winnings or 0)}."
    question = "Stop or continue?" if game.phase is Phase.OFFER else f"Waiting for a {game.rules.move_name}."
    return f"Bank {game.currency.write(game.pieces.bank)}. {question}"
