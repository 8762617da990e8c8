"""What Boardwalk's layouts share: its state and sounds, the sections, the token, the die and the prompt.

A roll fills the time between the beat and the reveal. The die is thrown and lands. The token then hops one section at a
time, at whatever speed makes it land exactly at the reveal.
"""

from functools import cached_property
from typing import NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from studio.games.boardwalk import BOARDWALK, Section, check_street, heading
from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_in, ease_out, mix, overshoot, ramp, shake
from ui.graphics.scenes.shared.parts import Prompt, draw_sparks, ending_prompt
from ui.graphics.scenes.shared.state import BoardState, Moment, TimedSound
from ui.graphics.theme.model import Timings

# These are shares of the time from the beat to the reveal.
DIE_LANDS = 0.3
TOKEN_LEAVES = 0.42

_SECTIONS_PER_COLOUR = 3


class Tile(NamedTuple):
    """What a section shows."""

    amount: int
    colour_group: int | None  # chooses the colour of its band. None for Boardwalk, which has no band.


class StreetState(BoardState):
    """Sections are numbered from 1. Position 0 is the start."""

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
    def origin(self) -> int:
        """Where the token stood as this beat began."""
        return (self.came_from or 0) if self.moved else self.position

    def ahead_of(self, position: int) -> list[int]:
        """The sections that faces 1 to 6 would reach. From Boardwalk there is no roll, so these begin with it."""
        if position == self.boardwalk:  # A street may have only five sections beyond it.
            position -= 1
        direction = heading(position, self.boardwalk)
        return [position + face * direction for face in DIE_FACES]

    def shutters(self, latest_progress: float) -> dict[int, float]:
        """How far the shutter of each removed section has closed. Only the latest one can still be moving."""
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

    def move_sounds(self) -> list[TimedSound]:
        sounds = [(0.0, "roll")]
        hops = abs(self.position - self.origin)
        for hop in range(1, hops):  # the last hop lands at the reveal, where the result has its own sound
            share_of_delay = TOKEN_LEAVES + (1 - TOKEN_LEAVES) * hop / hops
            sounds.append((share_of_delay * self.reveal, "hop"))
        return sounds

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        return [(0.0, "remove")]

    def settling_seconds(self, timings: Timings) -> float:
        return timings.remove


def hops_made(moment: Moment[StreetState]) -> float:
    """How many sections the token has travelled so far. The fraction is its progress through the present hop."""
    state = moment.state
    distance = abs(state.position - state.origin)
    if moment.since_reveal >= 0:
        return distance
    return distance * ramp(moment.time / state.reveal, TOKEN_LEAVES, 1 - TOKEN_LEAVES)


def removal_progress(canvas: Canvas, moment: Moment[StreetState]) -> float:
    """How far the shutter has closed on the section that was removed last."""
    return ramp(moment.time, 0, canvas.theme.design.timings.remove) if moment.state.settled else 1.0


def draw_section(canvas: Canvas, tile: Tile, box: Box, removal: float) -> None:
    """As `removal` goes from 0 to 1, a shutter comes down over the tile and a cross lands on it."""
    _, _, width, height = box
    if tile.colour_group is None:
        canvas.composite(_draw_boardwalk_tile, width, height, tile.amount)
        return
    if removal < 0.5:  # after that, the shutter hides it
        canvas.composite(_draw_paying_tile, width, height, tile.amount, tile.colour_group)
    if removal:
        lowered = ease_in(ramp(removal, 0, 0.4))
        canvas.at(0, (lowered - 1) * height / 2, scale_y=lowered).art("shutter", width, height)
        crossed = ramp(removal, 0.45, 0.25)
        cross = canvas.at(0, round(-height * 0.16), scale=mix(2.2, 1, ease_in(crossed)), opacity=crossed)
        cross.art("cross", round(height * 0.33) * 2)
        canvas.at(opacity=arc(removal)).art("halo", width, height, "fatal")


def _amount_size(tile_width: int, tile_height: int) -> int:
    return max(48, min(62, round(tile_height * 0.34), round(tile_width * 0.255)))


def _draw_paying_tile(canvas: Canvas, width: int, height: int, amount: int, colour_group: int) -> None:
    colours = canvas.theme.design.street.bands
    band_height = round(height * 0.08) * 2
    canvas.art("tile", width, height)
    band = canvas.at(0, (band_height - height) // 2 + 4)
    band.art("band", width - 8, band_height, colours[colour_group % len(colours)])
    canvas.at(0, round(-height * 0.11)).amount(amount, "tile", _amount_size(width, height), width - 22)


def _draw_boardwalk_tile(canvas: Canvas, width: int, height: int, prize: int) -> None:
    canvas.art("tile-boardwalk", width, height)
    canvas.at(0, round(-height * 0.31)).text(canvas.theme.caption("boardwalk"), "boardwalk", 38, width - 24)
    canvas.at(0, round(-height * 0.05)).amount(prize, "tile", _amount_size(width, height), width - 16)


def draw_die_hint(canvas: Canvas, box: Box, face: int, shown: float) -> None:
    """A small die at the foot of a tile, which shows the roll that would reach it."""
    size = round(box.height * 0.16) * 2
    canvas.at(0, box.height // 2 - size // 2 - 10, overshoot(shown), shown).art(f"die-{face}", size)


def draw_landing(canvas: Canvas, moment: Moment[StreetState], box: Box) -> None:
    """The light around the tile where the token stands."""
    state = moment.state
    lit = ease_out(ramp(moment.since_reveal, 0, 0.15)) if state.moved else 1.0
    canvas.at(opacity=lit).art("halo", box.width, box.height, "fatal" if state.event == "lose" else "gold")
    if state.moved and state.event != "lose":
        draw_sparks(canvas, ramp(moment.since_reveal, 0, 0.7), box.width * 0.9, box.height * 0.9)


def draw_token(canvas: Canvas, moment: Moment[StreetState], height: int, hop_progress: float) -> None:
    """The token, with its base on the canvas's centre. It wobbles when it lands, and topples over on a loss."""
    state = moment.state
    squash = 0.16 * shake(ramp(moment.since_reveal, 0, 0.45), 1.5) if state.moved else 0.0
    toppled = ease_in(ramp(moment.since_reveal, 0.2, 0.4)) if state.event == "lose" else 0.0
    jump = arc(hop_progress)
    centre_above_base = jump * height * 0.5 + height // 2 * (1 - squash) - toppled * height * 0.12
    token = canvas.at(0, -centre_above_base, scale=1 + 0.18 * jump, scale_x=1 + squash, scale_y=1 - squash)
    token.art("token", round(height * 0.4) * 2, height, rotation=78 * toppled)


def draw_thrown_die(canvas: Canvas, moment: Moment[StreetState], size: int) -> None:
    """The die tumbles in and bounces to rest on the canvas's centre."""
    state = moment.state
    thrown = ramp(moment.time, 0, state.reveal * DIE_LANDS) if state.moved else 1.0
    still_to_go = 1 - ease_out(thrown)
    # Each tumble shows the next face up, counting round from 6 to 1, and the last one shows the roll.
    tumbles_left = int(still_to_go * 7 + 0.8)
    face = ((state.roll or 1) - 1 - tumbles_left) % 6 + 1
    bounce = abs(shake(thrown, 1.25))
    die = canvas.at(-size * 1.2 * still_to_go, -size * 0.45 * bounce, opacity=ramp(thrown, 0, 0.15))
    die.art(f"die-{face}", size, rotation=-400 * still_to_go)


def street_prompt(canvas: Canvas, state: StreetState) -> Prompt | None:
    theme = canvas.theme
    after_settling = state.settling_seconds(theme.design.timings) if state.settled else 0.0
    if state.phase == "offer":
        return Prompt(theme.caption("stop_or_roll"), "lit", appears_at=after_settling)
    if state.phase == "input":
        return Prompt(theme.caption("roll"), appears_at=after_settling)
    if state.passed_boardwalk:
        return Prompt(theme.caption("turn_back"), appears_at=state.reveal)
    return ending_prompt(canvas, state)
