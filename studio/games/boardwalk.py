"""Advance to Boardwalk. Capital letters in comments are the lettered rules of the rule sheet."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Final, Literal, Self

from pydantic import field_validator

from studio.errors import Refused, quoted
from studio.games.interface import Choice, Loading, Pieces, Prospect, Result, Rules, Title, read_prize
from studio.userfiles import read_with
from studio.words import dollars, read_number

BOARDWALK: Final = "BOARDWALK"
FACES = range(1, 7)
MAX_SECTIONS = 26


def _read_section(typed: object) -> int | str:
    is_boardwalk = isinstance(typed, str) and typed.strip().upper() == BOARDWALK
    return BOARDWALK if is_boardwalk else read_prize(typed)


Section = Annotated[int | Literal["BOARDWALK"], read_with(_read_section)]


def check_street(street: tuple[Section, ...]) -> tuple[Section, ...]:
    if street.count(BOARDWALK) != 1:
        raise ValueError(f'it has {street.count(BOARDWALK)} "BOARDWALK" sections. Give it exactly one.')
    if len(street) > MAX_SECTIONS:
        raise ValueError(f"it has {len(street)} sections. Cut it to {MAX_SECTIONS} or fewer.")
    # A six from next door to Boardwalk ends five sections beyond it, in either direction.
    before = street.index(BOARDWALK)
    for side, count in (("before", before), ("after", len(street) - before - 1)):
        if (short := FACES[-1] - 1 - count) > 0:
            raise ValueError(f"a roll could run off the street. Add {short} more {side} BOARDWALK.")
    return street


def heading(position: int, boardwalk: int) -> int:
    """M: every roll moves towards Boardwalk. 1 is up the street and -1 is back down it."""
    return -1 if position > boardwalk else 1


class BoardwalkRules(Rules):
    move_name = "roll"
    move_beat = "land"
    settle_beat = "remove"

    title: Title = "Advance to Boardwalk"
    street: tuple[Section, ...]  # A, B
    revisit_pays: bool = True

    _check_street = field_validator("street")(check_street)

    @cached_property
    def boardwalk(self) -> int:
        return self.street.index(BOARDWALK) + 1

    @cached_property
    def amounts(self) -> dict[int, int]:
        """Each paying section's amount, in order of removal: highest first, then later first."""
        paying = [(amount, n) for n, amount in enumerate(self.street, 1) if isinstance(amount, int)]
        return {n: amount for amount, n in sorted(paying, reverse=True)}

    def set_out(self, loading: Loading) -> "Street":
        if loading:
            raise Refused(f"{self.title} hides nothing, so it takes no loading. Leave the loading out.")
        return Street(self)


@dataclass(frozen=True, slots=True)
class Street(Pieces):
    rules: BoardwalkRules
    bank: int = 0
    path: tuple[int, ...] = (0,)  # everywhere that the token has stood, from the start
    removed: tuple[int, ...] = ()

    @property
    def position(self) -> int:
        return self.path[-1]

    def target(self, face: int) -> int:
        """C, F, I: a roll moves that many sections, and removed ones still count."""
        return self.position + face * heading(self.position, self.rules.boardwalk)

    def read_move(self, typed: int | str) -> int:
        face = read_number(typed)
        if face is None or face not in FACES:
            raise Refused(f"{quoted(typed)} is not a face of the die. Give a roll from 1 to 6.")
        return face

    def play(self, move: int) -> tuple[Self, Result]:
        rules, section = self.rules, self.target(move)
        if section == rules.boardwalk:  # N: the top prize replaces the bank
            bank, result = rules.top_prize, Result.WON
        elif section in self.removed:  # E, H
            bank, result = 0, Result.LOST
        else:  # D, G
            pays = rules.amounts[section] if rules.revisit_pays or section not in self.path else 0
            bank, result = min(self.bank + pays, rules.top_prize), Result.SAFE
        return replace(self, bank=bank, path=(*self.path, section)), result

    def settle(self) -> Self:
        return replace(self, removed=(*self.removed, self._next_removal()))

    def _next_removal(self) -> int:
        """E, H, J: the highest unoccupied section. There always is one: the section just left."""
        return next(n for n in self.rules.amounts if n != self.position and n not in self.removed)

    def offer_due(self) -> bool:
        """K: some face of the next roll lands on a removed section."""
        return any(self.target(face) in self.removed for face in FACES)

    def public(self) -> dict[str, Any]:
        came_from = self.path[-2] if len(self.path) > 1 else None
        return {
            "street": list(self.rules.street),
            "position": self.position,
            "from": came_from or 0,
            "roll": None if came_from is None else abs(self.position - came_from),
            "removed": list(self.removed),
        }

    def choices(self) -> list[Choice]:
        return [Choice(face, str(face), True) for face in FACES]

    def prospects(self) -> list[Prospect]:
        rows = []
        for face in FACES:
            after, result = self.play(face)
            means = {
                Result.WON: f"wins {dollars(after.bank)}",
                Result.LOST: "loses everything",
            }.get(result, f"+{dollars(after.bank - self.bank)}")
            rows.append(Prospect(str(face), result, means))
        return rows

    def _name(self, section: int) -> str:
        if section == self.rules.boardwalk:
            return "Boardwalk"
        return ("removed " if section in self.removed else "") + dollars(self.rules.amounts[section])

    def describe_move(self, move: int) -> str:
        return f"roll {move}, land on {self._name(self.target(move))}"

    def describe_settle(self) -> str:
        return f"remove {self._name(self._next_removal())}"

    def describe_played(self) -> str:
        return f"Rolled {abs(self.position - self.path[-2])}, landed on {self._name(self.position)}"

    def describe_settled(self) -> str:
        return f"{dollars(self.rules.amounts[self.removed[-1]])} removed"
