"""What a spare needs besides the record: the rundown, the rules, the settings and the equipment, as they are now.

The console in charge packs these into a file beside the mirror, and into a kit. To be compared, a set-up is laid out
flat, as one value for each *key*: "producer", "osc.send", "destination.desk", "rules.chest", "rundown" and so on. A
list, such as the cues, is one value. Rules are given by what their files hold, and never by their names.
"""

import socket
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from studio.common.errors import FileUnreachable, Refused
from studio.common.files.toml_editor import change_data
from studio.common.files.user_files import FORMAT, MAX_TOML_BYTES, FileModel, Format, check_model, read_bytes
from studio.common.processes.in_time import ANSWER_SECONDS, read_in_time
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules
from studio.settings.plain_data import plain_table
from studio.settings.sections import keys_that_go
from studio.settings.show_settings import Settings, rule_files_needed
from studio.settings.traits import ToSpare
from studio.show.booking import Booking

Values = dict[str, Any]
"""A set-up laid out flat. A setting that has its default is left out."""

RUNDOWN = "rundown"
RULES = "rules"
UNREADABLE = "unreadable"
"""The value of rules whose file is broken."""


class SharedSetup(FileModel):
    format: Format = FORMAT
    settings: dict[str, Any]
    rundown: tuple[Booking, ...]
    rules: dict[str, dict[str, Any]]  # by `_rules_key`
    equipment: dict[str, Any] = Field(default_factory=dict)  # tables of show.toml, in the main console's terms
    themes: dict[str, str] = Field(default_factory=dict)  # the id of each one's latest look, by its name
    machine: str = ""  # the name of the one that packed it
    folder: str = ""  # where the show is on that machine
    changes: dict[str, list[str]] = Field(default_factory=dict)  # by key: see history.py
    left_out: list[str] = Field(default_factory=list)  # the keys whose files that console could not read
    only: list[str] | None = None

    @classmethod
    def read(cls, packed: Mapping[str, Any]) -> Self:
        return check_model(cls, packed, "The other console's set-up")

    def values(self) -> Values:
        values = flat(plain_table(check_model(Settings, self.settings, "The other console's settings")))
        values |= flat(self.equipment)
        values |= {f"{RULES}.{game}": self._rules_for(game) for game in GAMES}
        bookings = [
            booking.model_dump() | {"rules": booking.rules and self._rules_for(booking.game, booking.rules)}
            for booking in self.rundown
        ]
        return values | ({RUNDOWN: bookings} if bookings else {})

    def with_only(self, keys: Collection[str]) -> Self:
        """Gives this set-up with nothing to say of any other key."""
        return self.model_copy(update={"only": sorted(keys)})

    def speaks_of(self, key: str) -> bool:
        return key not in self.left_out and (self.only is None or key in self.only)

    def games_lacking_rules(self) -> list[str]:
        """Lists the games that have a rule file which could not be read."""
        needed = rule_files_needed(self.rundown)
        return list(dict.fromkeys(game for game, file in needed if self._rules_for(game, file) == UNREADABLE))

    def is_from_this_machine(self) -> bool:
        return self.machine == socket.gethostname()

    def is_from(self, folder: Path) -> bool:
        return self.is_from_this_machine() and self.folder == str(folder.resolve())

    def _rules_for(self, game: str, own_file: str = "") -> object:
        return self.rules.get(_rules_key(game, own_file), UNREADABLE)


def _rules_key(game: str, own_file: str) -> str:
    return f"{game} {own_file}"


def path_of(key: str) -> tuple[str, ...]:
    """Gives the place of a key's value in show.toml's data. A destination's own name may have dots."""
    return tuple(key.split(".", 1))


def is_equipment(key: str) -> bool:
    return path_of(key)[0] in _EQUIPMENT


def flat(data: Mapping[str, Any]) -> Values:
    values: Values = {}
    for name, value in data.items():
        values |= {f"{name}.{key}": inner for key, inner in value.items()} if isinstance(value, dict) else {name: value}
    return values


def equipment_in(values: Values) -> dict[str, Any]:
    """Gives the equipment among these values, as tables of show.toml."""
    data: dict[str, Any] = {}
    for key, value in values.items():
        if is_equipment(key) and value is not None:
            change_data(data, path_of(key), value)
    return data


_EQUIPMENT = keys_that_go(ToSpare.AS_EQUIPMENT)


class SetupReader:
    """Reads a folder's own set-up. While a rule file cannot be reached, it goes on giving what that last held."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._last_read: dict[tuple[str, Path], tuple[bytes, dict[str, Any]]] = {}  # by the game and the file

    def read(self, settings: Settings, rundown: Sequence[Booking]) -> SharedSetup:
        data = plain_table(settings)
        return SharedSetup(
            settings={key: data[key] for key in keys_that_go(ToSpare.ALWAYS) if key in data},
            rundown=tuple(rundown),
            rules=self.read_rules(settings, rundown),
            equipment={key: data[key] for key in _EQUIPMENT if key in data},
            machine=socket.gethostname(),
            folder=str(self._folder.resolve()),
        )

    def read_rules(self, settings: Settings, rundown: Sequence[Booking]) -> dict[str, dict[str, Any]]:
        """Gives each set of rules by its `_rules_key`. Those that are broken, or were never read, are left out."""
        rules = {}
        deadline = time.perf_counter() + ANSWER_SECONDS  # However many files hang, the wait is for one or two.
        for game, own_file in rule_files_needed(rundown):
            name = own_file or settings.rules.get(game)
            path = self._folder / name if name else GAMES[game].default_file
            try:
                if time.perf_counter() < deadline or (game, path) not in self._last_read:
                    self._read_again(game, path, may_hang=bool(name))
            except FileUnreachable:
                pass
            except Refused:
                self._last_read.pop((game, path), None)
            if (game, path) in self._last_read:
                rules[_rules_key(game, own_file)] = self._last_read[game, path][1]
        return rules

    def _read_again(self, game: str, path: Path, may_hang: bool) -> None:
        last = self._last_read.get((game, path))

        def read() -> tuple[bytes, dict[str, Any]]:
            content = read_bytes(path, MAX_TOML_BYTES)
            return last if last and last[0] == content else (content, load_rules(game, path).model_dump(mode="json"))

        self._last_read[game, path] = read_in_time(path, read) if may_hang else read()
