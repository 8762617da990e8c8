"""Works out what each rung says while the amounts are raised. The ladder and the jump's plate both read it.

No amount counts. Each rung turns over from its old amount to its new one, the highest first, so the ladder is always in
order. One that jumps (rule M) turns over to the threshold, holds there, and then becomes the top prize.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ui.graphics.engine.motion import ramp

# These are shares of the climb. A rung's turn is timed by its middle, when it is edge on and its amount changes.
_TURN = 0.18
_FIRST_TURN = 0.1
_FIRST_TURN_OF_A_JUMP = 0.38  # The plate must come up first, and be read.
_LAST_TURN = 0.72


class Flap(NamedTuple):
    amount: int
    has_turned: bool
    height: float  # as a share of the rung's: 0 when it is edge on


def flap_height(progress: float) -> float:
    """Gives how high a flap looks, partway through turning over."""
    return abs(math.cos(progress * math.pi))


@dataclass(frozen=True)
class Raise:
    """One raise of the amounts in play. A rung is counted from 0, for the lowest."""

    before: tuple[int, ...]
    after: tuple[int, ...]
    top_prize: int | None
    jump_at: int | None

    @cached_property
    def turning(self) -> list[int]:
        """The rungs whose amounts change."""
        return [rung for rung, amount in enumerate(self.after) if amount != self.before[rung]]

    @cached_property
    def jumping(self) -> list[int]:
        """The rungs that become the top prize."""
        return [rung for rung in self.turning if self.after[rung] == self.top_prize]

    @cached_property
    def threshold(self) -> int | None:
        """The amount at which the jumping rungs hold.

        There is none if the sender gave none that fits, or if the rules let amounts rise all the way to the top prize.
        """
        if not (self.jumping and self.jump_at and self.top_prize):
            return None
        highest = max(amount for amount in (*self.before, *self.after) if amount != self.top_prize)
        return self.jump_at if highest < self.jump_at < self.top_prize else None

    @property
    def lands_at(self) -> float:
        """The share of the climb at which the jumping rungs become the top prize."""
        return 1.0 if self.threshold else _FIRST_TURN_OF_A_JUMP

    def turns_at(self, rung: int) -> float:
        """Gives the share of the climb at which one of the `turning` rungs changes. Those that jump go together."""
        first = _FIRST_TURN_OF_A_JUMP if self.jumping else _FIRST_TURN
        if rung in self.jumping:
            return first
        rungs_above = sum(other > rung for other in self.turning)
        return first + (_LAST_TURN - first) * rungs_above / max(1, len(self.turning) - 1)

    def flap(self, rung: int, climbed: float) -> Flap:
        if climbed == 1 or rung not in self.turning:
            return Flap(self.after[rung], True, 1.0)
        turns_at = self.turns_at(rung)
        height = flap_height(ramp(climbed, turns_at - _TURN / 2, _TURN))
        if climbed < turns_at:
            return Flap(self.before[rung], False, height)
        return Flap(self.threshold if self.threshold and rung in self.jumping else self.after[rung], True, height)
