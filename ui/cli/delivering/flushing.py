"""Makes sure that each of a package's files is on the disk, while the next is being drawn."""

import contextlib
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path

from studio.common.processes.threads import JobQueue


@contextlib.contextmanager
def flushing() -> Iterator[Callable[[Path], None]]:
    """Gives a function that starts to flush a file. The block ends when all are flushed, or raises their OSError."""
    thread = JobQueue("flush")
    flushes: list[Future[None]] = []
    try:
        yield lambda path: flushes.append(thread.submit(_flush, path))
        for flush in flushes:
            flush.result()
    finally:
        thread.cancel_waiting()
        thread.close(None)  # Windows cannot remove a file that is open.


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
