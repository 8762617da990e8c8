"""What a spare needs besides the record: the rundown, the rules and the day's settings, as they are now."""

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
from studio.settings.show_settings import Settings, rule_files
from studio.show.booking import Booking

_OF_THE_DAY = ("producer", "physical_chests", "timecode", "reveal_ms")  # the rest belong to one machine


class _Handover(FileModel):
    format: Format = FORMAT
    settings: dict[str, Any]
    rundown: tuple[Booking, ...]
    rules: dict[str, dict[str, Any]]  # by game, and by game and file for those of a booking


def pack(folder: Path, settings: Settings, rundown: Sequence[Booking]) -> dict[str, Any]:
    rules = {}
    for game, file in rule_files(rundown):
        with contextlib.suppress(Refused):  # and then the spare cannot start that game either
            rules[f"{game} {file}"] = settings.rules_for(game, folder, file).model_dump(mode="json")
    of_the_day = {key: getattr(settings, key) for key in _OF_THE_DAY}
    return _Handover(settings=of_the_day, rundown=tuple(rundown), rules=rules).model_dump(mode="json")


def unpack(packed: dict[str, Any], folder: Path, settings: Settings) -> Settings:
    """Writes it into the spare's folder, and returns the spare's settings as they now are."""
    given, files = check_model(_Handover, packed, "The main console's papers"), {}
    for name, data in given.rules.items():
        text = rules_text(rules := rules_from(data, "The main console's rules"))
        files[name] = f"rules/main-{rules.game}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.toml"
        save_text(folder / files[name], text)

    def file_for(game: str, file: str) -> str:
        return files.get(f"{game} {file}", "rules/broken-on-the-main-console.toml")

    save_rundown(
        folder,
        [each.model_copy(update={"rules": each.rules and file_for(each.game, each.rules)}) for each in given.rundown],
    )
    save_settings(folder, {game: file_for(game, "") for game in GAMES}, "rules")
    saved = save_settings(folder, {key: given.settings[key] for key in _OF_THE_DAY if key in given.settings})
    return settings.model_copy(update={key: getattr(saved, key) for key in (*_OF_THE_DAY, "rules")})
