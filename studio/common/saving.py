"""Saves a file so that a power cut leaves the old one or the new one."""

import contextlib
import os
import time
from pathlib import Path

from studio.common.errors import Refused

_RETRY_SECONDS = (0.01, 0.03, 0.1)


def save_text(path: Path, text: str, mode: int = 0o666) -> None:
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode)
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise Refused(f"{path} cannot be saved: {error.strerror}. Check the disk's space and permissions.") from None


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while anyone, even a virus scanner, is reading the old one."""
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)
