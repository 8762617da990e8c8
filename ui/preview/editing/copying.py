"""Makes a theme of one's own from another."""

import shutil
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.common.progress import Progress
from studio.settings.theme_files import DEFAULT, REPLACED_FOLDER, THEME_FILE, FileKind
from ui.graphics.theme.model import THEME_FORMAT
from ui.preview.editing.theme_editor import why_never_changed

_LEFT_OUT = shutil.ignore_patterns(".*", "*.py", "__pycache__", REPLACED_FOLDER)
_PIECE_BYTES = 1 << 20
_NEW_THEME = f"""\
# Whatever this file leaves out comes from the default theme.
# Change it in the preview, or here: the preview keeps your comments.
format = {THEME_FORMAT}
"""


def copy_theme(source: Path, folder: Path, progress: Progress) -> Path:
    """Copies a theme to a new folder, and gives that.

    A copy of the default starts empty. It still uses the default's art, which its colours can then recolour.
    """
    if folder.exists():
        raise Refused(f"{folder} is there already. Give a new name.")
    if why_never_changed(folder) or folder.resolve().is_relative_to(source):
        raise Refused(f"{folder} is among the files that are being copied from. Choose a place such as Documents.")
    try:
        with draft_of(folder) as draft:
            if source == DEFAULT.resolve():
                draft.mkdir()
                (draft / THEME_FILE).write_text(_NEW_THEME, "utf-8")
            else:
                _copy_folder(source, draft, progress)
            for kind in FileKind:
                (draft / kind.folder).mkdir(exist_ok=True)
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror or error}. Choose another place.") from None
    return folder


def _copy_folder(source: Path, folder: Path, progress: Progress) -> None:
    files: list[tuple[Path, Path]] = []
    shutil.copytree(
        source, folder, ignore=_LEFT_OUT, copy_function=lambda old, new: files.append((Path(old), Path(new)))
    )
    for made in (folder, *folder.rglob("*/")):  # An installed theme's folders may be read-only.
        made.chmod(made.stat().st_mode | 0o200)
    progress.total_bytes = sum(original.stat().st_size for original, _ in files)
    for original, copy in files:
        if not original.is_file():  # Opening a pipe would wait for ever.
            raise Refused(f"{original} is not an ordinary file, and cannot be copied. Take it out of the theme.")
        with original.open("rb") as reading, copy.open("wb") as writing:
            while piece := reading.read(_PIECE_BYTES):
                progress.advance(writing.write(piece))
