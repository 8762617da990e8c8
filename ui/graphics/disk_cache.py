"""Keeps what is slow to make from a theme's files, such as drawn art and converted sounds, between runs.

An entry is named by a hash of everything that it was made from, so it can never be out of date, and every program on
the machine shares it. Deleting the folder is safe: entries are made again when they are needed.
"""

import atexit
import contextlib
import functools
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.common.files.user_folders import user_folder

MAX_CACHE_BYTES = 4 * 1024**3
_IN_USE_SECONDS = 24 * 3600  # An entry that was used this recently is kept, since a running board may need it again.


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def cached_file(recipe: tuple[object, ...], suffix: str, write: Callable[[Path], object]) -> Path:
    """Gives the entry for `recipe`, which lists all that its content depends on. `write` makes a missing one."""
    path = _path_for(recipe, suffix)
    try:
        return _entry(path, write)
    except OSError:  # The account may have no cache folder that it can write to.
        pass
    try:
        return _entry(_folder_for_this_run() / path.name, write)
    except OSError as error:
        raise Refused(f"The theme's files cannot be made ready: {error.strerror}. Free some disk space.") from None


def existing_file(recipe: tuple[object, ...], suffix: str) -> Path | None:
    """Gives the entry for `recipe`, or None if no program has made it."""
    path = _path_for(recipe, suffix)
    with contextlib.suppress(OSError):
        if _mark_as_used(path):
            return path
    return None


def _path_for(recipe: tuple[object, ...], suffix: str) -> Path:
    return user_folder("cache") / "themes" / (digest_of(repr(recipe).encode())[:40] + suffix)


def _mark_as_used(path: Path) -> bool:
    """Sets an entry's time to now, so that it is kept. Returns whether there is such an entry."""
    if not (path.is_file() and path.stat().st_size):  # A power cut can leave an empty file.
        return False
    with contextlib.suppress(OSError):
        os.utime(path)
    return True


def _entry(path: Path, write: Callable[[Path], object]) -> Path:
    if _mark_as_used(path):
        return path
    with draft_of(path) as draft:
        draft.touch()  # so that a folder which cannot be written to is found before the slow work is done
        write(draft)
    _remove_old_entries(path.parent)
    return path


@functools.cache
def _folder_for_this_run() -> Path:
    folder = tempfile.mkdtemp(prefix="mmc-studio-")  # noqa: TID251 (Nothing is moved out of it.)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@functools.cache  # Once in a run is enough.
def _remove_old_entries(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Another program may be doing the same.
        entries = [(path.stat(), path) for path in folder.iterdir()]
        kept_bytes = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            kept_bytes += status.st_size
            if kept_bytes > MAX_CACHE_BYTES and time.time() - status.st_mtime > _IN_USE_SECONDS:
                path.unlink()
