"""The folder in which a package is made. It is hidden until it is whole."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from studio.common.errors import Refused
from studio.common.files.saving import draft_of

_LOCK = "package.lock"


@contextlib.contextmanager
def draft_package(out: Path) -> Iterator[Path]:
    """Gives an empty folder, which becomes `out` when the block ends. If the block raises, it is removed."""
    if os.path.ismount(out):  # The draft is made beside it, which would be on another disk.
        raise Refused(f"{out} is a whole disk. Name a new folder on it.")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise Refused(f"{out} is there already, and was left as it is. Name a new or empty folder.")
    _remove_abandoned_drafts(out.parent)
    with draft_of(out) as draft:
        draft.mkdir()
        with FileLock(draft / _LOCK):
            yield draft
        (draft / _LOCK).unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Deletes the drafts whose lock is free, since nobody is writing those. A power cut can leave gigabytes hidden."""
    for lock in folder.glob(f".unfinished-*/{_LOCK}"):
        with contextlib.suppress(OSError):  # A lock that is held raises Timeout, which is an OSError.
            with FileLock(lock, timeout=0):
                pass
            shutil.rmtree(lock.parent)
