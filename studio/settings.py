"""A show's settings, from the show.toml in its folder."""

from ipaddress import IPv4Network
from pathlib import Path
from typing import Annotated

from pydantic import Field, SkipValidation

from studio.errors import Refused
from studio.games.interface import Rules, Title
from studio.games.rulefiles import load_rules, read_game_name
from studio.hardware.buttons import DEFAULT_BUTTONS, read_button_action
from studio.hardware.driver import read_device_url
from studio.osc.network import BOARD_ADDRESS, CONSOLE_ADDRESS, Address, read_address, read_sender
from studio.show.commands import Command
from studio.show.view import DEFAULT_REVEAL_MS
from studio.userfiles import FORMAT, Format, Table, check, read_toml, read_with

FILE_NAME = "show.toml"


def read_destination(typed: object) -> Address:
    address = read_address(typed)
    if address.port == 0:
        raise Refused("Nothing can be sent to port 0. Give the port that the receiver listens on.")
    return address


def _one_or_more(typed: object) -> object:
    return [typed] if isinstance(typed, str) else typed


Destinations = Annotated[tuple[Annotated[Address, read_with(read_destination)], ...], read_with(_one_or_more)]
Senders = Annotated[tuple[Annotated[IPv4Network, read_with(read_sender)], ...], read_with(_one_or_more)]
ButtonAction = Annotated[SkipValidation[Command], read_with(read_button_action)]


class OscSettings(Table):
    listen: Annotated[Address, read_with(read_address)] = CONSOLE_ADDRESS
    send: Destinations = (BOARD_ADDRESS,)
    feedback: Destinations = ()
    allow: Senders = ()


class DeviceSettings(Table):
    url: Annotated[str, read_with(read_device_url)]
    name: Title | None = None
    buttons: dict[Annotated[int, Field(ge=0, le=255)], ButtonAction] = Field(dict(DEFAULT_BUTTONS))


class Settings(Table):
    format: Format = FORMAT
    reveal_ms: int = Field(DEFAULT_REVEAL_MS, ge=200, le=10_000)
    theme: str = "default"
    rules: dict[Annotated[str, read_with(read_game_name)], Path] = Field(default_factory=dict)
    osc: OscSettings = OscSettings()
    device: tuple[DeviceSettings, ...] = Field((), max_length=16)

    def rules_for(self, game: str, folder: Path) -> Rules:
        """Read afresh for each game, so that a saved change applies from the next one."""
        return load_rules(game, folder / self.rules[game] if game in self.rules else None)


def load_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    return check(Settings, read_toml(path), path) if path.exists() else Settings()
