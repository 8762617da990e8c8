"""What is known of a video once it has been measured."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from studio.games.registry import GAMES
from studio.settings.theme_files import STING_PREFIX
from ui.graphics.theme.files import name_in

BACKDROP = "backdrop"
BACKDROPS = (BACKDROP, *(f"{BACKDROP}-{game}" for game in GAMES))
JUMP_STING, SLATE_STING = "sting-jump", "sting-slate"
UNPACKED_SUFFIX = ".pixels"  # of a file that holds every frame's premultiplied pixels, and nothing else

_ROUNDING = 1e-4  # of a frame. A time that is meant to be the start of a frame can come out just before it.


@dataclass(frozen=True)
class Video:
    name: str  # its key, such as "logo" or "wall/sting-win"
    path: Path  # a movie, or a folder of pictures
    pictures: tuple[Path, ...]  # those of a folder, in order
    version: str  # changes whenever its files do
    width: int  # as it is shown, with square pixels
    height: int
    rate: Fraction
    frames: int
    has_alpha: bool
    is_heavy: bool  # whether it takes too long to decode for a live picture

    @cached_property
    def is_backdrop(self) -> bool:
        return name_in(self.name) in BACKDROPS

    @cached_property
    def is_sting(self) -> bool:
        return name_in(self.name).startswith(STING_PREFIX)

    @property
    def is_picture(self) -> bool:
        """Whether it takes the place of a piece of still art, in that one's box."""
        return not (self.is_backdrop or self.is_sting)

    @property
    def loops(self) -> bool:
        return not self.is_sting

    @property
    def is_unpacked(self) -> bool:
        return self.path.suffix == UNPACKED_SUFFIX

    @cached_property
    def fps(self) -> float:
        return float(self.rate)

    @property
    def seconds(self) -> float:
        return self.frames / self.fps

    def index_at(self, seconds: float) -> int | None:
        """Gives the number of the frame that shows at that time, or None before or after a video that plays once."""
        index = math.floor(seconds * self.fps + _ROUNDING)
        if self.loops:
            return index % self.frames
        return index if seconds >= 0 and index < self.frames else None


class Measurements(NamedTuple):
    width: int
    height: int
    frames: int
    rate: str  # a fraction. Pictures have none of their own.
    has_alpha: bool
    codec: str = ""
    bits_per_second: float = 0
