"""What both Community Chest layouts share: the state, a chest and the prompt."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from studio.games.chest import MAX_CHESTS, is_safe
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ease_in, ease_out, mix, overshoot, ramp, shake
from ui.graphics.scenes.shared.parts import Prompt, draw_sparks, ending_prompt
from ui.graphics.scenes.shared.state import BoardState, Line, Moment, Money, TimedSound
from ui.graphics.theme.model import Timings

PUT_BACK = 1.0  # seconds after the reveal, when the opened chest and its amount leave the limelight
PUT_BACK_SECONDS = 0.45
_RATTLE_SECONDS = 1.1


@dataclass(frozen=True, slots=True)
class Chest:
    label: Line
    value: Money | None = None


class ChestState(BoardState):
    board: tuple[Money, ...] = Field(max_length=MAX_CHESTS)
    board_before: tuple[Money, ...] | None = None
    chests: tuple[Chest, ...] = Field(min_length=1, max_length=MAX_CHESTS)
    opened: tuple[int, ...] = ()
    multiplier: int = Field(1, ge=1, le=99)
    ties_continue: bool = True

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        valued = [n for n, chest in enumerate(self.chests, 1) if chest.value is not None]
        if sorted(self.opened) != valued or len(self.board) + len(valued) != len(self.chests):
            raise ValueError("the chests and the board disagree")
        return self

    @cached_property
    def moved(self) -> bool:
        """Opening the last chest ends the game with a "stop" beat, which has a result to hold back like any move."""
        if not self.opened:
            return False
        return super().moved or (self.event == "stop" and not self.board)

    @cached_property
    def values(self) -> list[int]:
        """What the opened chests held, in order."""
        return [self.chests[number - 1].value or 0 for number in self.opened]

    @cached_property
    def chosen(self) -> int | None:
        """The chest that is picked but not yet taken."""
        waiting = isinstance(self.pending, int) and 1 <= self.pending <= len(self.chests)
        return int(self.pending or 0) if waiting and self.pending not in self.opened else None

    def before_raising(self) -> tuple[int, ...]:
        if self.board_before is not None and len(self.board_before) == len(self.board):
            return self.board_before
        was = max(1, self.multiplier - 1)
        return tuple(each if each == self.top_prize else each // self.multiplier * was for each in self.board)

    def kind_of(self, amount: int, held: int) -> str:
        if amount == self.top_prize:
            return "top"
        return "plain" if not held else "safe" if is_safe(amount, held, self.ties_continue) else "fatal"

    def move_sounds(self) -> list[TimedSound]:
        if self.reveal < _RATTLE_SECONDS:
            return [(self.reveal, "open")]
        return [(self.reveal - _RATTLE_SECONDS, "rattle"), (self.reveal, "open")]

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        sounds = [(0.0, "raise")]
        jumped_to_top_prize = self.board.count(self.top_prize) > self.before_raising().count(self.top_prize)
        if jumped_to_top_prize:
            sounds.append((timings.climb * 0.75, "jump"))
        return sounds

    def settling_seconds(self, timings: Timings) -> float:
        return timings.climb


def put_back(moment: Moment[ChestState]) -> float:
    return ease(ramp(moment.since_reveal, PUT_BACK, PUT_BACK_SECONDS))


def draw_chest(canvas: Canvas, chest: Chest, size: int, opened: float, tone: str = "gold") -> None:
    """A chest hinged on the canvas's centre. `tone` is "gold", "fatal", or "spent" for an earlier pick."""
    if opened == 0:
        canvas.composite(_chest, chest.label, None, size, 0, "")
    elif opened == 1:
        canvas.composite(_chest, chest.label, chest.value, size, 1, tone)
    else:
        _chest(canvas, chest.label, chest.value, size, opened, tone)


def _inside(canvas: Canvas, size: int, full: bool) -> None:
    canvas.art("chest-lid-open", size)
    if full:
        canvas.art("chest-gold", size)


def _chest(canvas: Canvas, label: str, value: int | None, size: int, opened: float, tone: str) -> None:
    lifted, raised = ramp(opened, 0, 0.3), overshoot(ramp(opened, 0.3, 0.7))
    canvas.at(scale_y=raised).composite(_inside, size, tone == "gold")
    canvas.art("chest-body", size)
    canvas.at(scale_y=1 - ease_in(lifted)).art("chest-lid", size)
    lock = canvas.at(0, round(size * 0.02), opacity=1 - lifted)
    if len(label) < 3:
        lock.art("medal", round(size * 0.22) * 2)
        lock.text(label, "label", max(36, round(size * 0.25)), round(size * 0.27))
    else:
        lock.art("tag", round(size * 0.42) * 2, round(size * 0.15) * 2, "navy")
        lock.text(label, "label", max(36, round(size * 0.2)), round(size * 0.76))
    if opened and value is not None:
        plate = canvas.at(0, round(size * 0.195), opacity=ramp(opened, 0, 0.2))
        width = round(size * 0.47) * 2
        plate.art("tag", width, max(54, round(size * 0.14) * 2), "fatal_dark" if tone == "fatal" else "night")
        style = {"gold": "money", "fatal": "money_lost"}.get(tone, "spent")
        plate.amount(value, style, max(48, round(size * 0.22)), width - 18)


def draw_opening(canvas: Canvas, moment: Moment[ChestState], size: int) -> None:
    """The chosen chest rattles harder and harder, and its lid flies up at the reveal."""
    state = moment.state
    tension = ramp(moment.time / state.reveal, 0.35, 0.65) if moment.since_reveal < 0 else 0.0
    tone = "fatal" if state.event == "lose" and moment.since_reveal > 0 else "gold"
    burst = ease_out(ramp(moment.since_reveal, 0, 0.25)) * (1 - ramp(moment.since_reveal, PUT_BACK - 0.3, 0.3))
    if tone == "gold":
        canvas.at(opacity=burst).art("rays", size // 8 * 14)
    rattle = canvas.at(round(shake(1 - tension, 7) * size * 0.02) if tension else 0)
    draw_chest(rattle, state.chests[state.opened[-1] - 1], size, ramp(moment.since_reveal, 0, 0.4), tone)
    if tone == "gold":
        draw_sparks(canvas, ramp(moment.since_reveal, 0.05, 0.9), size * 0.95, size * 0.7, 14)


def chest_prompt(canvas: Canvas, moment: Moment[ChestState]) -> Prompt | None:
    state, theme = moment.state, canvas.theme
    wait = theme.design.timings.climb if state.settled else 0.0
    if state.phase == "offer":
        return Prompt(theme.caption("keep_or_trade"), "lit", wait)
    if number := state.opened[-1] if state.moved and moment.since_reveal < 0 else state.chosen:
        return Prompt(theme.caption("chosen", label=state.chests[number - 1].label), since=-60)
    if state.phase == "input":
        return Prompt(theme.caption("pick"), since=wait)
    if state.phase == "reveal" and state.opened:
        *earlier, value = state.values
        caption = "first" if not earlier else "tie" if value == earlier[-1] else "traded_up"
        return Prompt(theme.caption(caption), "safe", state.reveal)
    return ending_prompt(canvas, state)


def draw_multiplier(canvas: Canvas, moment: Moment[ChestState], size: int) -> None:
    state = moment.state
    landed = ramp(moment.time, 0, canvas.theme.design.timings.prompt) if state.settled else 1.0
    canvas.cached(_multiplier, state.multiplier, landed, size)


def _multiplier(canvas: Canvas, multiplier: int, landed: float, size: int) -> None:
    medal = canvas.at(scale=mix(1.7, 1, overshoot(landed)), opacity=ease_out(landed))
    medal.art("medal", size)
    words = canvas.theme.caption("multiplier", multiplier=multiplier)
    medal.text(words, "label", round(size * 0.44), round(size * 0.64))
