"""Three Doors, a game that exists only to prove that the engine knows no game.

Two doors hide money and one hides nothing. Finding both amounts wins the top prize, and finding nothing loses.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from studio.common.errors import Refused
from studio.games.interface import Choice, Pieces, PositionField, Prospect, Result, Rules, Title
from ui.graphics.scenes.registry import Scene
from ui.graphics.scenes.shared.state import BoardState

DOORS = (1, 2, 3)
VALUES = (0, 300, 500)


class DoorsRules(Rules):
    default_file = Path(__file__).with_name("doors.toml")
    move_name = "knock"
    move_beat = "swing"
    settle_beat = "bolt"
    max_choices = len(DOORS)
    has_loading = True

    game: Literal["doors"]
    title: Title = "Three Doors"

    def opening_position(self, loading):
        return Doors(self, loading)

    def draw_loading(self, shuffle, opened=None):
        opened = opened or {}
        hidden = [value for value in VALUES if value not in opened.values()]
        shuffle(hidden)
        return tuple(opened[door] if door in opened else hidden.pop(0) for door in DOORS)


@dataclass(frozen=True)
class Doors(Pieces):
    rules: DoorsRules
    loading: tuple[int, ...]
    opened: tuple[int, ...] = ()
    bank: int = 0

    def choices(self):
        return [Choice(door, str(door), door not in self.opened) for door in DOORS]

    def read_move(self, typed):
        if str(typed) not in map(str, self._closed()):
            raise Refused("That is not a closed door.")
        return int(typed)

    def play(self, move):
        value = self.loading[move - 1]
        opened = (*self.opened, move)
        if value == 0:
            return replace(self, opened=opened, bank=0), Result.LOST
        if self.opened:
            return replace(self, opened=opened, bank=self.rules.top_prize), Result.WON
        return replace(self, opened=opened, bank=value), Result.SAFE

    def settle(self):
        return self

    def offer_due(self):
        return bool(self.opened)

    def public_fields(self):
        return {"doors": [self.opened_values().get(door) for door in DOORS]}

    def opened_values(self):
        return {door: self.loading[door - 1] for door in self.opened}

    def with_value_behind(self, move, value):
        return replace(self, loading=self.rules.draw_loading(list.sort, {**self.opened_values(), move: value}))

    def position_fields(self):
        return [PositionField("purse", "In the purse", self.write(self.bank))]

    def set_to(self, typed):
        return self.with_bank(self.rules.currency.read(typed["purse"]))

    def chances(self):
        return [(result, pieces.bank) for pieces, result in self._ways()]

    def after_chance(self, index):
        return self._ways()[index][0]

    def memo_key(self):
        return len(self.opened), self.bank

    def prospects(self):
        return [Prospect(f"1 of {len(self._closed())}", Result.LOST, "loses everything")]

    def describe_move(self, move):
        return f"knock on door {move}"

    def describe_settle(self):
        return "bolt the door"

    def describe_played(self):
        return f"Door {self.opened[-1]} swung open"

    def describe_settled(self):
        return "Bolted"

    def _closed(self):
        return [door for door in DOORS if door not in self.opened]

    def _ways(self):
        door = self._closed()[0]
        hidden = [value for value in VALUES if value not in self.opened_values().values()]
        return [self.with_value_behind(door, value).play(door) for value in hidden]


class DoorsState(BoardState):
    doors: tuple[int | None, ...]

    def move_sounds(self):
        return [(0.0, "hop")]


SCENE = Scene(DoorsState, {})
