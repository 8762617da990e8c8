"""Finds the themes and rule files that a show names outside its folder, so that a backup has them too."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.rundown import store
from studio.settings.settings_file import editing, use_rule_files, use_themes
from studio.settings.show_settings import FILE_NAME, load_settings
from studio.settings.theme_files import files_of_theme, stamp_of_theme
from studio.settings.theme_folders import own_themes


def outside_files(folder: Path, scratch: Path) -> dict[str, Path]:
    """Gives those files by their names in the backup, with a show.toml and a rundown that use the names if need be."""
    files: dict[str, Path] = {}
    for gather in (_named_in_settings, _named_in_rundown):
        with contextlib.suppress(Refused):  # A file that cannot be read is backed up as it is.
            files |= gather(folder, scratch)
    return files


def _is_outside(path: Path, folder: Path) -> bool:
    return path.exists() and not path.resolve().is_relative_to(folder.resolve())


def _named_in_settings(folder: Path, scratch: Path) -> dict[str, Path]:
    settings = load_settings(folder)
    files: dict[str, Path] = {}
    new_themes, new_rules = {}, {}
    for name, theme in own_themes(settings, folder).items():
        if _is_outside(theme, folder):
            new_themes[name] = f"themes/{theme.resolve().name}-{stamp_of_theme(theme)}"
            files |= {f"{new_themes[name]}/{file.as_posix()}": theme / file for file in files_of_theme(theme)}
        else:  # Its art/ may be a link to a folder elsewhere, which a walk through the show would not enter.
            place = theme.resolve().relative_to(folder.resolve())
            files |= {(place / file).as_posix(): theme / file for file in files_of_theme(theme)}
            new_themes[name] = place.as_posix() if Path(name).is_absolute() else name
    for game, file in settings.rules.items():
        if _is_outside(folder / file, folder):
            new_rules[game] = f"rules/{game}-from-outside/{file.name}"
            files[new_rules[game]] = folder / file
        elif file.is_absolute() and file.exists():
            new_rules[game] = file.resolve().relative_to(folder.resolve()).as_posix()
    if new_rules or any(name != new_name for name, new_name in new_themes.items()):
        with editing(scratch, starting_from=folder / FILE_NAME) as data:
            use_themes(data, new_themes)
            use_rule_files(data, new_rules)
        files[FILE_NAME] = scratch / FILE_NAME
    return files


def _named_in_rundown(folder: Path, scratch: Path) -> dict[str, Path]:
    bookings = store.load_rundown(folder)
    outside = dict.fromkeys(line.rules for line in bookings if line.rules and _is_outside(folder / line.rules, folder))
    new_names = {
        name: f"rules/booked-from-outside-{number}/{Path(name).name}" for number, name in enumerate(outside, 1)
    }
    if not new_names:
        return {}
    store.save_rundown(
        scratch, [line.model_copy(update={"rules": new_names.get(line.rules, line.rules)}) for line in bookings]
    )
    return {new: folder / name for name, new in new_names.items()} | {store.FILE_NAME: scratch / store.FILE_NAME}
