"""Community Chest. Capital letters in comments are the lettered rules of the rule sheet."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Annotated, NotRequired, Self

from pydantic import Field, ValidationInfo, field_validator
from typing_extensions import TypedDict

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import read_with
from studio.common.resources import CONFIG
from studio.common.text import listed, one_line, read_number
from studio.games.interface import (
    MAX_CHOICES,
    Amount,
    Briefing,
    Choice,
    Fact,
    Loading,
    OpenedValues,
    Pieces,
    PieceState,
    PositionField,
    Prospect,
    Result,
    Rules,
    Shuffle,
    Title,
    TypedPosition,
    currency_so_far,
    state_of_ending,
)
from studio.games.picture import Picture, currency_in, own_fields

MIN_CHESTS = 2
MAX_CHESTS = MAX_CHOICES
MAX_LABEL = 8

# What may separate "C=7000" from "A=4000": a semicolon, a comma that is not within an amount, or a space.
_BETWEEN_PAIRS = re.compile(r";|,(?=[^,;]*=)|(?<=\d)\s+(?=[^\s=]+\s*=)")

Label = Annotated[str, read_with(lambda typed: one_line(str(typed), "It", MAX_LABEL))]


class OneChest(TypedDict):
    label: str
    value: int | None  # None until it has been opened


class ChestFields(TypedDict):
    """This game's own fields of the public view."""

    board: list[int]  # the amounts still in play, lowest first
    board_before: list[int]  # the same, before the last raise
    chests: list[OneChest]
    opened: list[int]
    multiplier: int
    ties_continue: bool
    jump_at: NotRequired[int]  # A pick-up of a game that an earlier release recorded lacks it.


def is_safe(amount: int, held: int, ties_continue: bool) -> bool:
    """Says whether a chest's amount is safe. J, K: it must match or beat the amount given up for it."""
    return amount > held or (amount == held and ties_continue)


class ChestRules(Rules):
    default_file = CONFIG / "rules" / "chest.toml"
    move_name = "pick"
    move_beat = "open"
    settle_beat = "raise"
    max_choices = MAX_CHESTS
    has_loading = True

    title: Title = Field("Community Chest", title="Title")
    values: tuple[Amount, ...] = Field(title="Opening values, one for each chest")
    jump_at: Amount = Field(title="Jumps to the top prize at")
    ties_continue: bool = Field(True, title="An equal value plays on", json_schema_extra={"shortcut": "p"})
    labels: tuple[Label, ...] = Field((), title="Labels, if not A, B, C")

    @field_validator("values")
    @classmethod
    def _check_values(cls, values: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if not MIN_CHESTS <= len(values) <= MAX_CHESTS:
            raise ValueError(f"it lists {len(values)} chests. List from {MIN_CHESTS} to {MAX_CHESTS}.")
        for value in values:
            if values.count(value) > 1:  # A
                raise ValueError(f"{currency_so_far(info).write(value)} is there twice. Give each chest its own value.")
        return values

    @field_validator("labels")
    @classmethod
    def _check_labels(cls, labels: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        chests = len(info.data.get("values", labels))
        if labels and len(labels) != chests:
            raise ValueError(f"there are {len(labels)} labels for {chests} chests. Give one for each.")
        taken = {"", "stop", "continue", "demo"}
        for number, label in enumerate(labels, 1):
            if label.casefold() in taken or read_number(label) not in (None, number):
                raise ValueError(f"{quoted(label)} could be mistaken for another move. Rename that chest.")
            taken.add(label.casefold())
        return labels

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.labels or tuple(ascii_uppercase[: len(self.values)])

    def worth(self, opening_value: int, pick: int) -> int:
        """Gives what a chest is worth at a pick.

        E, J, L: it is n times the opening value at pick n. M, N: or it is the top prize, once it jumps.
        """
        amount = opening_value * pick
        return self.top_prize if amount >= min(self.jump_at, self.top_prize) else amount

    def amounts_by_move(self, value: int) -> tuple[int, ...]:
        return tuple(self.worth(value, pick) for pick in range(1, len(self.values) + 1))

    def draw_loading(self, shuffle: Shuffle, opened: OpenedValues | None = None) -> Loading:
        opened = opened or {}
        closed = [value for value in self.values if value not in opened.values()]
        shuffle(closed)
        return tuple(opened.get(number) or closed.pop(0) for number in range(1, len(self.values) + 1))

    def opening_position(self, loading: Loading) -> "Chests":
        if sorted(loading) != sorted(self.values):
            listed = ",".join(map(str, self.values))
            raise Refused(f"A loading needs each opening value exactly once. Rearrange these: {listed}")
        return Chests(self, loading)

    def briefing(self) -> Briefing:
        write = self.currency.write
        amounts = listed((write(self.worth(value, 1)) for value in sorted(self.values)), most=MAX_CHESTS)
        top_prize, jump = write(self.top_prize), write(min(self.jump_at, self.top_prize))
        safe, losing = ("at least as much as", "less than") if self.ties_continue else ("more than", "no more than")
        return Briefing(
            play=[
                f"There are {len(self.values)} closed chests. At the start they hold {amounts}, in a secret order.",
                "Pick a chest. It is opened, and its amount is your bank. No chest can be picked twice.",
                "The closed chests then grow: to twice their starting amounts for your second pick, three times for "
                f"a third, and so on. Any that reaches {jump} or more holds {top_prize} from then on.",
                f"To pick again, you give up your bank. If the new chest holds {safe} you gave up, its amount is your "
                "new bank. Amounts are never added together.",
            ],
            prizes=[
                f"Open a chest that holds {top_prize}, and you win it. That is the most that you can win.",
                f"Open one that holds {losing} you gave up, and the game is over: you leave with nothing.",
                "If you safely open the last chest, you keep its amount.",
            ],
            offer="After each safe pick, the host will offer you the choice to stop.",
        )

    @classmethod
    def feedback(cls, picture: Picture) -> Iterator[Fact]:
        own, currency = own_fields(ChestFields, picture), currency_in(picture)
        for number, chest in enumerate(own["chests"], 1):
            yield f"chests/{number}/text", "" if chest["value"] is None else currency.write(chest["value"])
            yield f"chests/{number}/opened", int(number in own["opened"])
            yield f"chests/{number}/pending", int(number == picture["pending"])
        for number, amount in enumerate(own["board"], 1):
            yield f"board/{number}/text", currency.write(amount)
            yield f"board/{number}/safe", int(is_safe(amount, picture["bank"], own["ties_continue"]))

    @property
    def piece_count(self) -> int:
        return len(self.values)

    @classmethod
    def piece_states(cls, picture: Picture, progress: float) -> dict[int, PieceState]:
        own = own_fields(ChestFields, picture)
        opened = own["opened"]
        states: dict[int, PieceState] = dict.fromkeys(range(1, len(own["chests"]) + 1), "in_play")
        if isinstance(picture["pending"], int) and picture["pending"] in states:
            states[picture["pending"]] = "picked"
        states |= dict.fromkeys(opened, "opened")
        if opened:
            beat = (picture["beat"] or "").removeprefix("demo-")
            is_a_pick = beat in (cls.move_beat, "win", "lose") or (beat == "stop" and not own["board"])
            states[opened[-1]] = "picked" if is_a_pick and progress < 1 else state_of_ending(picture) or "opened"
        return states


@dataclass(frozen=True, slots=True)
class Chests(Pieces):
    rules: ChestRules
    loading: Loading = field(repr=False)  # kept out of logs and tracebacks
    bank: int = 0
    opened: tuple[int, ...] = ()
    multiplier: int = 1

    def label(self, move: int) -> str:
        return self.rules.names[move - 1]

    def opened_values(self) -> OpenedValues:
        return {number: self.loading[number - 1] for number in self.opened}

    def with_value_behind(self, move: int, value: int) -> Self:
        if value not in self.loading or value in self.opened_values().values():
            raise Refused(f"No closed chest began at {self.write(value)}. Give an opening value that is still in play.")
        swap = {value: self.loading[move - 1], self.loading[move - 1]: value}
        return replace(self, loading=tuple(swap.get(held, held) for held in self.loading))

    def position_fields(self) -> list[PositionField]:
        pairs = (f"{self.label(chest)}={value}" for chest, value in self.opened_values().items())
        hint = "each with its opening value, such as C=7000; A=4000"
        return [PositionField("opened", "Opened chests in order", "; ".join(pairs), hint)]

    def set_to(self, typed: TypedPosition) -> "Chests":
        """Plays the typed picks from the start, so that only a position that could really arise is accepted."""
        chests = Chests(self.rules, self.loading)
        for pair in filter(str.strip, _BETWEEN_PAIRS.split(typed["opened"])):
            name, equals, amount = pair.rpartition("=")
            if not equals:
                raise Refused(f"{quoted(pair.strip())} names no value. Write it as C=7000.")
            move = chests.read_move(name)
            chests, result = chests.with_value_behind(move, self.rules.currency.read(amount)).play(move)
            if result is not Result.SAFE:
                raise Refused(f"{quoted(pair.strip())} would have ended the game. Leave it out, or award an amount.")
            chests = chests.settle()
        return chests

    def read_move(self, typed: int | str) -> int:
        """Reads a pick. C: the contestant names a chest, by its number or its label."""
        names = self.rules.names
        number = read_number(typed)
        if number is None:
            wanted = str(typed).strip().casefold()
            number = next((number for number, name in enumerate(names, 1) if name.casefold() == wanted), 0)
        if not 1 <= number <= len(names):
            raise Refused(f"There is no chest {quoted(typed)}. Pick 1 to {len(names)}, or one of {', '.join(names)}.")
        if number in self.opened:  # H
            raise Refused(f"Chest {names[number - 1]} is already open. Pick one that is still closed.")
        return number

    def play(self, move: int) -> tuple[Self, Result]:
        amount = self.rules.worth(self.loading[move - 1], self.multiplier)  # D, I
        result = self._result_of(amount)
        bank = 0 if result is Result.LOST else amount
        return replace(self, bank=bank, opened=(*self.opened, move)), result

    def chances(self) -> list[tuple[Result, int]]:
        results = ((self._result_of(amount), amount) for amount in self.amounts(self.multiplier))
        return [(result, 0 if result is Result.LOST else amount) for result, amount in results]

    def after_chance(self, index: int) -> Self:
        """Gives the position after finding the closed value at `index`.

        It opens the first closed chest, since any chest is as likely to hold one closed value as another.
        """
        move = next(number for number in range(1, len(self.loading) + 1) if number not in self.opened)
        return self.with_value_behind(move, self._closed_values()[index]).play(move)[0]

    def memo_key(self) -> Hashable:
        return self.bank, self.multiplier, *self._closed_values()

    def _closed_values(self) -> list[int]:
        return sorted([value for number, value in enumerate(self.loading, 1) if number not in self.opened])

    def _result_of(self, amount: int) -> Result:
        if amount == self.rules.top_prize:  # O
            return Result.WON
        if not is_safe(amount, self.bank, self.rules.ties_continue):
            return Result.LOST
        return Result.LAST if len(self.opened) + 1 == len(self.loading) else Result.SAFE

    def settle(self) -> Self:
        return replace(self, multiplier=self.multiplier + 1)

    def offer_due(self) -> bool:
        """Says whether the contestant may stop. F: an offer follows every safe pick."""
        return bool(self.opened)

    def amounts(self, pick: int) -> list[int]:
        """Lists the unopened amounts at a pick. B: they are sorted, so they tell nothing of which chest holds what."""
        return [self.rules.worth(value, pick) for value in self._closed_values()]

    def _revealed(self) -> dict[int, int]:
        """Gives what each opened chest was worth when it was picked, by its number."""
        return {number: self.rules.worth(self.loading[number - 1], pick) for pick, number in enumerate(self.opened, 1)}

    def public_fields(self) -> ChestFields:
        revealed = self._revealed()
        return {
            "board": self.amounts(self.multiplier),
            "board_before": self.amounts(max(1, self.multiplier - 1)),
            "chests": [
                {"label": name, "value": revealed.get(number)} for number, name in enumerate(self.rules.names, 1)
            ],
            "opened": list(self.opened),
            "multiplier": self.multiplier,
            "ties_continue": self.rules.ties_continue,
            "jump_at": self.rules.jump_at,
        }

    def choices(self) -> list[Choice]:
        return [Choice(number, name, number not in self.opened) for number, name in enumerate(self.rules.names, 1)]

    def prospects(self) -> list[Prospect]:
        unopened = self.amounts(self.multiplier)
        rows = []
        for result in (Result.WON, Result.SAFE, Result.LAST, Result.LOST):
            amounts = [amount for amount in unopened if self._result_of(amount) is result]
            if not amounts:
                continue
            span = " to ".join(self.write(amount) for amount in sorted({amounts[0], amounts[-1]}))
            effects = {Result.WON: f"wins {span}", Result.LAST: f"keeps {span}", Result.LOST: "loses everything"}
            rows.append(Prospect(f"{len(amounts)} of {len(unopened)}", result, effects.get(result, span)))
        return rows

    def describe_move(self, move: int) -> str:
        return f"open chest {self.rules.names[move - 1]}"

    def describe_settle(self) -> str:
        return f"raise the board to ×{self.multiplier + 1}"

    def describe_played(self) -> str:
        number = self.opened[-1]
        return f"Opened chest {self.rules.names[number - 1]}: {self.write(self._revealed()[number])}"

    def describe_settled(self) -> str:
        return f"Board raised to ×{self.multiplier}"
