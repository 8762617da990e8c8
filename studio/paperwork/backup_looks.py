"""Gathers the looks that go in a backup: every one that has aired, and one to stand in for each theme."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.journal.looks import every_look_aired
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import is_in_use, journal_path
from studio.looks.hashes import look_id
from studio.looks.source import theme_or_its_look
from studio.looks.store import LookStore, look_at, looks_of
from studio.settings.show_settings import load_settings
from studio.settings.theme_files import DEFAULT, LOOKS_FOLDER, files_of_theme
from studio.settings.theme_folders import theme_names
from studio.show.looks import DEFAULT_LOOK


def looks_for_backup(show: Path, scratch: Path, lacking: list[str]) -> dict[str, Path]:
    """Gives the files by their names in the backup, and adds a sentence to `lacking` for each that cannot be had.

    Only its console may add to the show's own store, so any new look is made in `scratch`.
    """
    own, made = looks_of(show), LookStore(scratch / LOOKS_FOLDER)
    files: dict[str, Path] = {}
    for name in _theme_names_of(show):
        try:
            files |= _add_theme(name, show, own, made)
        except (Refused, OSError) as fault:
            lacking.append(str(fault))
    for look in sorted({*own.kept_for_good(), *_looks_in_record(show), *made.latest().values()}):
        store = made if made.has(look) else own
        try:
            store.check_is_whole(look)
        except Refused as fault:
            lacking.append(str(fault))
        files |= _by_name_in_backup(store, *store.stored_files(look))
        files |= _by_name_in_backup(own, own.path_for(look, "aired"))
    files |= _by_name_in_backup(made, made.path_for("latest", "json"))
    return files | _by_name_in_backup(own, own.path_for("on-air", "json"))


def _add_theme(name: str, show: Path, own: LookStore, made: LookStore) -> dict[str, Path]:
    """Notes in `made` the look that stands in for a theme, and gives the theme's own files if it lies in the show."""
    theme = theme_or_its_look(name, show)
    if theme == DEFAULT:
        return {}
    comes_back_with_the_show = not look_at(theme) and _lies_in(show, name, theme)
    tried = own.latest().get(name, "")
    if is_in_use(show) and own.has(tried):  # A running console's latest look is the theme, unless that is broken.
        made.note_latest({name: tried})
    elif not comes_back_with_the_show:
        look = look_at(theme) or look_id(theme)
        made.note_latest({name: look if own.has(look) else made.freeze(theme)})
    if not comes_back_with_the_show:
        return {}
    # Its art/ may be a link to a folder elsewhere, which a walk through the show would not enter.
    return {(Path(name) / file).as_posix(): theme / file for file in files_of_theme(theme)}


def _lies_in(show: Path, name: str, theme: Path) -> bool:
    """Says whether the theme's name will still lead to it once the show has been restored elsewhere."""
    is_plain = not Path(name).is_absolute() and ".." not in Path(name).parts
    return is_plain and theme.resolve().is_relative_to(show.resolve())


def _by_name_in_backup(store: LookStore, *files: Path) -> dict[str, Path]:
    return {file.relative_to(store.folder.parent).as_posix(): file for file in files if file.exists()}


def _theme_names_of(show: Path) -> list[str]:
    with contextlib.suppress(Refused):  # That is told with the rest of the settings, and what has aired is still kept.
        return theme_names(load_settings(show))
    return []


def _looks_in_record(show: Path) -> set[str]:
    path = journal_path(show, live=True)
    with contextlib.suppress(Refused):  # A record that cannot be read is refused as the backup is audited.
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as journal:
                return every_look_aired(journal) - {DEFAULT_LOOK}
    return set()
