"""The fixtures of show.toml, and the colour for each state of a section or a chest."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import FileModel, KeyProblem, read_with, setting
from studio.games.interface import PieceState
from studio.games.registry import read_game_name

UNIVERSE_CHANNELS = 512
MAX_UNIVERSES = 16
MAX_NUMBER = 32

Rgb = tuple[int, int, int]
DARK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)


def _read_colour(typed: object) -> str:
    found = re.fullmatch(r"#?([0-9a-f]{6})", str(typed).strip().lower())
    if not found:
        raise Refused(f'{quoted(typed)} is not a colour. Give one such as "#ffb000", in quotes.')
    return f"#{found[1]}"


def _read_channels(typed: object) -> str:
    letters = str(typed).replace(" ", "").lower()
    if not re.fullmatch(r"[rgbwid-]{1,64}", letters) or not set(letters) & set("rgbwi"):
        raise Refused(
            f"{quoted(typed)} is not a fixture's channels. Give a letter for each: r, g, b, w, d for a master dimmer, "
            "i for a plain lamp, or - for one that stays at 0."
        )
    return letters


Colour = Annotated[str, read_with(_read_colour)]


class LightSettings(FileModel):
    in_play: Colour = setting("#1c3c78", "In play")
    token: Colour = setting("#ffffff", "The token is on it")
    reachable: Colour = setting("#00c060", "A roll can reach it")
    removed: Colour = setting("#500000", "Removed")
    picked: Colour = setting("#ffffff", "A chest that is picked")
    opened: Colour = setting("#000000", "A chest that is open")
    won: Colour = setting("#ffb000", "The game was won on it")
    lost: Colour = setting("#ff0000", "The game was lost on it")
    delay_ms: int = setting(50, "Behind the console by, ms", "As late as the picture is", ge=0, le=2000)

    def colour_of(self, state: PieceState | None) -> Rgb:
        red, green, blue = bytes.fromhex(getattr(self, state)[1:]) if state else DARK
        return red, green, blue


class Fixture(NamedTuple):
    game: str
    number: int  # of its section or chest
    to: str
    universe: int
    address: int
    channels: str

    @property
    def addresses(self) -> range:
        return range(self.address, self.address + len(self.channels))

    def levels(self, colour: Rgb) -> bytes:
        """Gives the level of each channel for a colour. A white channel takes the part of the colour that is white."""
        white = min(colour) if "w" in self.channels else 0
        red, green, blue = (level - white for level in colour)
        by_letter = {"r": red, "g": green, "b": blue, "w": white, "i": max(colour), "d": 255 * any(colour), "-": 0}
        return bytes(by_letter[letter] for letter in self.channels)


class FixtureRow(FileModel):
    """One fixture, or several that light one section or chest after another."""

    game: Annotated[str, read_with(read_game_name)] = setting(..., "Game", offer="games")
    to: str = setting("", "To", "With none, they are only shown on screen", offer="lighting destinations")
    number: int = setting(1, "First section or chest", ge=1, le=MAX_NUMBER)
    count: int = setting(1, "How many in a row", ge=1, le=MAX_NUMBER)
    universe: int = setting(1, "Universe", ge=0, le=63_999)
    address: int = setting(1, "Address of the first", ge=1, le=UNIVERSE_CHANNELS)
    channels: Annotated[str, read_with(_read_channels)] = setting("rgb", "Channels of each", offer="channels")

    @model_validator(mode="after")
    def _check_it_fits(self) -> Self:
        last = self.address + self.count * len(self.channels) - 1
        if last > UNIVERSE_CHANNELS:
            raise ValueError(f"these run to address {last}. A universe ends at 512, so put some in the next one.")
        return self

    def fixtures(self) -> Iterator[Fixture]:
        for step in range(self.count):
            address = self.address + step * len(self.channels)
            yield Fixture(self.game, self.number + step, self.to, self.universe, address, self.channels)

    def problem_with(self, protocol: str) -> KeyProblem | None:
        """Gives the key that does not suit the destination's protocol, and why, or None if all do."""
        if protocol not in ("sacn", "artnet"):
            return KeyProblem("to", f"its protocol is {protocol}. Fixtures need one that speaks sacn or artnet.")
        if protocol == "sacn" and self.universe == 0:
            return KeyProblem("universe", "sACN has no universe 0. Give one from 1 to 63999.")
        if protocol == "artnet" and self.universe > 32_767:
            return KeyProblem("universe", "Art-Net has no such universe. Give one from 0 to 32767.")
        return None

    def clash_with(self, earlier: Sequence["FixtureRow"]) -> str:
        """Says which address this row shares with an earlier one of the same game, or gives "" if none.

        Only one game is lit at a time, so two games may share a fixture.
        """
        place = (self.game, self.to, self.universe)
        ours = {address for fixture in self.fixtures() for address in fixture.addresses}
        for other in (fixture for row in earlier for fixture in row.fixtures()):
            if self.to and (other.game, other.to, other.universe) == place and (shared := ours & set(other.addresses)):
                return f"address {min(shared)} already lights {other.game} {other.number}. Give each its own."
        return ""
