"""Tries a file again when it is busy.

Windows denies a file for a moment while it is being replaced, or while anyone, even a virus scanner, reads it.
"""

import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

from studio.common.errors import FileDenied

Result = TypeVar("Result")

_RETRY_SECONDS = (0.01, 0.03, 0.1)


def retry_while_busy(use_file: Callable[[], Result]) -> Result:
    """Calls `use_file`, and tries a few more times while the file is denied. The last try's error is raised."""
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError, FileDenied):
            return use_file()
        time.sleep(seconds)
    return use_file()
