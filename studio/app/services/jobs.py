"""Runs the services' work on threads that are neither Qt's nor the show's, and says when any of it is stuck.

Work that changes the show's own files takes its turn with other work on the same topic, and waits for no other.
Work on a file that a user has named runs alone, or within `read_in_time`, so a dead share holds up nothing else.
"""

import itertools
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.processes.runtime import Runtime
from studio.common.progress import Progress

Result = TypeVar("Result")

STUCK_SECONDS = 5.0
_CLOSE_SECONDS = 2.0


class Topic(Enum):
    """What a queue of jobs works on. The value is what the line check calls that work."""

    RUNDOWN = "Saving the rundown"
    SETTINGS = "Reading the settings"
    OFFICER = "The officer's passphrase"
    PROOFS = "Saving today's checks"
    READINESS = "Checking what is ready"
    PAST_GAMES = "Reading earlier games"


class _Job:
    def __init__(self, number: int, doing: str, progress: Progress | None) -> None:
        self.number = number
        self.doing = doing
        self.progress = progress
        self.began_at: float | None = None

    def seconds_still(self, now: float) -> float:
        if self.began_at is None:
            return 0.0
        return self.progress.seconds_still() if self.progress else now - self.began_at


class Jobs:
    def __init__(self, runtime: Runtime) -> None:
        self._clock = runtime.clock
        self._run_once = runtime.run_once
        self._queues = {topic: runtime.job_queue(topic.name.lower()) for topic in Topic}
        self._unfinished: dict[Future[Any], _Job] = {}
        self._numbers = itertools.count(1)
        self._is_closed = False

    def in_turn(self, topic: Topic, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Runs `work` after all that was asked before on this topic."""
        return self._start(self._queues[topic].submit, topic.value, partial(work, *arguments))

    def alone(
        self, doing: str, work: Callable[..., Result], *arguments: object, progress: Progress | None = None
    ) -> Future[Result]:
        """Runs `work` at once. If it is stuck, the line check calls it `doing`, such as "Reading monday.xlsx".

        Work that has a `progress` is stuck only while that stands still.
        """
        return self._start(self._run_once, doing, partial(work, *arguments), progress)

    def unfinished(self) -> list[Future[Any]]:
        return list(self._unfinished)

    def health(self) -> list[Health]:
        rows = []
        for job in list(self._unfinished.values()):
            seconds = job.seconds_still(self._clock())
            if seconds > STUCK_SECONDS:
                advice = f"{job.doing} is taking too long. Check its disk, share or stick. Play is not affected."
                rows.append(Health(job.doing, "warning", f"waiting {seconds:.0f} s", advice, key=str(job.number)))
        return rows

    def close(self) -> None:
        """Lets the changes that were asked for be saved, within a limit. What runs alone is not waited for."""
        self._is_closed = True
        for queue in self._queues.values():
            queue.close(_CLOSE_SECONDS)

    def _start(
        self,
        run: Callable[[Callable[[], Result]], Future[Result]],
        doing: str,
        work: Callable[[], Result],
        progress: Progress | None = None,
    ) -> Future[Result]:
        if self._is_closed:
            return _refused_as_stopped()
        job = _Job(next(self._numbers), doing, progress)

        def timed_work() -> Result:
            job.began_at = self._clock()
            return work()

        future = run(timed_work)
        self._unfinished[future] = job
        future.add_done_callback(self._unfinished.pop)
        return future


def _refused_as_stopped() -> Future[Result]:
    refused: Future[Result] = Future()
    refused.set_exception(Refused("This console has stopped."))  # Its window is about to be replaced.
    return refused
