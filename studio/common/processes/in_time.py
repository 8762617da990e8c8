"""Puts a limit on waiting for a file that a user has named. On a share that has died, it can hang for minutes."""

import concurrent.futures
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from studio.common.errors import FileUnreachable
from studio.common.processes.threads import run_in_daemon_thread

Result = TypeVar("Result")

ANSWER_SECONDS = 1.0  # The show's thread may wait this long, so it is well short of a stall.
_STEP_SECONDS = 0.1
_FIRST_REST_SECONDS = 2.0
_LONGEST_REST_SECONDS = 60.0


class _Rest(NamedTuple):
    seconds: float
    ends_at: float


_resting: dict[Path, _Rest] = {}  # each path whose latest reading is still hanging


def read_in_time(path: Path, read: Callable[[], Result], seconds: float = ANSWER_SECONDS) -> Result:
    """Gives what `read` does, or refuses if that takes too long. `read` must change nothing, as it may finish later.

    A path that has hung is refused at once for a while, and for twice as long each time, so that few threads pile up.
    """
    rest = _resting.get(path)
    if rest is None or time.perf_counter() >= rest.ends_at:
        reading = run_in_daemon_thread(read)
        # The wait is in steps, so that a freeze of our own process uses up one step and is not blamed on the file.
        for _ in range(math.ceil(seconds / _STEP_SECONDS)):
            if concurrent.futures.wait([reading], _STEP_SECONDS).done:
                _resting.pop(path, None)
                return reading.result()
        rest_seconds = min(2 * rest.seconds, _LONGEST_REST_SECONDS) if rest else _FIRST_REST_SECONDS
        _resting[path] = _Rest(rest_seconds, time.perf_counter() + rest_seconds)
        reading.add_done_callback(lambda _: _resting.pop(path, None))
    raise FileUnreachable(f"{path} does not answer. Check the share or the stick that it is on, and try again.")
