"""How far a long job has come. The thread that does it counts, and a window watches and may cancel."""

import itertools
import time
from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from studio.common.errors import Refused

NoteSteps = Callable[[int, int], None]
"""The type of a callback that hears how many of a job's steps are done, and their total."""

Item = TypeVar("Item")

_STEPS_OF_A_WHOLE = 1000
_MOST_NOTES = 100


def ignore_steps(done: int, total: int) -> None:
    pass


def stage_of(note_steps: NoteSteps, begins: float, ends: float) -> NoteSteps:
    """Makes the callback for one stage of a job, which runs between these two shares of the whole."""

    def note_steps_of_stage(done: int, total: int) -> None:
        share = begins + (ends - begins) * done / max(done, total, 1)
        note_steps(round(share * _STEPS_OF_A_WHOLE), _STEPS_OF_A_WHOLE)

    return note_steps_of_stage


def noting_steps(
    items: Collection[Item], note_steps: NoteSteps, weigh: Callable[[Item], int] = lambda item: 1
) -> Iterator[Item]:
    """Yields each item, and notes how much of their weight has been dealt with, at most a hundred times."""
    weights = [weigh(item) for item in items]
    total, noted = sum(weights), 0
    for item, done in zip(items, itertools.accumulate(weights), strict=True):
        yield item
        if done == total or (done - noted) * _MOST_NOTES >= total:
            noted = done
            note_steps(done, total)


class Progress:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.total_bytes = 0  # until it is known
        self.done_bytes = 0
        self.steps = (0, 0)  # done and in all, for a job that is not counted in bytes
        self._clock = clock
        self._moved_at = clock()
        self._is_cancelled = False

    def advance(self, byte_count: int) -> None:
        """Counts these bytes as copied. Once the copy has been cancelled, it refuses."""
        self.refuse_if_cancelled()
        self.done_bytes += byte_count
        self._moved_at = self._clock()

    def note_steps(self, done: int, total: int) -> None:
        """Notes how many steps are done. Once the job has been cancelled, it refuses."""
        self.advance(0)
        self.steps = (done, total)

    def seconds_still(self) -> float:
        return self._clock() - self._moved_at

    def cancel(self) -> None:
        self._is_cancelled = True

    def refuse_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise Refused("That was cancelled, and nothing has changed.")
