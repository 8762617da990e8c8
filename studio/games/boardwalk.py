"""Advance to Boardwalk. Capital letters in comments are the lettered rules of the rule sheet."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, field_validator

from studio.common.errors import Refused, quoted
from studio.common.text import dollars, read_amount, read_number
from studio.common.user_files import read_with
from studio.games.interface import Choice, Layout, Loading, Pieces, Prospect, Result, Rules, Title, read_prize

BOARDWALK: Final = "BOARDWALK"
FACES = range(1, 7)
MAX_SECTIONS = 26

_TOKEN, _BANK, _REMOVED, _PAID = "Token on section", "Bank", "Removed sections", "Sections that have paid"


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

    title: Title = Field("Advance to Boardwalk", title="Title")
    street: tuple[Section, ...] = Field(title="The street, from the start")  # A, B
    revisit_pays: bool = Field(True, title="A second landing &pays again")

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
    position: int = 0
    came_from: int = 0
    removed: tuple[int, ...] = ()
    paid: frozenset[int] = frozenset()

    def layout(self) -> Layout:
        layout = {_TOKEN: str(self.position), _BANK: dollars(self.bank), _REMOVED: ", ".join(map(str, self.removed))}
        return layout if self.rules.revisit_pays else layout | {_PAID: ", ".join(map(str, sorted(self.paid)))}

    def laid_out(self, layout: Layout) -> Self:
        rules, layout = self.rules, {**self.layout(), **layout}
        position, bank = read_number(layout[_TOKEN]), read_amount(layout[_BANK])
        if position is None or (position and position not in rules.amounts):
            raise Refused(
                f"The token cannot stand on {quoted(layout[_TOKEN])}. Give 0 for the start, or {self._range()}"
            )
        removed = self._read_sections(layout[_REMOVED])
        if position in removed:
            raise Refused(f"The token cannot stand on section {position}, which is removed. Change one of them.")
        if not 0 <= bank <= rules.top_prize:
            raise Refused(f"{dollars(bank)} is not a possible bank. Give from $0 to {dollars(rules.top_prize)}.")
        if not position and (bank or removed):
            raise Refused("At the start nothing is banked or removed. Move the token, or empty those.")
        paid = frozenset((*self._read_sections(layout.get(_PAID, "")), position)) - {0}
        return replace(self, bank=bank, position=position, came_from=position, removed=removed, paid=paid)

    def _range(self) -> str:
        return f"a section from 1 to {len(self.rules.street)} other than Boardwalk, {self.rules.boardwalk}."

    def _read_sections(self, typed: str) -> tuple[int, ...]:
        sections: list[int] = []
        for word in re.findall(r"[^,;\s]+", typed):
            if (section := read_number(word) or 0) not in self.rules.amounts:
                raise Refused(f"{quoted(word)} is not a section that pays. Give {self._range()}")
            if section in sections:
                raise Refused(f"Section {section} is listed twice. List it once.")
            sections.append(section)
        return tuple(sections)

    def target(self, face: int) -> int:
        """C, F, I: a roll moves that many sections, and removed ones still count."""
        return self.position + face * heading(self.position, self.rules.boardwalk)

    def read_move(self, typed: int | str) -> int:
        face = read_number(typed)
        if face is None or face not in FACES:
            raise Refused(f"{quoted(typed)} is not a face of the die. Give a roll from 1 to 6.")
        return face

    def _landing_on(self, section: int) -> tuple[Result, int]:
        rules = self.rules
        if section == rules.boardwalk:  # N: the top prize replaces the bank
            return Result.WON, rules.top_prize
        if section in self.removed:  # E, H
            return Result.LOST, 0
        pays = rules.amounts[section] if rules.revisit_pays or section not in self.paid else 0  # D, G
        return Result.SAFE, min(self.bank + pays, rules.top_prize)

    def chances(self) -> list[tuple[Result, int]]:
        return [self._landing_on(self.target(face)) for face in FACES]

    def by_chance(self, index: int) -> Self:
        return self.play(FACES[index])[0]

    def memo_key(self) -> Hashable:
        removed = frozenset(self.removed)
        return self.position, self.bank, removed, self.rules.revisit_pays or self.paid - removed

    def play(self, move: int) -> tuple[Self, Result]:
        result, bank = self._landing_on(section := self.target(move))
        return replace(self, bank=bank, position=section, came_from=self.position, paid=self.paid | {section}), result

    def settle(self) -> Self:
        return replace(self, removed=(*self.removed, self._next_removal()))

    def _next_removal(self) -> int:
        """E, H, J: the highest unoccupied section. There always is one: the section just left."""
        return next(n for n in self.rules.amounts if n != self.position and n not in self.removed)

    def offer_due(self) -> bool:
        """K: some face of the next roll lands on a removed section."""
        return any(self.target(face) in self.removed for face in FACES)

    def public(self) -> dict[str, Any]:
        return {
            "street": list(self.rules.street),
            "position": self.position,
            "from": self.came_from,
            "roll": abs(self.position - self.came_from) or None,
            "removed": list(self.removed),
        }

    def choices(self) -> list[Choice]:
        return [Choice(face, str(face), True) for face in FACES]

    def prospects(self) -> list[Prospect]:
        rows = []
        for face, (result, bank) in zip(FACES, self.chances(), strict=True):
            means = {
                Result.WON: f"wins {dollars(bank)}",
                Result.LOST: "loses everything",
            }.get(result, f"+{dollars(bank - self.bank)}")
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
        return f"Rolled {abs(self.position - self.came_from)}, landed on {self._name(self.position)}"

    def describe_settled(self) -> str:
        return f"{dollars(self.rules.amounts[self.removed[-1]])} removed"
