"""Writes show.toml, keeping its comments."""

import contextlib
import copy
import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.toml_editor import TomlFile, change_data
from studio.common.files.user_files import check_model, read_toml_with_text
from studio.common.resources import CONFIG
from studio.games.interface import Rules
from studio.games.registry import read_game_name
from studio.games.rule_files import rules_text
from studio.hardware.devices import DeviceSettings
from studio.journal.show_folder import journal_path
from studio.settings.sections import SECTIONS, named_things
from studio.settings.show_settings import FILE_NAME, Settings


def is_show(folder: Path) -> bool:
    signs = (folder / FILE_NAME, journal_path(folder, live=True), journal_path(folder, live=False))
    return any(path.exists() for path in signs)


def refuse_unless_a_show(folder: Path) -> None:
    if not is_show(folder):
        raise Refused(f"{folder} is not a show folder. Pick one that has a {FILE_NAME}, or make a new show.")


def refuse_if_a_show(folder: Path) -> None:
    if (folder / FILE_NAME).exists():
        raise Refused(f"{folder} is a show already, and was left as it is. Open it, or name a new folder.")


def new_show(folder: Path) -> None:
    refuse_if_a_show(folder)
    save_text(folder / FILE_NAME, read_toml_with_text(CONFIG / FILE_NAME)[1])


def save_settings(folder: Path, changes: Mapping[str, object]) -> Settings:
    """Sets keys at the top of the file. Returns the settings as the file now has them."""
    with editing(folder) as data:
        data.update(changes)
        return check_model(Settings, data, folder / FILE_NAME)


def use_rule_files(data: dict[str, Any], files: Mapping[str, str]) -> None:
    """Names a rule file for each of these games in a show.toml's data, however that spells the game."""
    as_spelt = {read_game_name(typed): typed for typed in data.get("rules", ())}
    for game, file in files.items():
        change_data(data, ("rules", as_spelt.get(game, game)), file)


def use_themes(data: dict[str, Any], new_names: Mapping[str, str]) -> None:
    """Gives these themes their new names, wherever a show.toml's data names them."""
    for theme in named_things(data, "theme"):
        theme.rename(new_names.get(theme.value, theme.value))


def save_rules(folder: Path, rules: Rules) -> Settings:
    """Saves the rules in a new file, and makes the show use it. Earlier versions stay as they are."""
    names = (f"rules/{rules.game}-{number}.toml" for number in itertools.count(1))
    name = next(name for name in names if not (folder / name).exists())
    save_text(folder / name, rules_text(rules))
    with editing(folder) as data:
        use_rule_files(data, {rules.game: name})
        return check_model(Settings, data, folder / FILE_NAME)


def save_actions(
    folder: Path, device: DeviceSettings, table: str, actions: Mapping[str, str], key: str
) -> DeviceSettings:
    """Saves one of a device's tables of actions, such as `buttons`, and gives the device as the file now has it.

    If the file has that table already, only `key` changes.
    """
    with editing(folder) as data:
        devices = data.setdefault("device", [])
        entry = next((entry for entry in devices if str(entry.get("url")).strip() == device.url), None)
        if entry is None:  # The device was named on the command line, so the file does not have it yet.
            entry = {"url": device.url, "driver": device.driver}
            devices.append(entry)
        entry[table] = {**entry[table], key: actions[key]} if table in entry else dict(actions)
        return check_model(DeviceSettings, entry, folder / FILE_NAME)


@contextlib.contextmanager
def editing(folder: Path, starting_from: Path = CONFIG / FILE_NAME) -> Iterator[dict[str, Any]]:
    """Yields show.toml's data, and saves what was changed unless the block raises. A new file begins as a copy."""
    heading_depths = {key: 2 for key, section in SECTIONS.items() if section.shape == "named"}
    file = TomlFile(folder / FILE_NAME, heading_depths, starting_from)
    data = copy.deepcopy(file.data)
    yield data
    file.save(file.text_with_data(data))
