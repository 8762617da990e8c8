"""What a board shows and where it sends it. Each setting is also a flag of `studio board`."""

import re
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, model_validator

from studio.common.errors import Refused, quoted
from studio.common.user_files import ANY_CASE, FileModel, read_with
from studio.games.interface import Title
from studio.osc.transport.network import BOARD_ADDRESS, Address, Senders, read_address

WINDOW, NONE = "window", "none"
"""In place of a monitor's name: an ordinary window, or no window."""

SIZES = {"720p": 720, "1080p": 1080, "2160p": 2160}
"""The height of each picture size."""
RATES = {
    "25": Fraction(25),
    "29.97": Fraction(30000, 1001),
    "50": Fraction(50),
    "59.94": Fraction(60000, 1001),
}


def _matching(pattern: str, kind: str) -> object:
    def read(typed: object) -> str:
        text = str(typed).strip()
        if not re.fullmatch(pattern, text):
            raise Refused(f"{quoted(typed)} is not {kind}.")
        return text

    return read_with(read)


ListenAddress = Annotated[Address, read_with(read_address), PlainSerializer(str)]


class BoardSettings(FileModel):
    name: Title = "Board"
    listen: ListenAddress = BOARD_ADDRESS
    allow: Senders = ()
    layout: Annotated[Literal["full", "strip", "host"], ANY_CASE] = "full"
    transparent: bool = False
    theme: str = "default"
    size: Annotated[Literal["720p", "1080p", "2160p"], ANY_CASE] | None = None
    fps: Annotated[Literal["25", "29.97", "50", "59.94"], ANY_CASE] = "59.94"
    lineup: bool = False
    screen: str | None = None
    geometry: (
        Annotated[str, _matching(r"[1-9]\d{1,3}x[1-9]\d{1,3}([+-]\d{1,5}){0,2}", "a size such as 1280x720+0+0")] | None
    ) = None
    chroma: Annotated[str, _matching(r"#[0-9a-fA-F]{6}", 'a colour such as "#00b140"')] | None = None
    fill: str | None = None
    key: str | None = None
    straight: bool = False
    web: ListenAddress | None = None
    ndi: Title | None = None
    sound: str | None = None
    level: float = Field(0, ge=-60, le=0)

    @model_validator(mode="after")
    def _check_outputs(self) -> Self:
        if (self.fill is None) != (self.key is None):
            raise ValueError("fill and key are a pair. Name a monitor for each.")
        monitors = [
            name.casefold() for name in (self.screen, self.fill, self.key) if name and name not in (WINDOW, NONE)
        ]
        if len(set(monitors)) < len(monitors):
            raise ValueError("two outputs name one monitor. Give each its own.")
        return self

    @property
    def on_this_machine(self) -> Address:
        """Where a console on the same machine reaches this board."""
        return Address(self.listen.host.replace("0.0.0.0", "127.0.0.1"), self.listen.port)

    @property
    def keyed(self) -> bool:
        return self.transparent or self.key is not None or self.chroma is not None
