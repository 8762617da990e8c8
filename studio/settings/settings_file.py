"""Writes show.toml, keeping its comments."""

import contextlib
import itertools
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import check_model, read_toml_with_text
from studio.common.resources import CONFIG
from studio.games.interface import Rules
from studio.games.rule_files import rules_text
from studio.hardware.devices import DeviceSettings
from studio.journal.show_folder import journal_path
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


def save_settings(folder: Path, changes: Mapping[str, object], table: str = "") -> Settings:
    """Sets keys in `table`, or at the top of the file. Returns the settings as the file now has them."""
    with editing(folder) as document:
        section = document.setdefault(table, {}) if table else document
        for key, value in changes.items():
            section[key] = value
        return check_model(Settings, document.unwrap(), folder / FILE_NAME)


def save_rules(folder: Path, rules: Rules) -> Settings:
    """Saves the rules in a new file, and makes the show use it. Earlier versions stay as they are."""
    names = (f"rules/{rules.game}-{number}.toml" for number in itertools.count(1))
    name = next(name for name in names if not (folder / name).exists())
    save_text(folder / name, rules_text(rules))
    return save_settings(folder, {rules.game: name}, "rules")


def save_actions(folder: Path, device: DeviceSettings, table: str, actions: Mapping[str, str], key: str) -> None:
    """Saves one of a device's tables of actions, such as `buttons`. If the file has that table, only `key` changes."""
    with editing(folder) as document:
        devices = tables_in(document, "device")
        urls = [str(entry.get("url")).strip() for entry in devices]
        if device.url in urls:
            entry = devices[urls.index(device.url)]
        else:  # The device was named on the command line, so the file does not have it yet.
            devices.append({"url": device.url, "driver": device.driver})
            entry = devices[-1]
        inline = tomlkit.inline_table()
        inline.update({**entry[table], key: actions[key]} if table in entry else actions)
        entry.pop(table, None)
        entry[table] = inline


def tables_in(document: Any, key: str) -> Any:
    """The list as [[key]] tables, which can be added to. It may have been absent, or written as `key = [...]`."""
    if not isinstance(document.get(key), AoT):
        tables = tomlkit.aot()
        for values in document.pop(key, ()):
            tables.append(values.unwrap())
        document[key] = tables
    return document[key]


@contextlib.contextmanager
def editing(folder: Path, starting_from: Path = CONFIG / FILE_NAME) -> Iterator[Any]:
    """Yields show.toml as a document, and saves it unless the block raises. A new one begins as `starting_from`."""
    path = folder / FILE_NAME
    _, text = read_toml_with_text(path if path.exists() else starting_from)
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise Refused(f"{path} was not changed, because it is not valid TOML: {error}. Mend it by hand.") from None
    yield document
    changed = tomlkit.dumps(document)
    try:
        tomllib.loads(changed)
    except tomllib.TOMLDecodeError:  # tomlkit can write what cannot be read, given a file in an unusual style.
        raise Refused(f"{path} was not changed, because of how it is laid out. Make this change by hand.") from None
    if not path.exists() or changed != text:
        save_text(path, changed)
