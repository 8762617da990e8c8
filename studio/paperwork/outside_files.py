"""Finds the themes and rule files that a show's settings name outside its folder, so that a backup has them too."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.settings.settings_file import editing, use_rule_files, use_themes
from studio.settings.show_settings import FILE_NAME, load_settings
from studio.settings.theme_folders import files_of_theme, own_themes, stamp_of_theme


def outside_files(folder: Path, scratch: Path) -> dict[str, Path]:
    """By their names in the backup. If there are any, a show.toml that uses those names is among them."""
    with contextlib.suppress(Refused):  # A show.toml that cannot be read is backed up as it is.
        return _gather(folder, scratch)
    return {}


def _gather(folder: Path, scratch: Path) -> dict[str, Path]:
    def is_outside(path: Path) -> bool:
        return not path.resolve().is_relative_to(folder.resolve())

    settings = load_settings(folder)
    files: dict[str, Path] = {}
    with editing(scratch, starting_from=folder / FILE_NAME) as data:
        for name, theme in own_themes(settings, folder).items():
            if is_outside(theme):
                new_name = f"themes/{theme.resolve().name}-{stamp_of_theme(theme)}"
                files |= {f"{new_name}/{file.as_posix()}": theme / file for file in files_of_theme(theme)}
                use_themes(data, {name: new_name})
        for game, file in settings.rules.items():
            if is_outside(folder / file) and (folder / file).is_file():
                new_name = f"rules/{game}-from-outside/{file.name}"
                files[new_name] = folder / file
                use_rule_files(data, {game: new_name})
    return files | {FILE_NAME: scratch / FILE_NAME} if files else {}
