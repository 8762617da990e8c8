"""Saves a file so that a crash or a power cut leaves either the old one or the whole new one."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy

DRAFT_PREFIX = ".unfinished-"
LEAST_FREE_MB = 200  # Nothing that can wait may use the last of a show's disk, which its journal needs.


@contextlib.contextmanager
def draft_of(path: Path, make_folder: bool = True, with_name: bool = False) -> Iterator[Path]:
    """Gives a hidden name beside `path` under which to write a file or a folder.

    When the block ends, the draft is renamed to `path`. If the block raises, the draft is removed instead. On a
    share or a stick, do not `make_folder`: if it had just been pulled, a local folder would take its place.
    `with_name` ends the draft's name with the whole of the real one, so that one which a crash left can be found.
    """
    if make_folder:
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFT_PREFIX + secrets.token_hex(4) + (f"-{path.name}" if with_name else path.suffix))
    try:
        yield draft
        if draft.is_dir() and path.is_dir():
            path.rmdir()  # This fails unless the folder is empty.
        retry_while_busy(lambda: draft.replace(path))
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with contextlib.suppress(OSError):
            draft.unlink()


def save_text(path: Path, text: str, mode: int = 0o666, make_folder: bool = True) -> None:
    save_bytes(path, text.encode(), mode, make_folder)


def save_bytes(path: Path, content: bytes, mode: int = 0o666, make_folder: bool = True) -> None:
    try:
        with draft_of(path, make_folder) as draft:
            draft.touch(mode)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise Refused(f"{path} cannot be saved: {error.strerror}. Check the disk's space and permissions.") from None
