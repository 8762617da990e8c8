"""What a spare needs besides the record: the rundown, the rules and the day's settings, as they are now.

The main console packs these into a file beside the mirror, and the spare unpacks them into its own show folder.
"""

import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.saving import save_text
from studio.common.user_files import FORMAT, FileModel, Format, check_model
from studio.games.registry import GAMES
from studio.games.rule_files import rules_from, rules_text
from studio.rundown.store import save_rundown
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import Settings, rule_files_needed
from studio.show.booking import Booking

_SHARED_SETTINGS = ("producer", "physical_chests", "timecode", "reveal_ms")  # The rest belong to one machine.
_MISSING_RULES = "rules/broken-on-the-main-console.toml"  # It never exists, so the spare refuses that game too.


class _Handover(FileModel):
    format: Format = FORMAT
    settings: dict[str, Any]
    rundown: tuple[Booking, ...]
    rules: dict[str, dict[str, Any]]  # by `_rules_key`


def _rules_key(game: str, own_file: str) -> str:
    return f"{game} {own_file}"


def pack(folder: Path, settings: Settings, rundown: Sequence[Booking]) -> dict[str, Any]:
    rules = {}
    for game, own_file in rule_files_needed(rundown):
        with contextlib.suppress(Refused):
            loaded = settings.rule_files(folder).load(game, own_file)
            rules[_rules_key(game, own_file)] = loaded.model_dump(mode="json")
    shared = {key: getattr(settings, key) for key in _SHARED_SETTINGS}
    return _Handover(settings=shared, rundown=tuple(rundown), rules=rules).model_dump(mode="json")


def unpack(packed: dict[str, Any], folder: Path, settings: Settings) -> Settings:
    """Writes it all into the spare's folder, and returns the spare's settings as they now are."""
    handover = check_model(_Handover, packed, "The main console's papers")
    saved_as = {key: _save_rules(data, folder) for key, data in handover.rules.items()}

    def file_for(game: str, own_file: str = "") -> str:
        return saved_as.get(_rules_key(game, own_file), _MISSING_RULES)

    rundown = [
        booking.model_copy(update={"rules": file_for(booking.game, booking.rules)}) if booking.rules else booking
        for booking in handover.rundown
    ]
    save_rundown(folder, rundown)
    save_settings(folder, {game: file_for(game) for game in GAMES}, "rules")
    saved = save_settings(folder, {key: value for key, value in handover.settings.items() if key in _SHARED_SETTINGS})
    return settings.model_copy(update={key: getattr(saved, key) for key in (*_SHARED_SETTINGS, "rules")})


def _save_rules(data: dict[str, Any], folder: Path) -> str:
    """The file is named by its content, so the same rules are always the same file."""
    rules = rules_from(data, "The main console's rules")
    text = rules_text(rules)
    name = f"rules/main-{rules.game}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.toml"
    save_text(folder / name, text)
    return name
