"""What both Boardwalk layouts share: the state, the token's journey, the sections and the die."""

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

DIE_LANDS = 0.3  # as shares of the time to the reveal
TOKEN_LEAVES = 0.42
TURN_SECONDS = 0.6


class Tile(NamedTuple):
    amount: int
    group: int | None  # which gives its band a colour. Boardwalk is in none.


class StreetState(BoardState):
    street: tuple[Section, ...]
    position: int
    came_from: int | None = Field(None, alias="from")
    roll: int | None = Field(None, ge=0, le=6)
    removed: tuple[int, ...] = Field((), max_length=100)

    _check_street = field_validator("street")(check_street)

    @model_validator(mode="after")
    def _on_the_street(self) -> Self:
        if not all(0 <= n <= len(self.street) for n in (self.position, self.came_from or 0, *self.removed)):
            raise ValueError("a section is off the street")
        return self

    @cached_property
    def boardwalk(self) -> int:
        return self.street.index(BOARDWALK) + 1

    @cached_property
    def tiles(self) -> dict[int, Tile]:
        return {
            number: Tile(self.top_prize or 0, None)
            if isinstance(amount, str)
            else Tile(amount, (number - 1 - (number > self.boardwalk)) // 3)
            for number, amount in enumerate(self.street, 1)
        }

    @cached_property
    def origin(self) -> int:
        """Where the token stood as this beat began."""
        return self.came_from or 0 if self.moved else self.position

    def ahead_of(self, position: int) -> list[int]:
        """The sections that faces 1 to 6 would reach."""
        way = heading(position, self.boardwalk)
        return [position + face * way for face in DIE_FACES]

    def shutters(self, latest: float) -> dict[int, float]:
        """How far each removed section has shut."""
        return dict.fromkeys(self.removed, 1.0) | dict.fromkeys(self.removed[-1:], latest)

    @cached_property
    def ruled_over(self) -> bool:
        return self.phase == "over" and self.event == "ruling"

    @cached_property
    def turned(self) -> bool:
        """This roll passed Boardwalk, so the next goes the other way."""
        ways = {heading(position, self.boardwalk) for position in (self.origin, self.position)}
        return self.phase == "reveal" and len(ways) == 2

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
    """How many sections the token has gone. It lands at the reveal, however far that is."""
    state = moment.state
    distance = abs(state.position - state.origin)
    if moment.since_reveal >= 0:
        return distance
    return distance * ramp(moment.time / state.reveal, TOKEN_LEAVES, 1 - TOKEN_LEAVES)


def shutting(canvas: Canvas, moment: Moment[StreetState]) -> float:
    return ramp(moment.time, 0, canvas.theme.design.timings.remove) if moment.state.settled else 1.0


def draw_section(canvas: Canvas, tile: Tile, box: Box, shut: float) -> None:
    _, _, width, height = box
    if tile.group is None:
        canvas.composite(_boardwalk_tile, width, height, tile.amount)
        return
    if shut < 0.5:
        canvas.composite(_paying_tile, width, height, *tile)
    if shut:
        down = ease_in(ramp(shut, 0, 0.4))
        canvas.at(0, (down - 1) * height / 2, scale_y=down).art("shutter", width, height)
        stamp = ramp(shut, 0.45, 0.25)
        cross = canvas.at(0, round(-height * 0.16), mix(2.2, 1, ease_in(stamp)), stamp)
        cross.art("cross", round(height * 0.33) * 2)
        canvas.at(opacity=arc(shut)).art("halo", width, height, "fatal")


def _figure_size(width: int, height: int) -> int:
    return max(48, min(62, round(height * 0.34), round(width * 0.255)))


def _paying_tile(canvas: Canvas, width: int, height: int, amount: int, group: int) -> None:
    bands, band = canvas.theme.design.street.bands, round(height * 0.08) * 2
    canvas.art("tile", width, height)
    canvas.at(0, (band - height) // 2 + 4).art("band", width - 8, band, bands[group % len(bands)])
    canvas.at(0, round(-height * 0.11)).amount(amount, "tile", _figure_size(width, height), width - 22)


def _boardwalk_tile(canvas: Canvas, width: int, height: int, prize: int) -> None:
    canvas.art("tile-boardwalk", width, height)
    canvas.at(0, round(-height * 0.31)).text(canvas.theme.caption("boardwalk"), "boardwalk", 38, width - 24)
    canvas.at(0, round(-height * 0.05)).amount(prize, "tile", _figure_size(width, height), width - 26)


def draw_face(canvas: Canvas, box: Box, face: int, shown: float) -> None:
    """The roll that would reach this tile."""
    size = round(box.height * 0.16) * 2
    canvas.at(0, box.height // 2 - size // 2 - 10, overshoot(shown), shown).art(f"die-{face}", size)


def draw_landing(canvas: Canvas, moment: Moment[StreetState], box: Box) -> None:
    """The light around the tile where the token stands."""
    state = moment.state
    lit = ease_out(ramp(moment.since_reveal, 0, 0.15)) if state.moved else 1.0
    canvas.at(opacity=lit).art("halo", box.width, box.height, "fatal" if state.event == "lose" else "gold")
    if state.moved and state.event != "lose":
        draw_sparks(canvas, ramp(moment.since_reveal, 0, 0.7), box.width * 0.9, box.height * 0.9)


def draw_token(canvas: Canvas, moment: Moment[StreetState], height: int, hop: float) -> None:
    """The token with its feet on the canvas's centre. `hop` runs from 0 to 1 through each hop."""
    state = moment.state
    squash = 0.16 * shake(ramp(moment.since_reveal, 0, 0.45), 1.5) if state.moved else 0.0
    fallen = ease_in(ramp(moment.since_reveal, 0.2, 0.4)) if state.event == "lose" else 0.0
    rise = arc(hop) * height * 0.5 + height // 2 * (1 - squash) - fallen * height * 0.12
    token = canvas.at(0, -rise, 1 + 0.18 * arc(hop), scale_x=1 + squash, scale_y=1 - squash)
    token.art("token", round(height * 0.4) * 2, height, rotation=78 * fallen)


def draw_thrown_die(canvas: Canvas, moment: Moment[StreetState], size: int) -> None:
    """The die tumbles in and bounces to rest on the canvas's centre."""
    state = moment.state
    thrown = ramp(moment.time, 0, state.reveal * DIE_LANDS) if state.moved else 1.0
    tumbles_left = int((1 - ease_out(thrown)) * 7 + 0.8)
    face = ((state.roll or 1) - 1 + tumbles_left * 5) % 6 + 1
    bounce = abs(shake(thrown, 1.25))
    die = canvas.at(-size * 1.2 * (1 - ease_out(thrown)), -size * 0.45 * bounce, opacity=ramp(thrown, 0, 0.15))
    die.art(f"die-{face}", size, rotation=-400 * (1 - ease_out(thrown)))


def street_prompt(canvas: Canvas, state: StreetState) -> Prompt | None:
    theme = canvas.theme
    wait = theme.design.timings.remove if state.settled else 0.0
    if state.phase == "offer":
        return Prompt(theme.caption("stop_or_roll"), "lit", wait)
    if state.phase == "input":
        return Prompt(theme.caption("roll"), since=wait)
    if state.turned:
        return Prompt(theme.caption("turn_back"), since=state.reveal)
    return ending_prompt(canvas, state)
