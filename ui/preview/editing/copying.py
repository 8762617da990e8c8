"""Makes a theme of one's own from another."""

import shutil
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.settings.theme_files import DEFAULT, REPLACED_FOLDER, THEME_FILE, FileKind
from ui.graphics.theme.model import THEME_FORMAT
from ui.preview.editing.theme_editor import why_never_changed

_NEW_THEME = f"""\
# Whatever this file leaves out comes from the default theme.
# Change it in the preview, or here: the preview keeps your comments.
format = {THEME_FORMAT}
"""


def copy_theme(source: Path, folder: Path) -> None:
    """Copies a theme to a new folder.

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
                left_out = shutil.ignore_patterns(".*", "*.py", "__pycache__", REPLACED_FOLDER)
                shutil.copytree(source, draft, ignore=left_out, copy_function=shutil.copyfile)
                for copied in (draft, *draft.rglob("*/")):  # An installed theme's folders may be read-only.
                    copied.chmod(copied.stat().st_mode | 0o200)
            for kind in FileKind:
                (draft / kind.folder).mkdir(exist_ok=True)
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror or error}. Choose another place.") from None
