"""What Community Chest's layouts share: its state and sounds, a chest, the multiplier and the prompt.

When a chest is opened, it rattles until the reveal and its lid then flies up. A second later it is put back among the
others, and its amount leaves the ladder.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from studio.games.chest import MAX_CHESTS, is_safe
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ease_in, ease_out, mix, overshoot, ramp, shake
from ui.graphics.scenes.shared.parts import Prompt, draw_sparks, ending_prompt
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Line, Moment, Money, TimedSound
from ui.graphics.theme.model import Timings

# Together, these two must not exceed `RESULT_SECONDS`.
_PUT_BACK_DELAY_SECONDS = 1.0  # after the reveal
_PUT_BACK_SECONDS = 0.45

_RATTLE_SECONDS = 1.1  # the length of the sound
_VALUE_STYLES = {"gold": "money", "fatal": "money_lost", "spent": "spent"}  # for each tone of an opened chest


@dataclass(frozen=True)
class Chest:
    label: Line
    value: Money | None = None  # None until it has been opened


class ChestState(BoardState):
    """Chests are numbered from 1. `board` is the public view's name for the amounts still in play, lowest first."""

    board: tuple[Money, ...] = Field(max_length=MAX_CHESTS)
    board_before: tuple[Money, ...] | None = None
    chests: tuple[Chest, ...] = Field(min_length=1, max_length=MAX_CHESTS)
    opened: tuple[int, ...] = ()
    multiplier: int = Field(1, ge=1, le=99)
    ties_continue: bool = True

    @model_validator(mode="after")
    def _check_chests_match_amounts(self) -> Self:
        with_values = [number for number, chest in enumerate(self.chests, 1) if chest.value is not None]
        if sorted(self.opened) != with_values or len(self.board) + len(with_values) != len(self.chests):
            raise ValueError("the chests and the board disagree")
        return self

    @cached_property
    def moved(self) -> bool:
        """Opening the last chest ends the game with a "stop" beat, which has a result to hold back like any move."""
        if not self.opened:
            return False
        return super().moved or (self.event == "stop" and not self.board)

    @cached_property
    def opened_values(self) -> list[int]:
        """What the opened chests held, in the order that they were opened."""
        return [self.chests[number - 1].value or 0 for number in self.opened]

    @cached_property
    def pending_chest(self) -> int | None:
        """The chest that has been picked, and is waiting for the TAKE that opens it."""
        if isinstance(self.pending, int) and 1 <= self.pending <= len(self.chests) and self.pending not in self.opened:
            return self.pending
        return None

    def amounts_before_raise(self) -> tuple[int, ...]:
        if self.board_before is not None and len(self.board_before) == len(self.board):
            return self.board_before
        # A sender other than our console need not give them, so work them out from the multiplier.
        old_multiplier = max(1, self.multiplier - 1)
        return tuple(
            amount if amount == self.top_prize else amount // self.multiplier * old_multiplier for amount in self.board
        )

    def kind_of(self, amount: int, held: int) -> str:
        """What finding `amount` would mean: "top", "safe" or "fatal". It is "plain" while nothing is held."""
        if amount == self.top_prize:
            return "top"
        if not held:
            return "plain"
        return "safe" if is_safe(amount, held, self.ties_continue) else "fatal"

    def move_sounds(self) -> list[TimedSound]:
        if self.reveal < _RATTLE_SECONDS:
            return [(self.reveal, "open")]
        return [(self.reveal - _RATTLE_SECONDS, "rattle"), (self.reveal, "open")]

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        sounds = [(0.0, "raise")]
        jumped_to_top_prize = self.board.count(self.top_prize) > self.amounts_before_raise().count(self.top_prize)
        if jumped_to_top_prize:
            sounds.append((timings.climb * 0.75, "jump"))
        return sounds

    def settling_seconds(self, timings: Timings) -> float:
        return timings.climb


def put_back_progress(moment: Moment[ChestState]) -> float:
    return ease(ramp(moment.since_reveal, _PUT_BACK_DELAY_SECONDS, _PUT_BACK_SECONDS))


def spotlight_progress(canvas: Canvas, moment: Moment[ChestState]) -> float:
    """How far the pending chest has lit up."""
    return ease_out(ramp(moment.pending_time, 0, canvas.theme.design.timings.spotlight))


def draw_chest(canvas: Canvas, chest: Chest, size: int, openness: float, tone: str = "gold") -> None:
    """A chest with its hinge on the canvas's centre. `openness` runs from 0 to 1.

    `tone` is "gold" for a safe pick, "fatal" for a losing one, or "spent" for an earlier one.
    """
    if openness == 0:  # the value and the tone are left out, so that a shut chest cannot give them away
        canvas.composite(_draw_chest_parts, chest.label, None, size, 0, "")
    elif openness == 1:
        canvas.composite(_draw_chest_parts, chest.label, chest.value, size, 1, tone)
    else:  # it differs in every frame, so a composite would never be reused
        _draw_chest_parts(canvas, chest.label, chest.value, size, openness, tone)


def _draw_chest_parts(canvas: Canvas, label: str, value: int | None, size: int, openness: float, tone: str) -> None:
    # The shut lid flattens towards the hinge, and then the open lid grows up from it.
    shut_lid_gone = ramp(openness, 0, 0.3)
    open_lid_height = overshoot(ramp(openness, 0.3, 0.7))
    canvas.at(scale_y=open_lid_height).composite(_draw_open_lid, size, tone == "gold")
    canvas.art("chest-body", size)
    canvas.at(scale_y=1 - ease_in(shut_lid_gone)).art("chest-lid", size)

    badge = canvas.at(0, round(size * 0.02), opacity=1 - shut_lid_gone)
    if len(label) < 3:
        badge.art("medal", round(size * 0.22) * 2)
        badge.text(label, "label", max(36, round(size * 0.25)), round(size * 0.27))
    else:
        badge.art("tag", round(size * 0.42) * 2, round(size * 0.15) * 2, "navy")
        badge.text(label, "label", max(36, round(size * 0.2)), round(size * 0.76))

    if openness and value is not None:
        plate = canvas.at(0, round(size * 0.195), opacity=ramp(openness, 0, 0.2))
        width = round(size * 0.47) * 2
        plate.art("tag", width, max(54, round(size * 0.14) * 2), "fatal_dark" if tone == "fatal" else "night")
        plate.amount(value, _VALUE_STYLES[tone], max(48, round(size * 0.22)), width - 18)


def _draw_open_lid(canvas: Canvas, size: int, with_gold: bool) -> None:
    canvas.art("chest-lid-open", size)
    if with_gold:
        canvas.art("chest-gold", size)


def draw_opening(canvas: Canvas, moment: Moment[ChestState], size: int) -> None:
    """The chosen chest rattles harder and harder, and its lid flies up at the reveal."""
    state = moment.state
    since_reveal = moment.since_reveal
    tone = "fatal" if state.event == "lose" and since_reveal > 0 else "gold"
    if tone == "gold":
        rays_shown = ease_out(ramp(since_reveal, 0, 0.25))
        rays_faded = ramp(since_reveal, _PUT_BACK_DELAY_SECONDS - 0.3, 0.3)
        canvas.at(opacity=rays_shown * (1 - rays_faded)).art("rays", size // 8 * 14)
    rattle_x = 0
    if since_reveal < 0:
        tension = ramp(moment.time / state.reveal, 0.35, 0.65)
        rattle_x = round(shake(1 - tension, 7) * size * 0.02)  # a shake that is played backwards grows
    draw_chest(canvas.at(rattle_x), state.chests[state.opened[-1] - 1], size, ramp(since_reveal, 0, 0.4), tone)
    if tone == "gold":
        draw_sparks(canvas, ramp(since_reveal, 0.05, 0.9), size * 0.95, size * 0.7)


def chest_prompt(canvas: Canvas, moment: Moment[ChestState]) -> Prompt | None:
    state = moment.state
    theme = canvas.theme
    after_settling = state.settling_seconds(theme.design.timings) if state.settled else 0.0
    if state.phase == "offer":
        return Prompt(theme.caption("keep_or_trade"), "lit", appears_at=after_settling)
    is_opening = state.moved and moment.since_reveal < 0
    chosen = state.opened[-1] if is_opening else state.pending_chest
    if chosen:
        # This prompt is already up when the TAKE comes, so it must not appear again with the new beat.
        return Prompt(theme.caption("chosen", label=state.chests[chosen - 1].label), appears_at=-AT_REST)
    if state.phase == "input":
        return Prompt(theme.caption("pick"), appears_at=after_settling)
    if state.phase == "reveal" and state.opened:
        return Prompt(theme.caption(_safe_pick_caption(state.opened_values)), "safe", appears_at=state.reveal)
    return ending_prompt(canvas, state)


def _safe_pick_caption(opened_values: list[int]) -> str:
    if len(opened_values) == 1:
        return "first"
    return "tie" if opened_values[-1] == opened_values[-2] else "traded_up"


def draw_multiplier(canvas: Canvas, moment: Moment[ChestState], size: int) -> None:
    state = moment.state
    shown = ramp(moment.time, 0, canvas.theme.design.timings.prompt) if state.settled else 1.0
    canvas.cached(_draw_multiplier_medal, state.multiplier, shown, size)


def _draw_multiplier_medal(canvas: Canvas, multiplier: int, shown: float, size: int) -> None:
    medal = canvas.at(scale=mix(1.7, 1, overshoot(shown)), opacity=ease_out(shown))
    medal.art("medal", size)
    words = canvas.theme.caption("multiplier", multiplier=multiplier)
    medal.text(words, "label", round(size * 0.44), round(size * 0.64))
