"""Gathers what a backup needs besides the files in a show's folder: its looks, and the rule files that it names."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.paperwork.backup_looks import looks_for_backup
from studio.rundown import store
from studio.settings.settings_file import editing, use_rule_files
from studio.settings.show_settings import FILE_NAME, load_settings


class OutsideFiles(NamedTuple):
    files: dict[str, Path]  # by their names in the backup, with a show.toml and a rundown that use those if need be
    lacking: list[str]  # a sentence for each thing that could not be found


def outside_files(folder: Path, scratch: Path) -> OutsideFiles:
    found = OutsideFiles({}, [])
    for gather in (looks_for_backup, _named_in_settings, _named_in_rundown):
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
