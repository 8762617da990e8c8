"""All that is public as flat addresses with one int or string each, for surfaces that cannot read JSON."""

import functools
import re
from collections.abc import Iterator

from studio.common.text import dollars
from studio.games.boardwalk import BOARDWALK, heading
from studio.games.chest import MAX_CHESTS, is_safe
from studio.games.game import Game
from studio.games.interface import DIE_FACES
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules
from studio.show.booking import Booking
from studio.show.game_history import GameHistory
from studio.show.prompts import COMMANDS
from studio.show.public_view import ShowIdentity, View, public_view
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState

Facts = dict[str, int | str]
Fact = tuple[str, int | str]

_MONEY = ("bank", "bank_before", "winnings", "top_prize")


def facts_of(snapshot: Snapshot, revealed: bool = True) -> Facts:
    """Keys are addresses below /studio/now/. Lists count from 1, and null is an empty string."""
    view = snapshot.view
    facts = dict(fact for key, value in view.items() for fact in _flatten(key, value))
    shown = view["bank"] if revealed else view["bank_before"]
    facts |= {f"{key}/text": _money(view[key]) for key in _MONEY}
    facts |= {"revealed": int(revealed), "bank/shown": shown, "bank/shown/text": _money(shown)}
    facts.setdefault("unsaved", 0)
    return facts | dict(_sections(view)) | dict(_chests(view)) | dict(_prompts(snapshot))


@functools.cache
def example_facts() -> Facts:
    """Every fact, from a move into each of the shipped games."""
    facts: Facts = {}
    for name in GAMES:
        rules, booking = load_rules(name), Booking(game=name, contestant="Alex Example")
        game = Game.start(rules, rules.placeholder_loading).play(4).settle()
        state = ShowState(history=GameHistory.begin(1, booking, rules, None, 1).then(2, "", game))
        facts |= facts_of(Snapshot(public_view(state, ShowIdentity("example")), state))
    return facts


def pattern_of(name: str) -> str:
    return re.sub(r"/\d+", "/N", name)


def _money(amount: int | None) -> str:
    return "" if amount is None else dollars(amount)


def _flatten(key: str, value: object) -> Iterator[Fact]:
    if isinstance(value, list):
        yield f"{key}/count", len(value)
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten(f"{key}/{name}", inner)
    else:
        yield key, int(value) if isinstance(value, int) else "" if value is None else str(value)


def _sections(view: View) -> Iterator[Fact]:
    for number, amount in enumerate(street := view.get("street", []), 1):
        face = (number - view["position"]) * heading(view["position"], street.index(BOARDWALK) + 1)
        yield f"street/{number}/text", amount if amount == BOARDWALK else dollars(amount)
        yield f"street/{number}/removed", int(number in view["removed"])
        yield f"street/{number}/token", int(number == view["position"])
        yield f"street/{number}/face", face if face in DIE_FACES and view["phase"] != "over" else 0


def _chests(view: View) -> Iterator[Fact]:
    for number, chest in enumerate(view.get("chests", ()), 1):
        yield f"chests/{number}/text", _money(chest["value"])
        yield f"chests/{number}/opened", int(number in view["opened"])
        yield f"chests/{number}/pending", int(number == view["pending"])
    for number, amount in enumerate(view.get("board", ()), 1):
        yield f"board/{number}/text", dollars(amount)
        yield f"board/{number}/safe", int(is_safe(amount, view["bank"], view["ties_continue"]))


def _prompts(snapshot: Snapshot) -> Iterator[Fact]:
    prompts, history, locked = snapshot.prompts, snapshot.state.history, snapshot.state.carried_over.locked
    commands = frozenset() if locked else prompts.available_commands
    yield from (("take/text", prompts.take), ("prompt", prompts.prompt), ("locked", int(locked)))
    yield from (
        ("episode", history.booking.episode if history else ""),
        ("hometown", history.booking.hometown if history else ""),
    )
    yield from ((f"can/{name}", int(name in commands)) for name in COMMANDS)
    closed = {choice.move for choice in prompts.choices if choice.available and "pick" in commands}
    yield from ((f"can/pick/{number}", int(number in closed)) for number in range(1, MAX_CHESTS + 1))
