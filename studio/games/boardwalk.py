"""Advance to Boardwalk. Capital letters in comments are the lettered rules of the rule sheet."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Final, Literal, Self

from pydantic import Field, field_validator
from typing_extensions import TypedDict

from studio.common.errors import Refused, quoted
from studio.common.money import Currency
from studio.common.resources import CONFIG
from studio.common.text import read_number
from studio.games.hops import hop_lands
from studio.games.interface import (
    DIE_FACES,
    DIE_MOVE,
    MAX_SECTIONS,
    Briefing,
    Choice,
    Fact,
    KeyToPosition,
    Loading,
    Pieces,
    PieceState,
    PositionField,
    Prospect,
    Result,
    Rules,
    Title,
    TypedPosition,
    read_in_currency,
    read_prize,
    state_of_ending,
)
from studio.games.picture import Picture, currency_in, own_fields

BOARDWALK: Final = "BOARDWALK"


def _read_section(typed: object, currency: Currency) -> int | str:
    is_boardwalk = isinstance(typed, str) and typed.strip().upper() == BOARDWALK
    return BOARDWALK if is_boardwalk else read_prize(typed, currency)


Section = Annotated[int | Literal["BOARDWALK"], read_in_currency(_read_section)]

StreetFields = TypedDict(
    "StreetFields",
    {
        "street": list[int | Literal["BOARDWALK"]],
        "position": int,
        "from": int,
        "roll": int | None,
        "removed": list[int],
    },
)
"""This game's own fields of the public view."""


def check_street(street: tuple[Section, ...]) -> tuple[Section, ...]:
    if street.count(BOARDWALK) != 1:
        raise ValueError(f'it has {street.count(BOARDWALK)} "BOARDWALK" sections. Give it exactly one.')
    if len(street) > MAX_SECTIONS:
        raise ValueError(f"it has {len(street)} sections. Cut it to {MAX_SECTIONS} or fewer.")
    # A six from next door to Boardwalk ends five sections beyond it, in either direction.
    before = street.index(BOARDWALK)
    for side, count in (("before", before), ("after", len(street) - before - 1)):
        missing = max(DIE_FACES) - 1 - count
        if missing > 0:
            raise ValueError(f"a roll could run off the street. Add {missing} more {side} BOARDWALK.")
    return street


def heading(position: int, boardwalk: int) -> int:
    """Gives the way that a roll moves: 1 is up the street, and -1 is back down it. M: always towards Boardwalk."""
    return -1 if position > boardwalk else 1


class BoardwalkRules(Rules):
    default_file = CONFIG / "rules" / "boardwalk.toml"
    move_name = DIE_MOVE
    move_beat = "land"
    settle_beat = "remove"
    max_choices = len(DIE_FACES)

    title: Title = Field("Advance to Boardwalk", title="Title")
    street: tuple[Section, ...] = Field(title="The street, from the start")  # A, B
    revisit_pays: bool = Field(True, title="A second landing pays again", json_schema_extra={"shortcut": "p"})

    _check_street = field_validator("street")(check_street)

    @cached_property
    def boardwalk(self) -> int:
        """Gives the number of the Boardwalk section. Sections count from 1, and the start is 0."""
        return self.street.index(BOARDWALK) + 1

    @cached_property
    def amounts(self) -> dict[int, int]:
        """Gives each paying section's amount, in order of removal: highest first, then later first."""
        paying = [(amount, section) for section, amount in enumerate(self.street, 1) if isinstance(amount, int)]
        return {section: amount for amount, section in sorted(paying, reverse=True)}

    def opening_position(self, loading: Loading) -> "Street":
        if loading:
            raise Refused(f"{self.title} hides nothing, so it takes no loading. Leave the loading out.")
        return Street(self)

    def briefing(self) -> Briefing:
        write = self.currency.write
        street = ", ".join("Boardwalk" if section == BOARDWALK else write(section) for section in self.street)
        again = "pays you again" if self.revisit_pays else "is safe, but pays nothing more"
        return Briefing(
            play=[
                f"You start just before a street of {len(self.street)} sections. In order, they are: {street}.",
                "Roll the die, and move that many sections towards Boardwalk. If you go past it, your next roll brings "
                "you back towards it.",
                "The amount that you land on goes into your bank. "
                f"A section that you have landed on before {again}, unless it has been removed.",
                "After each safe roll, the highest amount left on the street is removed, but never the one that you "
                "are standing on. A removed section still counts as a step.",
            ],
            prizes=[
                f"Land exactly on Boardwalk, and you win {write(self.top_prize)} in place of your bank. "
                "That is the most that you can win.",
                "Land on a removed section, and the game is over: you lose your whole bank, and leave with nothing.",
            ],
            offer="When your next roll could land on a removed section, the host will offer you the choice to stop.",
        )

    @classmethod
    def feedback(cls, picture: Picture) -> Iterator[Fact]:
        own = own_fields(StreetFields, picture)
        street, currency = own["street"], currency_in(picture)
        direction = heading(own["position"], street.index(BOARDWALK) + 1)
        for number, amount in enumerate(street, 1):
            face = (number - own["position"]) * direction
            reachable = face in DIE_FACES and picture["phase"] != "over"
            yield f"street/{number}/text", amount if amount == BOARDWALK else currency.write(amount)
            yield f"street/{number}/removed", int(number in own["removed"])
            yield f"street/{number}/token", int(number == own["position"])
            yield f"street/{number}/face", face if reachable else 0

    @property
    def piece_count(self) -> int:
        return len(self.street)

    @classmethod
    def piece_states(cls, picture: Picture, progress: float) -> dict[int, PieceState]:
        own = own_fields(StreetFields, picture)
        street, position = own["street"], own["position"]
        states: dict[int, PieceState] = dict.fromkeys(range(1, len(street) + 1), "in_play")
        boardwalk = street.index(BOARDWALK) + 1
        if picture["phase"] in ("input", "offer"):
            states |= {position + face * heading(position, boardwalk): "reachable" for face in DIE_FACES}
        states |= dict.fromkeys(own["removed"], "removed")
        is_a_roll = (picture["beat"] or "").removeprefix("demo-") in (cls.move_beat, "win", "lose")
        if is_a_roll and progress < 1:
            hops = abs(position - own["from"])
            landed = sum(hop_lands(hop, hops) <= progress for hop in range(1, hops + 1))
            states[own["from"] + landed * heading(own["from"], boardwalk)] = "token"
        else:
            states[position] = state_of_ending(picture) or "token"
        states.pop(0, None)  # The start has no fixture.
        return states


@dataclass(frozen=True, slots=True)
class Street(Pieces):
    rules: BoardwalkRules
    bank: int = 0
    position: int = 0
    came_from: int = 0
    removed: tuple[int, ...] = ()
    paid: frozenset[int] = frozenset()

    def position_fields(self) -> list[PositionField]:
        fields = [
            PositionField("position", "Token on section", str(self.position)),
            PositionField("bank", "Bank", self.write(self.bank)),
            PositionField("removed", "Removed sections", ", ".join(map(str, self.removed))),
        ]
        if not self.rules.revisit_pays:
            fields.append(PositionField("paid", "Sections that have paid", ", ".join(map(str, sorted(self.paid)))))
        return fields

    def position_key(self) -> list[KeyToPosition]:
        names = {section: self.write(amount) for section, amount in self.rules.amounts.items()}
        key = []
        for section, name in sorted((names | {self.rules.boardwalk: "Boardwalk"}).items()):
            if section in self.removed:
                key.append(KeyToPosition(section, name, "removed"))
            else:
                key.append(KeyToPosition(section, name, "occupied" if section == self.position else "plain"))
        return key

    def set_to(self, typed: TypedPosition) -> Self:
        rules = self.rules
        position = read_number(typed["position"])
        bank = rules.currency.read(typed["bank"])
        if position is None or (position and position not in rules.amounts):
            cure = f"Give 0 for the start, or {self._paying_sections()}"
            raise Refused(f"The token cannot stand on {quoted(typed['position'])}. {cure}")
        removed = self._read_sections(typed["removed"])
        if position in removed:
            raise Refused(f"The token cannot stand on section {position}, which is removed. Change one of them.")
        if not 0 <= bank <= rules.top_prize:
            cure = f"Give from {self.write(0)} to {self.write(rules.top_prize)}."
            raise Refused(f"{self.write(bank)} is not a possible bank. {cure}")
        if not position and (bank or removed):
            raise Refused("At the start nothing is banked or removed. Move the token, or empty those.")
        paid = frozenset((*self._read_sections(typed.get("paid", "")), position)) - {0}
        return replace(self, bank=bank, position=position, came_from=position, removed=removed, paid=paid)

    def _paying_sections(self) -> str:
        return f"a section from 1 to {len(self.rules.street)} other than Boardwalk, {self.rules.boardwalk}."

    def _read_sections(self, typed: str) -> tuple[int, ...]:
        sections: list[int] = []
        for word in re.findall(r"[^,;\s]+", typed):
            section = read_number(word) or 0
            if section not in self.rules.amounts:
                raise Refused(f"{quoted(word)} is not a section that pays. Give {self._paying_sections()}")
            if section in sections:
                raise Refused(f"Section {section} is listed twice. List it once.")
            sections.append(section)
        return tuple(sections)

    def target(self, face: int) -> int:
        """Gives the section that a face lands on.

        C, F, I: it moves that many sections, and removed ones still count.
        """
        return self.position + face * heading(self.position, self.rules.boardwalk)

    def read_move(self, typed: int | str) -> int:
        face = read_number(typed)
        if face is None or face not in DIE_FACES:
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
        return [self._landing_on(self.target(face)) for face in DIE_FACES]

    def after_chance(self, index: int) -> Self:
        return self.play(DIE_FACES[index])[0]

    def memo_key(self) -> Hashable:
        removed = frozenset(self.removed)
        will_not_pay = frozenset() if self.rules.revisit_pays else self.paid - removed
        return self.position, self.bank, removed, will_not_pay

    def play(self, move: int) -> tuple[Self, Result]:
        section = self.target(move)
        result, bank = self._landing_on(section)
        return replace(self, bank=bank, position=section, came_from=self.position, paid=self.paid | {section}), result

    def settle(self) -> Self:
        return replace(self, removed=(*self.removed, self._next_removal()))

    def _next_removal(self) -> int:
        """Chooses the section to remove. E, H, J: it is the highest unoccupied one.

        There always is one: the section just left.
        """
        return next(section for section in self.rules.amounts if section not in (self.position, *self.removed))

    def offer_due(self) -> bool:
        """Says whether the contestant may stop.

        K: they may if some face of the next roll lands on a removed section.
        """
        return any(self.target(face) in self.removed for face in DIE_FACES)

    def public_fields(self) -> StreetFields:
        return {
            "street": list(self.rules.street),
            "position": self.position,
            "from": self.came_from,
            "roll": abs(self.position - self.came_from) or None,
            "removed": list(self.removed),
        }

    def choices(self) -> list[Choice]:
        return [Choice(face, str(face), True) for face in DIE_FACES]

    def prospects(self) -> list[Prospect]:
        rows = []
        for face, (result, bank) in zip(DIE_FACES, self.chances(), strict=True):
            if result is Result.WON:
                effect = f"wins {self.write(bank)}"
            elif result is Result.LOST:
                effect = "loses everything"
            else:
                effect = f"+{self.write(bank - self.bank)}"
            rows.append(Prospect(str(face), result, effect))
        return rows

    def _section_name(self, section: int) -> str:
        if section == self.rules.boardwalk:
            return "Boardwalk"
        amount = self.write(self.rules.amounts[section])
        return f"removed {amount}" if section in self.removed else amount

    def describe_move(self, move: int) -> str:
        return f"roll {move}, land on {self._section_name(self.target(move))}"

    def describe_settle(self) -> str:
        return f"remove {self._section_name(self._next_removal())}"

    def describe_played(self) -> str:
        return f"Rolled {abs(self.position - self.came_from)}, landed on {self._section_name(self.position)}"

    def describe_settled(self) -> str:
        return f"{self.write(self.rules.amounts[self.removed[-1]])} removed"
