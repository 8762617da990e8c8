"""Advance to Boardwalk as a board reads it: its state, its sounds, and how far a roll has got."""

from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from studio.games.boardwalk import BOARDWALK, Section, check_street, heading
from studio.games.hops import LAST_HOP, TOKEN_LEAVES, hop_lands
from studio.games.interface import DIE_FACES
from ui.graphics.engine.motion import ramp
from ui.graphics.scenes.boardwalk.tumble import throw_sounds
from ui.graphics.scenes.shared.state import BoardState, Moment, Odds, TimedSound
from ui.graphics.theme.model import Timings

# The steps of a removal, as shares of its time.
FLOORS_GO_DARK = (0.08, 0.18, 0.28, 0.38)  # from the top floor down
SIGN_STUTTERS = 0.4
SIGN_DIES = 0.52
CROSS_LANDS = 0.64

_SECTIONS_PER_COLOUR = 3


class Tile(NamedTuple):
    """What a section shows."""

    amount: int
    colour_group: int | None  # chooses the colour of its band. None for Boardwalk, which has no band.


class StreetState(BoardState):
    """The board's state in Advance to Boardwalk. Sections are numbered from 1, and position 0 is the start."""

    move_caption: ClassVar[str] = "roll"
    offer_caption: ClassVar[str] = "stop_or_roll"
    play_on_caption: ClassVar[str] = "or_roll"

    street: tuple[Section, ...]
    position: int
    came_from: int | None = Field(None, alias="from")
    roll: int | None = Field(None, ge=0, le=6)
    removed: tuple[int, ...] = Field((), max_length=100)

    _check_street = field_validator("street")(check_street)

    @model_validator(mode="after")
    def _check_sections_are_on_the_street(self) -> Self:
        sections = (self.position, self.came_from or 0, *self.removed)
        if not all(0 <= section <= len(self.street) for section in sections):
            raise ValueError("a section is off the street")
        return self

    @cached_property
    def boardwalk(self) -> int:
        """The number of the Boardwalk section."""
        return self.street.index(BOARDWALK) + 1

    @cached_property
    def tiles(self) -> dict[int, Tile]:
        tiles = {}
        paying_sections = 0
        for number, amount in enumerate(self.street, 1):
            if isinstance(amount, str):  # BOARDWALK
                tiles[number] = Tile(self.top_prize or 0, None)
            else:
                tiles[number] = Tile(amount, paying_sections // _SECTIONS_PER_COLOUR)
                paying_sections += 1
        return tiles

    @cached_property
    def most_digits(self) -> int:
        """The number of digits in the largest amount that a section pays."""
        return len(str(max(amount for amount in self.street if isinstance(amount, int))))

    @cached_property
    def origin(self) -> int:
        """Where the token stood as this beat began."""
        return (self.came_from or 0) if self.moved else self.position

    def ahead_of(self, position: int) -> list[int]:
        """Lists the sections that faces 1 to 6 would reach. From Boardwalk there is no roll, so these begin with it."""
        if position == self.boardwalk:  # A street may have only five sections beyond it.
            position -= 1
        direction = heading(position, self.boardwalk)
        return [position + face * direction for face in DIE_FACES]

    def kind_of(self, section: int) -> str:
        """Says what landing on a section would mean: "top", "safe" or "fatal"."""
        if section == self.boardwalk:
            return "top"
        return "fatal" if section in self.removed else "safe"

    def odds(self) -> Odds:
        kinds = [self.kind_of(section) for section in self.ahead_of(self.position)]
        return Odds(kinds.count("top"), kinds.count("safe"), kinds.count("fatal"))

    def shutters(self, latest_progress: float) -> dict[int, float]:
        """Gives how far each removed section has shut down. Only the latest one can still be doing so."""
        shutters = dict.fromkeys(self.removed, 1.0)
        if self.removed:
            shutters[self.removed[-1]] = latest_progress
        return shutters

    @cached_property
    def ended_by_ruling(self) -> bool:
        return self.phase == "over" and self.event == "ruling"

    @cached_property
    def passed_boardwalk(self) -> bool:
        """Whether this roll went past Boardwalk, so that the next one goes the other way."""
        return self.phase == "reveal" and heading(self.origin, self.boardwalk) != heading(self.position, self.boardwalk)

    def like_the_next_move(self) -> BoardState | None:
        if not self.awaits_contestant:
            return None
        roll = self.pending if self.pending in DIE_FACES else 1
        return self._after_a_move(roll=roll, came_from=self.position)

    def move_sounds(self) -> list[TimedSound]:
        sounds = throw_sounds(self.reveal)
        hops = abs(self.position - self.origin)
        for hop in range(1, hops):  # the last hop lands at the reveal, where the result has its own sound
            sounds.append((hop_lands(hop, hops) * self.reveal, "hop"))
        return sounds

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        floors = [(share, "remove-light") for share in FLOORS_GO_DARK]
        blows = [(0.0, "remove"), *floors, (SIGN_STUTTERS, "remove-sign"), (CROSS_LANDS, "remove-stamp")]
        return [(share * timings.remove, name) for share, name in blows]

    def settling_seconds(self, timings: Timings) -> float:
        return timings.remove


def hops_made(moment: Moment[StreetState]) -> float:
    """Gives how many sections the token has travelled so far. The fraction is its progress through the present hop."""
    state = moment.state
    hops = abs(state.position - state.origin)
    if moment.since_reveal >= 0 or not hops:
        return hops
    quick_hops = ramp(moment.time / state.reveal, TOKEN_LEAVES, 1 - TOKEN_LEAVES) * (hops - 1 + LAST_HOP)
    return quick_hops if quick_hops <= hops - 1 else hops - 1 + (quick_hops - hops + 1) / LAST_HOP


def removal_progress(moment: Moment[StreetState], timings: Timings) -> float:
    """Gives how far the section that was removed last has shut down."""
    return ramp(moment.time, 0, timings.remove) if moment.state.settled else 1.0
