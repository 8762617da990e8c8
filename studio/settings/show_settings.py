"""A show's settings, from the show.toml in its folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from studio.common.errors import quoted, suggest
from studio.common.text import one_line
from studio.common.timecode import DEFAULT_RATE, read_rate
from studio.common.user_files import FORMAT, ONE_OR_MORE, FileModel, Format, check_model, read_toml, read_with
from studio.cues.cue_map import Cue, CueDestination
from studio.games.registry import GAMES, read_game_name
from studio.games.rule_files import RuleFiles
from studio.hardware.devices import DeviceSettings
from studio.osc.transport.network import (
    BOARD_ADDRESS,
    CONSOLE_ADDRESS,
    Address,
    Senders,
    read_address,
    read_destination,
)
from studio.settings.board_settings import BoardSettings
from studio.show.booking import Booking
from studio.show.public_view import DEFAULT_REVEAL_MS
from studio.show.rulings import MAX_NAME

FILE_NAME = "show.toml"


Destinations = Annotated[tuple[Annotated[Address, read_with(read_destination)], ...], ONE_OR_MORE]


class OscSettings(FileModel):
    listen: Annotated[Address, read_with(read_address)] = CONSOLE_ADDRESS
    send: Destinations = (BOARD_ADDRESS,)
    feedback: Destinations = ()
    allow: Senders = ()


class Settings(FileModel):
    format: Format = FORMAT
    reveal_ms: int = Field(DEFAULT_REVEAL_MS, ge=200, le=10_000)
    theme: str = "default"
    producer: Annotated[str, read_with(lambda typed: one_line(str(typed), "It", MAX_NAME))] = ""
    timecode: Annotated[str, read_with(read_rate)] = DEFAULT_RATE
    mirror: Annotated[Path | None, read_with(lambda typed: typed or None)] = None
    physical_chests: bool = False
    rules: dict[Annotated[str, read_with(read_game_name)], Path] = Field(default_factory=dict)
    osc: OscSettings = OscSettings()
    device: tuple[DeviceSettings, ...] = Field((), max_length=16)
    board: tuple[BoardSettings, ...] = Field((), max_length=8)
    destination: dict[str, CueDestination] = Field(default_factory=dict, max_length=32)
    cue: tuple[Cue, ...] = Field((), max_length=256)

    @field_validator("cue")
    @classmethod
    def _check_cues(cls, cues: tuple[Cue, ...], info: ValidationInfo) -> tuple[Cue, ...]:
        names = info.data.get("destination", {})
        for number, cue in enumerate(cues, 1):
            if cue.to not in names:
                cure = suggest(cue.to, names) if names else "Add a [destination.NAME] table with its address."
                raise ValueError(f"item {number} goes to {quoted(cue.to)}, and there is no such destination. {cure}")
        return cues

    @field_validator("board")
    @classmethod
    def _check_boards(cls, boards: tuple[BoardSettings, ...]) -> tuple[BoardSettings, ...]:
        ports = [board.listen.port for board in boards]
        if 0 in ports or len(set(ports)) < len(ports):
            raise ValueError('each board needs a port of its own. Give each a `listen`, such as "127.0.0.1:9302".')
        if sum(board.sound is not None for board in boards) > 1:
            raise ValueError("two boards have `sound`, which would echo. Leave it on one.")
        return boards

    @property
    def destinations(self) -> tuple[Address, ...]:
        """Where the state goes: the `send` addresses, and the console's own boards."""
        return (*self.osc.send, *(board.on_this_machine for board in self.board))

    def check_rule_files(self, folder: Path) -> None:
        """Refuses unless every game's rule file can be read."""
        for game in GAMES:
            self.rule_files(folder).load(game)

    def rule_files(self, folder: Path) -> RuleFiles:
        return RuleFiles(folder, self.rules)


def rule_files_needed(rundown: Iterable[Booking]) -> list[tuple[str, str]]:
    """Pairs of a game and a file: first each game with "", for the show's own rules, and then the bookings' files."""
    own = [(game, "") for game in GAMES]
    booked = [(booking.game, booking.rules) for booking in rundown]
    return list(dict.fromkeys(own + booked))


def load_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    return check_model(Settings, read_toml(path), path) if path.exists() else Settings()
