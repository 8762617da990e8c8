"""What a spare needs besides the record: the rundown, the rules and the day's settings, as they are now.

The main console packs these into a file beside the mirror, and the spare unpacks them into its own show folder. A
spare that was set up from a kit also takes the studio's equipment: the boards, devices, cues, addresses and themes.
"""

import hashlib
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from studio.common.errors import FileUnreachable, Refused
from studio.common.files.saving import save_text
from studio.common.files.toml_editor import change_data
from studio.common.files.user_files import FORMAT, FileModel, Format, check_model
from studio.common.text import counted
from studio.failover.differences import for_this_machine
from studio.failover.shared_themes import folder_on_spare
from studio.games.registry import GAMES
from studio.games.rule_files import rules_from, rules_text
from studio.rundown.store import save_rundown
from studio.settings.plain_data import plain_table, plain_value
from studio.settings.sections import SECTIONS, keys_that_go, named_things
from studio.settings.settings_file import editing, use_rule_files
from studio.settings.show_settings import Settings, rule_files_needed
from studio.settings.traits import ToSpare
from studio.show.booking import Booking
from studio.show.rule_files import RuleFiles

_MISSING_RULES = "rules/broken-on-the-main-console.toml"  # It never exists, so the spare refuses that game too.


class _SharedSetup(FileModel):
    format: Format = FORMAT
    settings: dict[str, Any]
    rundown: tuple[Booking, ...]
    rules: dict[str, dict[str, Any]]  # by `_rules_key`
    equipment: dict[str, Any] = Field(default_factory=dict)  # tables of show.toml
    themes: dict[str, str] = Field(default_factory=dict)  # the stamp of each folder, by its name in those tables
    machine: str = ""  # the main console's name for itself


def _rules_key(game: str, own_file: str) -> str:
    return f"{game} {own_file}"


class RulesToShare:
    """Reads the rules for a spare. While a file cannot be reached, the spare goes on having what it last held."""

    def __init__(self) -> None:
        self._last_read: dict[tuple[str, object], dict[str, Any]] = {}  # by the game and the file

    def read(self, rule_files: RuleFiles, rundown: Sequence[Booking]) -> dict[str, dict[str, Any]]:
        """Gives each set of rules by its `_rules_key`. Those that are broken, or were never read, are left out."""
        rules = {}
        for game, own_file in rule_files_needed(rundown):
            source = (game, own_file or rule_files.by_game.get(game))
            try:
                self._last_read[source] = rule_files.load(game, own_file).model_dump(mode="json")
            except FileUnreachable:
                pass
            except Refused:
                self._last_read.pop(source, None)
            if source in self._last_read:
                rules[_rules_key(game, own_file)] = self._last_read[source]
        return rules


def pack(
    folder: Path, settings: Settings, rundown: Sequence[Booking], theme_stamps: dict[str, str], rules: RulesToShare
) -> dict[str, Any]:
    for_every_spare = {key: getattr(settings, key) for key in keys_that_go(ToSpare.ALWAYS)}
    return _SharedSetup(
        settings={key: plain_value(value) for key, value in for_every_spare.items() if value is not None},
        rundown=tuple(rundown),
        rules=rules.read(settings.rule_files(folder), rundown),
        equipment={
            key: value for key, value in plain_table(settings).items() if key in keys_that_go(ToSpare.WITH_A_KIT)
        },
        themes=theme_stamps,
        machine=socket.gethostname(),
    ).model_dump(mode="json")


def stamps_in(packed: dict[str, Any]) -> list[str]:
    """Lists the stamps of the main console's own themes."""
    return list(_read(packed).themes.values())


def unpack(packed: dict[str, Any], folder: Path, settings: Settings) -> Settings:
    """Writes the main console's set-up into the spare's folder, and returns the spare's settings as they now are."""
    setup = _read(packed)
    saved_as = {key: _save_rules(data, folder) for key, data in setup.rules.items()}

    def file_for(game: str, own_file: str = "") -> str:
        return saved_as.get(_rules_key(game, own_file), _MISSING_RULES)

    rundown = [
        booking.model_copy(update={"rules": file_for(booking.game, booking.rules)}) if booking.rules else booking
        for booking in setup.rundown
    ]
    save_rundown(folder, rundown)
    values, taken = setup.settings, keys_that_go(ToSpare.ALWAYS)
    if settings.spare:
        themes = _themes_to_use(setup, folder, settings)
        values = values | for_this_machine(setup.equipment, settings.spare.instead | {"theme": themes})
        taken += keys_that_go(ToSpare.WITH_A_KIT)
    with editing(folder) as data:
        use_rule_files(data, {game: file_for(game) for game in GAMES})
        for key in taken:
            change_data(data, (key,), values.get(key))
        saved = check_model(Settings, data, "The main console's settings")
    return settings.model_copy(update={key: getattr(saved, key) for key in (*taken, *keys_that_go(ToSpare.AS_FILES))})


def games_lacking_rules(packed: dict[str, Any]) -> list[str]:
    """Lists the games that have a rule file which the main console could not read."""
    setup = _read(packed)
    needed = rule_files_needed(setup.rundown)
    return list(dict.fromkeys(game for game, own_file in needed if _rules_key(game, own_file) not in setup.rules))


def equipment_lacking(packed: dict[str, Any], settings: Settings) -> str:
    """Says what the main console has more of than these settings do, such as "2 cues and 1 device"."""
    equipment = _read(packed).equipment
    kinds = [key for key, section in SECTIONS.items() if section.shape == "list"]
    counts = {kind: len(equipment.get(kind, ())) - len(getattr(settings, kind)) for kind in kinds}
    return " and ".join(counted(count, kind) for kind, count in counts.items() if count > 0)


def _read(packed: dict[str, Any]) -> _SharedSetup:
    return check_model(_SharedSetup, packed, "The main console's set-up")


def _themes_to_use(setup: _SharedSetup, folder: Path, settings: Settings) -> dict[str, str]:
    """Gives the spare's name for each of the main console's themes. Until one has come, the last stays in its place."""
    places = zip(named_things(setup.equipment, "theme"), named_things(plain_table(settings), "theme"), strict=False)
    in_its_place = {on_main.value: on_spare.value for on_main, on_spare in places}
    copies = {name: folder_on_spare(stamp) for name, stamp in setup.themes.items()}
    return {
        name: copy if (folder / copy).exists() else in_its_place.get(name, settings.theme)
        for name, copy in copies.items()
    }


def _save_rules(data: dict[str, Any], folder: Path) -> str:
    """Saves rules in the spare's folder, and gives the file's name.

    The file is named by its content, so the same rules are always the same file.
    """
    rules = rules_from(data, "The main console's rules")
    text = rules_text(rules)
    name = f"rules/main-{rules.game}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.toml"
    save_text(folder / name, text)
    return name
