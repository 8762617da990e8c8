"""What a board shows and where it sends it. Each setting is also a flag of `studio board`."""

import re
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import PlainSerializer, model_validator

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import ANY_CASE, ONE_OR_MORE, FileModel, read_with, setting
from studio.games.interface import Title
from studio.osc.transport.network import BOARD_ADDRESS, Address, Senders, read_address

DEFAULT_NAME = "Board"

WINDOW, NONE = "window", "none"
"""These stand in place of a monitor's name, for an ordinary window and for no window."""

SIZES = {"720p": 720, "1080p": 1080, "2160p": 2160}
"""The shorter side of each named size. The other follows from the layout's shape."""
MIN_CANVAS_SIDE, MAX_CANVAS_SIDE = 16, 8192
LAYOUT_NAME = r"[a-z0-9][a-z0-9_-]{0,31}"
SHIPPED_LAYOUTS = {
    "full": "The whole frame",
    "strip": "A lower third",
    "host": "The host's monitor",
    "wall": "A 32:9 LED wall",
    "tall": "9:16, for clips",
}
RATES = {
    "25": Fraction(25),
    "29.97": Fraction(30000, 1001),
    "50": Fraction(50),
    "59.94": Fraction(60000, 1001),
}


def read_size(typed: object) -> str:
    """Reads a size, which is one of `SIZES` or WIDTHxHEIGHT."""
    text = str(typed).lower().replace(" ", "").replace("×", "x")
    sides = re.fullmatch(r"([0-9]{1,6})x([0-9]{1,6})", text)
    if text not in SIZES and not sides:
        raise Refused(f"{quoted(typed)} is not a size. Give {', '.join(SIZES)}, or one such as 3840x1080.")
    if sides and not all(MIN_CANVAS_SIDE <= int(side) <= MAX_CANVAS_SIDE for side in sides.groups()):
        raise Refused(f"{text} cannot be drawn. Give sides from {MIN_CANVAS_SIDE} to {MAX_CANVAS_SIDE} pixels.")
    return text


def read_layout_name(typed: object) -> str:
    """Reads a layout's name, and checks only its form. The theme alone can say whether there is such a layout."""
    name = str(typed).strip().lower()
    if not re.fullmatch(LAYOUT_NAME, name):
        raise Refused(f"{quoted(typed)} is not a layout's name. Give one such as {', '.join(SHIPPED_LAYOUTS)}.")
    return name


def _matching(pattern: str, kind: str) -> object:
    def read(typed: object) -> str:
        text = str(typed).strip()
        if not re.fullmatch(pattern, text):
            raise Refused(f"{quoted(typed)} is not {kind}.")
        return text

    return read_with(read)


ListenAddress = Annotated[Address, read_with(read_address), PlainSerializer(str)]
Geometry = Annotated[str, _matching(r"[1-9]\d{1,3}x[1-9]\d{1,3}([+-]\d{1,5}){0,2}", "a size such as 1280x720+0+0")]
HostName = Annotated[str, _matching(r"[A-Za-z0-9_.-]{1,253}", "a name such as gfx.example.com, with no port")]
Colour = Annotated[str, _matching(r"#[0-9a-fA-F]{6}", 'a colour such as "#00b140"')]


class BoardSettings(FileModel):
    name: Title = setting(DEFAULT_NAME, "Name")
    layout: Annotated[str, read_with(read_layout_name)] = setting("full", "Layout", offer="layouts")
    theme: str = setting("default", "Theme", offer="themes", names="theme")
    screen: str | None = setting(None, "Monitor", "Or window, or none", offer="screens", names="monitor")
    fill: str | None = setting(None, "Fill on", "For a switcher", offer="monitors", names="monitor", is_rare=True)
    key: str | None = setting(None, "Key on", offer="monitors", names="monitor", is_rare=True)
    fill_key: str | None = setting(
        None, "Fill and key side by side on", "For a splitter", offer="monitors", names="monitor", is_rare=True
    )
    web: ListenAddress | None = setting(None, "Browser source at", "For OBS, vMix or CasparCG", offer="web addresses")
    ndi: Title | None = setting(None, "NDI name", offer="NDI names", is_rare=True)
    ndi_sound: bool = setting(True, "NDI carries the sound", is_rare=True)
    sound: str | None = setting(None, "Sound through", "On one board only", offer="sound devices", names="sound")
    level: float = setting(0, "Sound level, dB", ge=-60, le=0, is_rare=True)
    size: Annotated[str, read_with(read_size)] | None = setting(
        None, "Size, if not its monitor's", "Such as 3840x1080", offer="sizes", is_rare=True
    )
    fps: Annotated[Literal["25", "29.97", "50", "59.94"], ANY_CASE] = setting("59.94", "Frames a second", is_rare=True)
    painter: Annotated[Literal["auto", "gpu", "cpu"], ANY_CASE] = setting(
        "cpu", "Painted by", "auto takes a real GPU", is_rare=True
    )
    transparent: bool = setting(False, "Leave the backdrop out", is_rare=True)
    straight: bool = setting(False, "Unshaped fill, for a linear key", is_rare=True)
    lineup: bool = setting(False, "Line-up until a game starts", is_rare=True)
    chroma: Colour | None = setting(None, "Chroma-key colour", "Such as #00b140", is_rare=True)
    geometry: Geometry | None = setting(None, "Window's size and place", "Such as 1280x720+0+0", is_rare=True)
    listen: ListenAddress = setting(BOARD_ADDRESS, "Listens on", is_rare=True)
    allow: Senders = setting((), "Other machines allowed", "Such as 10.0.0.0/24", is_rare=True)
    web_name: Annotated[tuple[HostName, ...], ONE_OR_MORE] = setting(
        (), "Browser source's other names", "Such as gfx.example.com", is_rare=True
    )

    @model_validator(mode="after")
    def _check_outputs(self) -> Self:
        if (self.fill is None) != (self.key is None):
            raise ValueError("fill and key are a pair. Name a monitor for each.")
        places = (self.screen, self.fill, self.key, self.fill_key)
        monitors = [name.casefold() for name in places if name and name not in (WINDOW, NONE)]
        if len(set(monitors)) < len(monitors):
            raise ValueError("two outputs name one monitor. Give each its own.")
        return self

    @property
    def on_this_machine(self) -> Address:
        """Gives the address at which a console on the same machine reaches this board."""
        return Address(self.listen.host.replace("0.0.0.0", "127.0.0.1"), self.listen.port)

    @property
    def has_key_output(self) -> bool:
        return self.key is not None or self.fill_key is not None

    @property
    def keyed(self) -> bool:
        return self.transparent or self.has_key_output or self.chroma is not None
