"""Unpacks a packed theme into the show's folder, for the Studio page."""

from concurrent.futures import Future
from pathlib import Path

from studio.common.processes.threads import run_in_daemon_thread
from studio.common.progress import Progress
from studio.looks.packed_themes import FILE_FILTER as FILE_FILTER
from studio.looks.packed_themes import TryLoading, open_packed_theme
from studio.looks.packed_themes import names_a_packed_theme as names_a_packed_theme

_THEMES_FOLDER = "themes"


def unpack_into_show(packed: Path, show: Path, trial: TryLoading, progress: Progress) -> Future[str]:
    """Starts unpacking. The future holds the name by which the show's settings can choose the theme."""

    def unpack() -> str:
        return f"{_THEMES_FOLDER}/{open_packed_theme(packed, show / _THEMES_FOLDER, progress, trial).name}"

    return run_in_daemon_thread(unpack)
