"""The parts of show.toml that the Set-up page lists, and how one of them is read, saved or removed.

Only the keys that the operator changed are written, so the file's comments and everything else in it stay as they are.
"""

import itertools
import re
from collections.abc import Iterable, Mapping, MutableMapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tomlkit
from pydantic import BaseModel
from tomlkit.items import InlineTable

from studio.common.errors import Refused
from studio.common.files.user_files import BadKey, check_model
from studio.common.text import one_line
from studio.cues.cue_map import Cue
from studio.cues.destinations import CueDestination
from studio.games.registry import GAMES
from studio.hardware.devices import DeviceSettings
from studio.lights.fixtures import FixtureRow, LightSettings
from studio.ltc.settings import LtcSettings
from studio.osc.transport.network import BOARD_ADDRESS
from studio.settings.board_settings import BoardSettings
from studio.settings.forms import FormField, form_of
from studio.settings.plain_data import plain_table
from studio.settings.settings_file import editing, tables_in
from studio.settings.show_settings import FILE_NAME, OscSettings, Settings, free_board_name

Section = Literal["show", "osc", "ltc", "board", "device", "destination", "cue", "fixture", "lights"]
Texts = dict[str, str]
"""What a form shows, by the key of each field."""

_MODELS: dict[Section, type[BaseModel]] = {
    "show": Settings,
    "osc": OscSettings,
    "ltc": LtcSettings,
    "board": BoardSettings,
    "device": DeviceSettings,
    "destination": CueDestination,
    "cue": Cue,
    "fixture": FixtureRow,
    "lights": LightSettings,
}
_LISTS: tuple[Section, ...] = ("board", "device", "cue", "fixture")
_SINGLE_TABLES: tuple[Section, ...] = ("osc", "ltc", "lights")
_DESTINATION_NAME = FormField("name", "Name", "Such as lights", "text", (), "", "", None)
_FIRST_ACTIONS = {"lines": ("text", {"stop": "stop"}), "gpi": ("contacts", {"cts": "stop"})}


class Item(NamedTuple):
    section: Section
    key: int | str | None = ""  # its place in a list, or a destination's name. None means that it is new.


class FieldFault(Refused):
    def __init__(self, key: str, problem: str) -> None:
        """With no key, the fault is in the item as a whole."""
        super().__init__(problem[:1].upper() + problem[1:])
        self.key = key


def fields_of(section: Section) -> list[FormField]:
    fields = form_of(_MODELS[section])
    return [_DESTINATION_NAME, *fields] if section == "destination" else fields


def items_in(settings: Settings) -> list[Item]:
    return [
        Item("show"),
        *(Item("board", place) for place in range(len(settings.board))),
        *(Item("device", place) for place in range(len(settings.device))),
        *(Item("destination", name) for name in sorted(settings.destination, key=str.casefold)),
        *(Item("cue", place) for place in range(len(settings.cue))),
        *(Item("fixture", place) for place in range(len(settings.fixture))),
        *([Item("lights")] if settings.fixture else []),
        Item("osc"),
        Item("ltc"),
    ]


def texts_of(item: Item, settings: Settings) -> Texts:
    if item.key is None:
        table = _first_values(item.section, settings)
    elif item.section == "show":
        table = plain_table(settings)
    elif item.section in _SINGLE_TABLES:
        table = plain_table(getattr(settings, item.section))
    else:
        table = {"name": item.key} if item.section == "destination" else {}
        table |= plain_table(getattr(settings, item.section)[item.key])
    return {field.key: field.text_of(table.get(field.key)) for field in fields_of(item.section)}


def save_item(folder: Path, item: Item, shown: Texts, typed: Texts) -> Item:
    """`shown` is what the form began with. Gives the item as it is now known."""
    with editing(folder) as document:
        _refuse_if_changed_on_disk(item, shown, _settings_in(document))
        fields = {field.key: field for field in fields_of(item.section)}
        is_new = item.key is None
        was = {key: field.text_of(None) for key, field in fields.items()} if is_new else shown
        changed = {key: _value_of(fields[key], text) for key, text in typed.items() if text != was[key]}
        changed |= _places_as_meant(changed, folder)
        if item.section == "destination":
            changed.pop("name", None)
            item = _name_destination(document, item, typed["name"])
        if item.section == "show" and "theme" in changed:
            _restyle_boards(document, shown["theme"], changed["theme"] or "default")

        table = tomlkit.table() if is_new and item.section in _LISTS else _table_of(item, document)
        _set_keys(table, changed)
        if item.section == "device":
            _suit_keys_to_driver(table, fields.values())
        if item.section == "destination":
            _keep_only_keys_for(typed["protocol"], table, fields.values())
        if is_new and item.section in _LISTS:
            item = _append(document, item.section, table)
        _check(document, item, fields)
    return item


def remove_item(folder: Path, item: Item, shown: Texts) -> None:
    with editing(folder) as document:
        settings = _settings_in(document)
        _refuse_if_changed_on_disk(item, shown, settings)
        for kind, rows in (("Cues", settings.cue), ("Fixtures' levels", settings.fixture)):
            if item.section == "destination" and any(row.to == item.key for row in rows):
                raise Refused(f"{kind} are sent to {item.key}. Remove them, or send them elsewhere, first.")
        del document[item.section][item.key]
        if not document[item.section]:
            del document[item.section]
        _settings_in(document)


def _settings_in(document: Any) -> Settings:
    return check_model(Settings, document.unwrap(), FILE_NAME)


def _first_values(section: Section, settings: Settings) -> dict[str, Any]:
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


def _value_of(field: FormField, text: str) -> Any:
    try:
        return field.value_of(text)
    except Refused as refusal:
        raise FieldFault(field.key, str(refusal)) from None


def _places_as_meant(changed: Mapping[str, Any], folder: Path) -> dict[str, str]:
    """Gives the paths that begin with ~/ in full. Refuses a place that show.toml would accept, but that cannot work."""
    paths = {key: changed[key] for key in ("theme", "mirror") if changed.get(key)}
    in_full = {key: str(Path.home() / path[2:]) for key, path in paths.items() if path.startswith("~/")}
    if "mirror" in paths and (folder / (paths | in_full)["mirror"]).is_dir():
        raise FieldFault("mirror", "That is a folder. Add a name for the file, such as monday.mirror.")
    if re.fullmatch(r"[\w.-]+:\d+", url := changed.get("url") or ""):
        raise FieldFault("url", f"For a device on the network, type socket://{url}.")
    return in_full


def _table_of(item: Item, document: Any) -> Any:
    if item.section == "show":
        return document
    section = document.setdefault(item.section, tomlkit.table())
    return section if item.section in _SINGLE_TABLES else section[item.key]


def _set_keys(table: MutableMapping[str, Any], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict):
            table.pop(key, None)
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = value


def _append(document: Any, section: Section, table: Any) -> Item:
    items = tables_in(document, section)
    table.trivia.indent = "\n"  # an empty line before it
    items.append(table)
    return Item(section, len(items) - 1)


def _name_destination(document: Any, item: Item, typed: str) -> Item:
    """Makes or renames its table. Its cues and fixtures follow it."""
    try:
        name = one_line(typed, "It", 40)
    except Refused as refusal:
        raise FieldFault("name", str(refusal)) from None
    if isinstance(document.get("destination"), InlineTable):
        document["destination"] = document.pop("destination").unwrap()
    destinations = document.setdefault("destination", tomlkit.table(is_super_table=True))
    if name != item.key:
        if not name or name in destinations:
            raise FieldFault("name", "Give it a name of its own, such as lights.")
        destinations[name] = tomlkit.table() if item.key is None else destinations.pop(item.key)
        for table in (*document.get("cue", ()), *document.get("fixture", ())):
            if item.key is not None and table.get("to") == item.key:
                table["to"] = name
    return Item("destination", name)


def _restyle_boards(document: Any, old_theme: str, new_theme: str) -> None:
    """Boards that had the show's theme go on having it."""
    for board in document.get("board", ()):
        if board.get("theme", "default") == old_theme:
            board["theme"] = new_theme


def _keep_only_keys_for(driver_or_protocol: str, table: Any, fields: Iterable[FormField]) -> None:
    _set_keys(table, {field.key: None for field in fields if field.only_for not in ("", driver_or_protocol)})


def _suit_keys_to_driver(table: Any, fields: Iterable[FormField]) -> None:
    """Other drivers' keys go. A driver that needs a table of actions gets one, which pressing can then add to."""
    driver = str(table.get("driver", "studio")).strip().lower()
    _keep_only_keys_for(driver, table, fields)
    if driver in _FIRST_ACTIONS and not table.get(_FIRST_ACTIONS[driver][0]):
        _set_keys(table, dict([_FIRST_ACTIONS[driver]]))


def _check(document: Any, item: Item, fields: Mapping[str, FormField]) -> None:
    try:
        _settings_in(document)
    except BadKey as fault:
        depth = {"show": 0, **dict.fromkeys(_SINGLE_TABLES, 1)}.get(item.section, 2)
        if item.section == "destination" and fault.location[0] != "destination":
            kind, place = fault.location[:2]
            raise FieldFault("protocol", f"That does not suit {kind} {int(place) + 1}: {fault.problem}") from None
        key = str(fault.location[depth]) if len(fault.location) > depth else ""
        is_empty = key in fields and key not in _table_of(item, document)
        raise FieldFault(key if key in fields else "", "This is needed." if is_empty else fault.problem) from None
