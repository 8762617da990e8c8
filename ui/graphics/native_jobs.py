"""Queues for background work that runs inside Qt or another native library."""

import atexit

from studio.common.processes.threads import JobQueue

_EXIT_SECONDS = 10.0


def queue_finished_at_exit(name: str, seconds: float = _EXIT_SECONDS) -> JobQueue:
    """A queue that the program waits for, at most this long, before it exits.

    Python ends a daemon thread wherever it stands, and the exit can crash if that is inside a native library.
    """
    jobs = JobQueue(name)
    atexit.register(jobs.close, seconds)
    return jobs
