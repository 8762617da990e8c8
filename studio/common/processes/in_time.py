"""Puts a limit on waiting for a file that a user has named. On a share that has died, it can hang for minutes."""

import concurrent.futures
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from studio.common.errors import Refused
from studio.common.processes.threads import run_in_daemon_thread

Result = TypeVar("Result")

ANSWER_SECONDS = 1.0  # The show's thread may wait this long, so it is well short of a stall.
_STEP_SECONDS = 0.1

_still_hanging: dict[Path, concurrent.futures.Future[Any]] = {}


def read_in_time(path: Path, read: Callable[[], Result], seconds: float = ANSWER_SECONDS) -> Result:
    """Gives what `read` does, or refuses if that takes too long. `read` must change nothing, as it may finish later.

    While an earlier reading of that path still hangs, the refusal comes at once, and no more threads pile up.
    """
    if path not in _still_hanging:
        reading = run_in_daemon_thread(read)
        # The wait is in steps, so that a freeze of our own process uses up one step and is not blamed on the file.
        for _ in range(math.ceil(seconds / _STEP_SECONDS)):
            if concurrent.futures.wait([reading], _STEP_SECONDS).done:
                return reading.result()
        _still_hanging[path] = reading
        reading.add_done_callback(lambda _: _still_hanging.pop(path, None))
    raise Refused(f"{path} does not answer. Check the share or the stick that it is on, and try again.")
