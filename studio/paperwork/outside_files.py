"""Gathers what a backup needs besides the files in a show's folder: its looks, and the rule files that it names."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.journal.looks import every_look_aired
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import is_in_use, journal_path
from studio.looks.hashes import look_id
from studio.looks.source import theme_or_its_look
from studio.looks.store import LookStore, look_at, looks_of
from studio.rundown import store
from studio.settings.settings_file import editing, use_rule_files
from studio.settings.show_settings import FILE_NAME, load_settings
from studio.settings.theme_files import DEFAULT, LOOKS_FOLDER, files_of_theme
from studio.settings.theme_folders import theme_names
from studio.show.looks import DEFAULT_LOOK


class OutsideFiles(NamedTuple):
    files: dict[str, Path]  # by their names in the backup, with a show.toml and a rundown that use those if need be
    lacking: list[str]  # a sentence for each thing that could not be found


def outside_files(folder: Path, scratch: Path) -> OutsideFiles:
    found = OutsideFiles({}, [])
    for gather in (_looks, _named_in_settings, _named_in_rundown):
        try:
            found.files.update(gather(folder, scratch, found.lacking))
        except Refused as fault:  # The file itself is backed up as it is.
            found.lacking.append(f"{fault} Whatever it names outside the show's folder is not in the backup.")
    return found._replace(lacking=list(dict.fromkeys(found.lacking)))


def _note_those_missing(paths: Iterable[Path], lacking: list[str]) -> None:
    lacking += [
        f"{path} is not there, so it is not in the backup." for path in dict.fromkeys(paths) if not path.exists()
    ]


def _is_outside(path: Path, folder: Path) -> bool:
    return path.exists() and not path.resolve().is_relative_to(folder.resolve())


def _leaves_its_folder(name: Path) -> bool:
    """Says whether a name could lead back into the original show once the backup has been restored elsewhere."""
    return name.is_absolute() or ".." in name.parts


def _looks(folder: Path, scratch: Path, lacking: list[str]) -> dict[str, Path]:
    """Gathers every look that has aired, and one of each theme, to stand in for it where the show is restored."""
    own, made = looks_of(folder), LookStore(scratch / LOOKS_FOLDER)
    stores = dict.fromkeys(sorted(own.kept_for_good() | _looks_in_record(folder)), own)
    # A running console has tried each theme, so its latest look is the theme as it is, unless that is broken.
    latest = {theme: look for theme, look in own.latest().items() if own.has(look)} if is_in_use(folder) else {}
    themes = {}
    files: dict[str, Path] = {}
    with contextlib.suppress(Refused):  # That is told with the rest of the settings, and what has aired is still kept.
        themes = dict.fromkeys(theme_names(load_settings(folder)))
    for name in themes:
        try:
            theme = theme_or_its_look(name, folder)
            if theme == DEFAULT:
                continue
            is_left_behind = _is_outside(theme, folder) or _leaves_its_folder(Path(name)) or look_at(theme)
            if is_left_behind or name in latest:
                look = latest.get(name) or look_at(theme) or look_id(theme)
                stores[look] = own if own.has(look) else made
                made.note_latest({name: look if own.has(look) else made.freeze(theme)})
            if (
                not is_left_behind
            ):  # Its art/ may be a link to a folder elsewhere, which a walk through the show would not enter.
                files |= {(Path(name) / file).as_posix(): theme / file for file in files_of_theme(theme)}
        except (Refused, OSError) as fault:
            lacking.append(str(fault))
    for look, holder in stores.items():
        try:
            holder.check_is_whole(look)
        except Refused as fault:
            lacking.append(str(fault))
        stored = filter(Path.exists, (*holder.stored_files(look), holder.path_for(look, "aired")))
        files |= {file.relative_to(holder.folder.parent).as_posix(): file for file in stored}
    lists = (made.path_for("latest", "json"), own.path_for("on-air", "json"))
    return files | {f"{LOOKS_FOLDER}/{file.name}": file for file in lists if file.exists()}


def _looks_in_record(folder: Path) -> set[str]:
    path = journal_path(folder, live=True)
    with contextlib.suppress(Refused):  # A record that cannot be read is refused as the backup is audited.
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as journal:
                return every_look_aired(journal) - {DEFAULT_LOOK}
    return set()


def _named_in_settings(folder: Path, scratch: Path, lacking: list[str]) -> dict[str, Path]:
    settings = load_settings(folder)
    _note_those_missing((folder / file for file in settings.rules.values()), lacking)
    files: dict[str, Path] = {}
    new_rules = {}
    for game, file in settings.rules.items():
        if _is_outside(folder / file, folder):
            new_rules[game] = f"rules/{game}-from-outside/{file.name}"
            files[new_rules[game]] = folder / file
        elif _leaves_its_folder(file) and (folder / file).exists():
            new_rules[game] = (folder / file).resolve().relative_to(folder.resolve()).as_posix()
    if new_rules:
        with editing(scratch, starting_from=folder / FILE_NAME) as data:
            use_rule_files(data, new_rules)
        files[FILE_NAME] = scratch / FILE_NAME
    return files


def _named_in_rundown(folder: Path, scratch: Path, lacking: list[str]) -> dict[str, Path]:
    bookings = store.load_rundown(folder)
    _note_those_missing((folder / line.rules for line in bookings if line.rules), lacking)
    outside = dict.fromkeys(
        line.rules
        for line in bookings
        if line.rules and _leaves_its_folder(Path(line.rules)) and (folder / line.rules).exists()
    )
    new_names = {
        name: f"rules/booked-from-outside-{number}/{Path(name).name}" for number, name in enumerate(outside, 1)
    }
    if not new_names:
        return {}
    store.save_rundown(
        scratch, [line.model_copy(update={"rules": new_names.get(line.rules, line.rules)}) for line in bookings]
    )
    return {new: folder / name for name, new in new_names.items()} | {store.FILE_NAME: scratch / store.FILE_NAME}
