"""Makes a new show with an earlier one's set-up, and none of its record or rundown."""

import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.looks.store import looks_of
from studio.settings.settings_file import editing, refuse_if_a_show, use_rule_files, use_themes
from studio.settings.show_settings import FILE_NAME, Settings, load_settings
from studio.settings.theme_files import files_of_theme
from studio.settings.theme_folders import own_themes, theme_names


def new_show_like(folder: Path, old: Path, needs_sound_rules: bool = True) -> None:
    """Makes a show in `folder` with the settings of `old`.

    Rule files, themes and their latest looks are copied, so that the new show does not depend on the old one's folder.
    """
    if not (old / FILE_NAME).is_file():
        raise Refused(f"{old} has no {FILE_NAME}. Name the folder of the show to copy.")
    refuse_if_a_show(folder)
    settings = load_settings(old)
    if needs_sound_rules:  # A spare does not, since the other console's may be about to replace them.
        settings.check_rule_files(old)
    try:
        rules = {game: _copy_file(old, path, folder) for game, path in settings.rules.items() if (old / path).exists()}
        themes = {name: _copy_theme(old, name, theme, folder) for name, theme in own_themes(settings, old).items()}
        _copy_latest_looks(settings, themes, old, folder)
        # The settings come last, so that a folder which has them is a whole show.
        with editing(folder, starting_from=old / FILE_NAME) as data:
            _change_settings(data, rules, themes, _new_mirror(settings, old, folder))
            if settings.mirror:
                data["series"] = settings.name_of_series
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror}. Check the disk's space and permissions.") from None


def _is_within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _place_of(path: Path, old: Path) -> Path | None:
    """Gives a path's place within the old show, or None if it is elsewhere, where both shows can use it."""
    return path.resolve().relative_to(old.resolve()) if _is_within(path, old) else None


def _copy_file(old: Path, name: Path, folder: Path) -> str:
    place = _place_of(old / name, old)
    if place is None:
        return str((old / name).resolve())
    (folder / place).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(old / name, folder / place)
    return place.as_posix()


def _copy_theme(old: Path, name: str, theme: Path, folder: Path) -> str:
    place = _place_of(theme, old)
    if place is None:
        return name if Path(name).is_absolute() else str(theme.resolve())
    for file in files_of_theme(theme):
        (folder / place / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(theme / file, folder / place / file)
    return place.as_posix()


def _copy_latest_looks(settings: Settings, new_names: Mapping[str, str], old: Path, folder: Path) -> None:
    """Copies each theme's latest look, which stands in if the theme is broken by tomorrow, or is not here."""
    old_store, store = looks_of(old), looks_of(folder)
    for theme, look in old_store.latest().items():
        if theme in theme_names(settings) and old_store.has(look):
            folder.mkdir(parents=True, exist_ok=True)
            store.copy_from(old_store, look)
            store.note_latest({new_names.get(theme, theme): look})


def _new_mirror(settings: Settings, old: Path, folder: Path) -> str:
    """Names the new show's mirror. It is beside the old one, under a name that no other show can have."""
    if settings.mirror is None:
        return ""
    name = f"{folder.resolve().name}-{secrets.token_hex(2)}.mirror"
    return (
        name
        if _is_within((old / settings.mirror).parent, old)
        else str((old / settings.mirror).parent.resolve() / name)
    )


def _change_settings(data: dict[str, Any], rules: dict[str, str], themes: dict[str, str], mirror: str) -> None:
    data.pop("spare", None)
    if mirror:
        data["mirror"] = mirror
    use_rule_files(data, rules)
    use_themes(data, themes)
