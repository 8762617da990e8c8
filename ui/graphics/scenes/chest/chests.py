"""Community Chest as a board reads it: its state, its sounds, and the timing of an opening and of a jump.

When a chest is opened, it comes forward and rattles until the reveal. Its lid then flies up, and its figure lifts out.
A second after the reveal it is put back among the others, and its amount leaves the ladder.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from studio.games.chest import MAX_CHESTS, is_safe
from ui.graphics.engine.motion import ease, ease_out, ramp
from ui.graphics.scenes.chest.raising import Raise
from ui.graphics.scenes.shared.scene import Stay
from ui.graphics.scenes.shared.state import BoardState, Line, Moment, Money, Odds, TimedSound
from ui.graphics.theme.model import Timings

LID_SECONDS = 0.14  # from the reveal until the lid stands open. Nothing shows the amount before then.

# Together, these two must not exceed `RESULT_SECONDS`.
PUT_BACK_DELAY_SECONDS = 1.0  # after the reveal
_PUT_BACK_SECONDS = 0.45

_JUMP_HOLD_SECONDS = 1.5  # after the climb
_JUMP_FADE_SECONDS = 0.3
_PLATE_WAITS = 0.55  # as a share of the room's darkening
_RATTLE_SECONDS = 1.1  # the length of the sound
_LEAST_SECONDS_BETWEEN_FLAPS = 0.06  # Any closer, and their sounds would blur.


@dataclass(frozen=True)
class Chest:
    label: Line
    value: Money | None = None  # None until it has been opened


class ChestState(BoardState):
    """The board's state in Community Chest.

    Chests are numbered from 1. `board` is the public view's name for the amounts still in play, lowest first.
    """

    board: tuple[Money, ...] = Field(max_length=MAX_CHESTS)
    board_before: tuple[Money, ...] | None = None
    chests: tuple[Chest, ...] = Field(min_length=1, max_length=MAX_CHESTS)
    opened: tuple[int, ...] = ()
    multiplier: int = Field(1, ge=1, le=99)
    ties_continue: bool = True
    jump_at: Money | None = None

    @model_validator(mode="after")
    def _check_chests_match_amounts(self) -> Self:
        with_values = [number for number, chest in enumerate(self.chests, 1) if chest.value is not None]
        if sorted(self.opened) != with_values or len(self.board) + len(with_values) != len(self.chests):
            raise ValueError("the chests and the board disagree")
        return self

    @cached_property
    def moved(self) -> bool:
        """Whether this beat opens a chest, whose result is held back until the reveal.

        Opening the last chest ends the game with a "stop" beat, which has a result to hold back like any move.
        """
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

    def _amounts_before_raise(self) -> tuple[int, ...]:
        if self.board_before is not None and len(self.board_before) == len(self.board):
            return self.board_before
        # A sender other than our console need not give them, so work them out from the multiplier.
        old_multiplier = max(1, self.multiplier - 1)
        return tuple(
            amount if amount == self.top_prize else amount // self.multiplier * old_multiplier for amount in self.board
        )

    def kind_of(self, amount: int, held: int) -> str:
        """Says what finding `amount` would mean: "top", "safe" or "fatal". It is "plain" while nothing is held."""
        if amount == self.top_prize:
            return "top"
        if not held:
            return "plain"
        return "safe" if is_safe(amount, held, self.ties_continue) else "fatal"

    def odds(self) -> Odds:
        kinds = [self.kind_of(amount, self.bank) for amount in self.board]
        safe = [amount for amount, kind in zip(self.board, kinds, strict=True) if kind in ("safe", "plain")]
        return Odds(kinds.count("top"), len(safe), kinds.count("fatal"), max(safe, default=None))

    @cached_property
    def last_raise(self) -> Raise:
        """The raise that brought the amounts to what they are."""
        return Raise(self._amounts_before_raise(), self.board, self.top_prize, self.jump_at)

    @cached_property
    def jumps(self) -> bool:
        """Whether this beat takes any amount to the top prize."""
        return self.settled and bool(self.last_raise.jumping)

    def jump_lands_at(self, timings: Timings) -> float | None:
        """Gives the seconds from the beat until an amount becomes the top prize, or None if none does."""
        return timings.climb * self.last_raise.lands_at if self.jumps else None

    @cached_property
    def least_value(self) -> int:
        """The least that any chest held as the game began."""
        opened = (value // pick for pick, value in enumerate(self.opened_values, 1))
        return max(1, min([*opened, *(amount // self.multiplier for amount in self.board)]))

    def like_the_next_move(self) -> BoardState | None:
        number = self.pending_chest
        if number is None:
            return None
        chests = list(self.chests)
        chests[number - 1] = Chest(label=chests[number - 1].label, value=self.board[0])
        return self._after_a_move(chests=tuple(chests), opened=(*self.opened, number), board=self.board[1:])

    def move_sounds(self) -> list[TimedSound]:
        rattle = [(self.reveal - _RATTLE_SECONDS, "rattle")] if self.reveal >= _RATTLE_SECONDS else []
        return [*rattle, (self.reveal, "open"), (self.reveal + LID_SECONDS, "open-lift")]

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        raised = self.last_raise
        sounds = [(0.0, "raise")]
        for turns_at in sorted(timings.climb * raised.turns_at(rung) for rung in raised.turning):
            if turns_at - sounds[-1][0] >= _LEAST_SECONDS_BETWEEN_FLAPS:
                sounds.append((turns_at, "raise-rung"))
        if raised.threshold:
            sounds.append((timings.climb * raised.turns_at(raised.jumping[0]), "jump-rise"))
        if (lands_at := self.jump_lands_at(timings)) is not None:
            sounds.append((lands_at, "jump"))
        return sorted(sounds)

    def settling_seconds(self, timings: Timings) -> float:
        return timings.climb + _JUMP_HOLD_SECONDS if self.jumps else timings.climb


def is_lid_open(moment: Moment[ChestState]) -> bool:
    """Says whether the chest that this beat opens is seen to be open. In any other beat, it is true."""
    return not moment.state.moved or moment.since_reveal >= LID_SECONDS


def climbed(moment: Moment[ChestState], timings: Timings) -> float:
    """Gives how far the amounts have been raised."""
    return ramp(moment.time, 0, timings.climb) if moment.state.settled else 1.0


def put_back_progress(moment: Moment[ChestState]) -> float:
    return ease(ramp(moment.since_reveal, PUT_BACK_DELAY_SECONDS, _PUT_BACK_SECONDS))


def forward_progress(moment: Moment[ChestState]) -> float:
    """Gives how far the chest that is being opened has come forward. One that wins or loses the game stays there."""
    state = moment.state
    if not state.moved:
        return 0.0
    came_forward = ease(ramp(moment.time, 0, min(0.5, state.reveal * 0.35)))
    return came_forward if state.beat in ("win", "lose") else came_forward - put_back_progress(moment)


def spotlight_progress(moment: Moment[ChestState], timings: Timings) -> float:
    """Gives how far the pending chest has lit up."""
    return ease_out(ramp(moment.pending_time, 0, timings.spotlight)) if moment.state.pending_chest else 0.0


def jump_stay(state: ChestState, timings: Timings) -> Stay | None:
    """Gives the times of the jump's plate. It waits for the board to go, so as not to be seen through."""
    if not state.jumps:
        return None
    darkening = _darkening_seconds(timings)
    goes_at = state.settling_seconds(timings) - (0.0 if state.phase == "offer" else _JUMP_FADE_SECONDS)
    return Stay(darkening * _PLATE_WAITS, goes_at, darkening * (1 - _PLATE_WAITS), _JUMP_FADE_SECONDS)


def jump_darkness(moment: Moment[ChestState], timings: Timings) -> float:
    """Gives how dark the room is for a jump. Before an offer it stays so until the board has left."""
    if not (stay := jump_stay(moment.state, timings)):
        return 0.0
    lightens_at = stay.goes_at + (_JUMP_FADE_SECONDS if moment.state.phase == "offer" else 0.0)
    darkened = ease(ramp(moment.time, 0, _darkening_seconds(timings)))
    return darkened - ease(ramp(moment.time, lightens_at, _JUMP_FADE_SECONDS))


def _darkening_seconds(timings: Timings) -> float:
    return min(_JUMP_FADE_SECONDS, timings.climb * 0.15)
