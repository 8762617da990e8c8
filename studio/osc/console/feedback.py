"""All that is public, as flat addresses with one int or string each, for control surfaces that cannot read JSON.

Each such value is a *fact*. Facts go out below /studio/now/, and a cue can name any of them in braces.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from studio.games.game import Game, Phase
from studio.games.interface import Fact
from studio.games.picture import currency_in
from studio.games.registry import GAMES, move_names
from studio.games.rule_files import load_rules
from studio.show.booking import Booking
from studio.show.card_view import name_card_fields, recap_fields
from studio.show.cards import CARD_COMMANDS, CARD_KINDS, Recap, Winner
from studio.show.commands import Command, LoadNextGame, Start
from studio.show.for_operator.confirmations import what_to_confirm
from studio.show.for_operator.prompts import READ_SECONDS
from studio.show.game_history import GameHistory
from studio.show.public_view import ShowIdentity
from studio.show.rule_files import RuleFiles
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState

Facts = dict[str, int | str]

_AMOUNTS: Final = ("bank", "bank_before", "winnings", "top_prize")
_COMMANDS = (
    "next",
    "standby",
    "start",
    "stop",
    "continue",
    "take",
    "reject",
    "demo",
    "hold",
    "resume",
    "clear",
    "show",
    *CARD_COMMANDS,
)
_EXAMPLE_MOVE = 4
_NOBODY_KNOWN = "Somebody new"

# No move's result can change these, so they stay up to date while one waits for its reveal. Any other fact waits.
_NEVER_HELD_BACK = re.compile(
    r"revealed|bank/shown.*|hold|visible|locked|unsaved|waiting|host_text|mute|level|lineup|audition"
    r"|card|card/.*|name_card/.*|can/(hold|resume|clear|show|card/off)"
)
_SAME_FOR_THE_WHOLE_GAME = re.compile(
    r"v|show|epoch|mode|began|reveal_ms|game|title|top_prize.*|currency/.*|contestant|hometown|photo|episode"
)


def facts_of(snapshot: Snapshot, revealed: bool = True) -> Facts:
    """Gives every fact of a snapshot. `revealed` says whether the board has shown this beat's result yet."""
    view = snapshot.view
    facts: Facts = {"began": "", "standby": 0, "waiting": 0, "ended": 0}  # The view has these only at times.
    for key, value in {**view, "currency": currency_in(view).as_fields()}.items():
        facts.update(_flatten(key, value))
    # A recap may be in another currency than the game under it, whose amounts these are.
    picture = snapshot.state.picture if "recap" in view else view
    write = currency_in(picture).write
    for name in _AMOUNTS:
        amount = view[name]
        facts[f"{name}/text"] = "" if amount is None else write(amount)
    bank_shown = view["bank"] if revealed else view["bank_before"]
    facts |= {"revealed": int(revealed), "bank/shown": bank_shown, "bank/shown/text": write(bank_shown)}
    facts |= {f"card/{kind}": int(view["card"] == kind) for kind in CARD_KINDS}
    facts["unsaved"] = snapshot.unsaved
    if view["game"]:
        facts.update(GAMES[view["game"]].feedback(picture))
    facts.update(_operator_facts(snapshot))
    facts.update(_confirmation_facts(snapshot))
    return facts


def facts_before_reveal(snapshot: Snapshot, before: Snapshot | None) -> Facts:
    """Gives the facts while a move waits for its reveal: the game as it was `before`, and nothing to take.

    The `seq` is the old one too, so a `take-at` that names it is refused. A console that has just started has no
    `before`. It then gives only which game this is, and a `seq` of 0.
    """
    facts = facts_of(snapshot, revealed=False)
    old = facts_of(before) if before else _only(_SAME_FOR_THE_WHOLE_GAME, facts) | {"seq": 0}
    kept = {name: value for name, value in old.items() if not _NEVER_HELD_BACK.fullmatch(name)}
    nothing_to_do: Facts = {name: 0 for name in facts if name.startswith("can/")}
    nothing_to_do |= {"take/text": "", "take/stakes": "", "prompt": "Wait for the reveal."}
    return kept | nothing_to_do | _only(_NEVER_HELD_BACK, facts)


def example_facts() -> Facts:
    """Gives every fact that there is, with its value one move into each game."""
    return _example_facts(tuple(GAMES))


def pattern_of(name: str) -> str:
    """Gives a fact's name with N for each number, as the docs write it."""
    return re.sub(r"/\d+", "/N", name)


@functools.cache
def _example_facts(games: tuple[str, ...]) -> Facts:
    facts: Facts = {}
    for name in games:
        rules = load_rules(name)
        game = Game.start(rules, rules.placeholder_loading)
        game = game.play(min(_EXAMPLE_MOVE, len(game.pieces.choices())))
        if game.phase is Phase.REVEAL:
            game = game.settle()
        booking = Booking(game=name, contestant="Alex Example")
        history = GameHistory.begin(1, booking, rules, None, 1).with_beat(2, "", game)
        facts |= facts_of(Snapshot(ShowIdentity("example"), ShowState(history=history), RuleFiles(Path(), {})))
    recap = Recap("101", (Winner(booking.contestant, rules.top_prize),))
    for key, value in (name_card_fields(booking) | recap_fields(recap)).items():
        facts.update(_flatten(key, value))
    return facts


def _only(names: re.Pattern[str], facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if names.fullmatch(name)}


def _flatten(key: str, value: object) -> Iterator[Fact]:
    """Yields a value of the view as flat facts.

    A list's items count from 1. True becomes 1, and None becomes an empty string.
    """
    if isinstance(value, list):
        yield f"{key}/count", len(value)
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten(f"{key}/{name}", inner)
    elif isinstance(value, int):
        yield key, int(value)
    else:
        yield key, "" if value is None else str(value)


def _operator_facts(snapshot: Snapshot) -> Iterator[Fact]:
    prompts = snapshot.prompts
    booking = snapshot.state.booking_on_air
    locked = snapshot.state.carried_over.locked
    yield "take/text", prompts.take
    yield "take/stakes", prompts.stakes
    yield "take/read_ms", round(READ_SECONDS * 1000)
    yield "take/throws", len(snapshot.state.throws_that_take_deals_with)
    yield "throws/waiting", len(snapshot.state.waiting_throws)
    yield "standby/contestant", snapshot.standing_by.contestant if snapshot.standing_by else ""
    yield "prompt", prompts.prompt
    yield "locked", int(locked)
    yield "episode", booking.episode if booking else ""
    yield "hometown", booking.hometown if booking else ""

    available = frozenset() if locked else prompts.available_commands
    for command in _COMMANDS:
        yield f"can/{command}", int(command in available)
    available_moves = {choice.move for choice in prompts.choices if choice.available}
    for name, highest in move_names().items():
        yield f"can/{name}", int(name in available)
        for move in range(1, highest + 1):
            yield f"can/{name}/{move}", int(name in available and move in available_moves)


def _confirmation_facts(snapshot: Snapshot) -> Iterator[Fact]:
    """Yields whether each command would take two presses at the console. The words for that are not public."""
    any_game = next(iter(GAMES))
    next_line = snapshot.next_to_play
    commands: dict[str, Command | None] = {
        "next": Start(next_line.game, booking=next_line) if next_line else None,
        "standby": LoadNextGame(),
        "start": Start(any_game),
        "start/named": Start(any_game, booking=Booking(game=any_game, contestant=_NOBODY_KNOWN)),
        **{name: CARD_COMMANDS[name] for name in ("card/slate", "card/recap")},
    }
    for name, command in commands.items():
        yield f"confirm/{name}", int(bool(command and what_to_confirm(command, snapshot)))
