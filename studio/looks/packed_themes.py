"""A theme packed into one file, in which a designer hands it over. Unpacking it does not change its hash."""

import contextlib
import itertools
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.saving import DRAFT_PREFIX, draft_of
from studio.common.files.user_folders import user_folder
from studio.common.progress import Progress
from studio.looks.hashes import look_id
from studio.settings.theme_files import theme_folder_at
from studio.settings.theme_zips import Origin, checked_size_of_theme, extract_theme, pack_theme

SUFFIX = ".mmctheme"
FILE_FILTER = f"Packed themes (*{SUFFIX} *.zip)"

TryLoading = Callable[[Path], object]
"""A function that tries an unpacked theme's folder, and refuses it if it will not do."""

_PACK_IT_AGAIN = "Pack the theme again in the preview, and copy all of that file."
_NUMBER_OF_A_DOWNLOAD = re.compile(r" ?\(\d+\)$")
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_LONGEST_NAME = 60


def names_a_packed_theme(name: str) -> bool:
    return name.lower().endswith((SUFFIX, ".zip"))


def name_of_theme_in(packed: Path) -> str:
    """Gives a name for the theme's folder that every system allows. That of "brand (1).mmctheme" is "brand"."""
    name = _NUMBER_OF_A_DOWNLOAD.sub("", packed.stem.removesuffix(SUFFIX))
    return _NOT_IN_A_NAME.sub("-", name)[:_LONGEST_NAME].strip(". ") or "theme"


def write_packed_theme(theme: Path, path: Path, trial: TryLoading, progress: Progress) -> str:
    """Packs a theme as the file `path`, whole or not at all, and gives its hash.

    The file gets its name only once it has been unpacked again elsewhere, and has passed the trial there.
    """
    try:
        progress.total_bytes = 2 * checked_size_of_theme(theme)
        with draft_of(path, make_folder=False) as draft:
            with draft.open("wb") as packed:
                pack_theme(theme, packed, progress)
                packed.flush()
                os.fsync(packed.fileno())
            origin = Origin("The file that was being written", "Choose another disk.")
            with _unpacked(draft, user_folder("cache"), origin, progress) as copy:
                look = look_id(copy)
                if look != look_id(theme):
                    raise Refused(f"{theme.name} changed while it was being packed. Pack it again.")
                trial(copy)
            progress.refuse_if_cancelled()
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}. Check the disk, or choose another place.") from None
    return look


def open_packed_theme(packed: Path, place: Path, progress: Progress, trial: TryLoading = lambda folder: None) -> Path:
    """Unpacks a theme into a folder in `place` that is named after the file, and gives that folder.

    If that name is taken by anything but the very same theme, it is NAME-2, and so on. Nothing is ever written over.
    """
    name = name_of_theme_in(packed)
    try:
        with _unpacked(packed, place, Origin(packed.name, _PACK_IT_AGAIN), progress) as copy:
            try:
                trial(copy)
            except Refused as fault:
                cause = str(fault).replace(f"{copy}{os.sep}", "")
                raise Refused(f"The theme in {packed.name} does not load. {cause}") from None
            look = look_id(copy)
            folders = (place / (f"{name}-{number}" if number > 1 else name) for number in itertools.count(1))
            folder = next(folder for folder in folders if not os.path.lexists(folder) or _is_look(folder, look))
            if not folder.exists():
                retry_while_busy(lambda: copy.rename(folder))
    except OSError as error:
        cure = "Check that the file is there, and that the folder can be written to."
        raise Refused(f"{packed} cannot be unpacked into {place}: {error.strerror}. {cure}") from None
    return folder


@contextlib.contextmanager
def _unpacked(packed: Path, place: Path, origin: Origin, progress: Progress) -> Iterator[Path]:
    """Gives a hidden copy of the packed theme in `place`, which is removed afterwards unless it has been moved."""
    with packed.open("rb") as file:
        place.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=place, ignore_cleanup_errors=True) as hidden:
            copy = Path(hidden, "theme")
            extract_theme(file, copy, origin, progress)
            yield copy


def _is_look(folder: Path, look: str) -> bool:
    with contextlib.suppress(OSError, Refused):
        return theme_folder_at(folder) is not None and look_id(folder) == look
    return False
