"""The parts of show.toml that the Studio page lists, and how one of them is read, saved or removed.

Only the keys that the operator changed are written, so the file's comments and everything else in it stay as they are.
"""

import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from studio.common.errors import Refused
from studio.common.files.toml_editor import change_data
from studio.common.files.user_files import BadKey, check_model
from studio.common.processes.in_time import read_in_time
from studio.common.text import one_line
from studio.games.registry import GAMES
from studio.osc.transport.network import BOARD_ADDRESS
from studio.settings.forms import FormField, form_of
from studio.settings.plain_data import plain_table
from studio.settings.sections import SECTIONS
from studio.settings.settings_file import editing
from studio.settings.show_settings import FILE_NAME, Settings, free_board_name
from studio.settings.theme_files import find_theme

Texts = dict[str, str]
"""What a form shows, by the key of each field."""

_NAME = FormField("name", "Name", "Such as lights", "text")
_FIRST_ACTIONS = {"lines": ("text", {"stop": "stop"}), "gpi": ("contacts", {"cts": "stop"})}


class Item(NamedTuple):
    section: str  # a key of `SECTIONS`
    key: int | str | None = ""  # its place in a list, or a destination's name. None means that it is new.


class FieldFault(Refused):
    def __init__(self, key: str, problem: str) -> None:
        """Blames the form's field `key`. With no key, the fault is in the item as a whole."""
        super().__init__(problem[:1].upper() + problem[1:])
        self.key = key


def fields_of(section: str) -> list[FormField]:
    keys = SECTIONS[section].fields
    fields = [field for field in form_of(SECTIONS[section].model) if field.key in keys]
    return [_NAME, *fields] if SECTIONS[section].shape == "named" else fields


def items_in(settings: Settings) -> list[Item]:
    items = []
    for key, section in SECTIONS.items():
        if section.shape == "list":
            items += [Item(key, place) for place in range(len(getattr(settings, key)))]
        elif section.shape == "named":
            items += [Item(key, name) for name in sorted(getattr(settings, key), key=str.casefold)]
        elif not section.listed.only_with or getattr(settings, section.listed.only_with):
            items.append(Item(key))
    return items


def settings_of(item: Item, settings: Settings) -> Any:
    """Gives that one item's own settings, such as a `BoardSettings`."""
    shape = SECTIONS[item.section].shape
    if shape == "top":
        return settings
    part = getattr(settings, item.section)
    return part if shape == "table" else part[item.key]


def summary_of(item: Item, settings: Settings) -> str:
    section = SECTIONS[item.section]
    return str(item.key) if section.shape == "named" else section.listed.summary(settings_of(item, settings))


def texts_of(item: Item, settings: Settings) -> Texts:
    table = _first_values(item.section, settings) if item.key is None else plain_table(settings_of(item, settings))
    if SECTIONS[item.section].shape == "named":
        table["name"] = item.key
    return {field.key: field.text_of(table.get(field.key)) for field in fields_of(item.section)}


def save_item(folder: Path, item: Item, shown: Texts, typed: Texts) -> Item:
    """Saves what was changed in a form that began with `shown`. Gives the item as it is now known."""
    with editing(folder) as data:
        _refuse_if_changed_on_disk(item, shown, _settings_in(data))
        fields = {field.key: field for field in fields_of(item.section)}
        was = {key: field.text_of(None) for key, field in fields.items()} if item.key is None else shown
        changed = {key: _value_of(fields[key], text, folder) for key, text in typed.items() if text != was[key]}
        if SECTIONS[item.section].shape == "named":
            changed.pop("name", None)
            item = _name_table(data, item, typed["name"])
        elif item.key is None:
            data.setdefault(item.section, []).append({})
            item = Item(item.section, len(data[item.section]) - 1)
        if item.section == "show" and "theme" in changed:
            _restyle_boards(data, shown["theme"], changed["theme"] or "default")

        table = _table_of(item, data)
        _set_keys(table, changed)
        if item.section == "device":
            _suit_keys_to_driver(table, fields.values())
        if item.section == "destination":
            _keep_only_keys_for(typed["protocol"], table, fields.values())
        _check(data, item, fields)
    return item


def remove_item(folder: Path, item: Item, shown: Texts) -> None:
    with editing(folder) as data:
        settings = _settings_in(data)
        _refuse_if_changed_on_disk(item, shown, settings)
        for kind, rows in (("Cues", settings.cue), ("Fixtures' levels", settings.fixture)):
            if item.section == "destination" and any(row.to == item.key for row in rows):
                raise Refused(f"{kind} are sent to {item.key}. Remove them, or send them elsewhere, first.")
        del data[item.section][item.key]
        if not data[item.section]:
            del data[item.section]
        _settings_in(data)


def _settings_in(data: dict[str, Any]) -> Settings:
    return check_model(Settings, data, FILE_NAME)


def _first_values(section: str, settings: Settings) -> dict[str, Any]:
    if section == "board":
        taken = {board.listen.port for board in settings.board} | {settings.osc.listen.port}
        port = next(port for port in itertools.count(BOARD_ADDRESS.port) if port not in taken)
        return {"name": free_board_name(settings.board), "listen": f"127.0.0.1:{port}", "theme": settings.theme}
    if section == "cue":
        return {"to": next(iter(settings.names_of_destinations(take_cues=True)), None)}
    if section == "fixture":
        return {"game": next(iter(GAMES)), "to": next(iter(settings.names_of_destinations(take_cues=False)), None)}
    return {}


def _refuse_if_changed_on_disk(item: Item, shown: Texts, on_disk: Settings) -> None:
    if item.key is not None and (item not in items_in(on_disk) or texts_of(item, on_disk) != shown):
        raise Refused(
            f"This was changed in {FILE_NAME} meanwhile, so nothing was saved. Start afresh to see how it is."
        )


def _value_of(field: FormField, text: str, folder: Path) -> Any:
    try:
        value = field.value_of(text)
        return _place_as_meant(field, value, folder) if value and isinstance(value, str) else value
    except Refused as refusal:
        raise FieldFault(field.key, str(refusal)) from None


def _place_as_meant(field: FormField, place: str, folder: Path) -> str:
    """Gives a path that begins with ~/ in full. Refuses a place that show.toml would accept, but that cannot work."""
    if field.is_path and place.startswith("~/"):
        place = str(Path.home() / place[2:])
    if field.names == "theme":
        read_in_time(folder / place, lambda: find_theme(place, folder))
    if field.names == "file" and read_in_time(folder / place, (folder / place).is_dir):
        raise Refused(f"That is a folder. Add a name for the file, such as monday.{field.key}.")
    if field.names == "port" and re.fullmatch(r"[\w.-]+:\d+", place):
        raise Refused(f"For a device on the network, type socket://{place}.")
    return place


def _table_of(item: Item, data: dict[str, Any]) -> Any:
    shape = SECTIONS[item.section].shape
    if shape == "top":
        return data
    return data.setdefault(item.section, {}) if shape == "table" else data[item.section][item.key]


def _set_keys(table: dict[str, Any], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        change_data(table, (key,), value)


def _name_table(data: dict[str, Any], item: Item, typed: str) -> Item:
    """Makes or renames an item's table. A destination's cues and fixtures follow it to its new name."""
    try:
        name = one_line(typed, "It", 40)
    except Refused as refusal:
        raise FieldFault("name", str(refusal)) from None
    tables = data.setdefault(item.section, {})
    if name != item.key:
        if not name or name in tables:
            raise FieldFault("name", "Give it a name of its own, such as lights.")
        tables[name] = {} if item.key is None else tables.pop(item.key)
        for table in (*data.get("cue", ()), *data.get("fixture", ())):
            if item == Item("destination", table.get("to", "")):
                table["to"] = name
    return Item(item.section, name)


def _restyle_boards(data: dict[str, Any], old_theme: str, new_theme: str) -> None:
    """Gives the show's new theme to the boards that had its old one."""
    for board in data.get("board", ()):
        if board.get("theme", "default") == old_theme:
            board["theme"] = new_theme


def _keep_only_keys_for(driver_or_protocol: str, table: Any, fields: Iterable[FormField]) -> None:
    _set_keys(table, {field.key: None for field in fields if field.only_for not in ("", driver_or_protocol)})


def _suit_keys_to_driver(table: Any, fields: Iterable[FormField]) -> None:
    """Removes other drivers' keys from a device's table.

    A driver that needs a table of actions is given a first one, to which the line check can then add.
    """
    driver = str(table.get("driver", "studio")).strip().lower()
    _keep_only_keys_for(driver, table, fields)
    if driver in _FIRST_ACTIONS and not table.get(_FIRST_ACTIONS[driver][0]):
        _set_keys(table, dict([_FIRST_ACTIONS[driver]]))


def _check(data: dict[str, Any], item: Item, fields: Mapping[str, FormField]) -> None:
    try:
        _settings_in(data)
    except BadKey as fault:
        depth = {"top": 0, "table": 1}.get(SECTIONS[item.section].shape, 2)
        if item.section == "destination" and fault.location[0] != "destination":
            kind, place = fault.location[:2]
            raise FieldFault("protocol", f"That does not suit {kind} {int(place) + 1}: {fault.problem}") from None
        key = str(fault.location[depth]) if len(fault.location) > depth else ""
        is_empty = key in fields and key not in _table_of(item, data)
        raise FieldFault(key if key in fields else "", "This is needed." if is_empty else fault.problem) from None
