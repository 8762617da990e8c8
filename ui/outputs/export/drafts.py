"""Gives an export its name only when it is complete, so one that fails or is cancelled leaves nothing behind."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of

Progress = Callable[[int, int], None]
"""A function that is told the number of steps done and the total. It may raise an exception to cancel the export."""


@contextlib.contextmanager
def exporting_to(path: Path) -> Iterator[Path]:
    try:
        with draft_of(path) as draft:
            yield draft
    except OSError as error:
        raise Refused(
            f"{path} cannot be written: {error.strerror}. Choose another place, or free some space."
        ) from None
