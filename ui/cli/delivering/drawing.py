"""How a package's clips are drawn, and the flags that tell `studio render` so."""

from collections.abc import Mapping
from dataclasses import dataclass

from studio.common.text import listed
from studio.looks.game_look import GamesLook
from ui.graphics.renderer import size_named
from ui.graphics.theme.model import Timings
from ui.graphics.theme.reading import read_theme


@dataclass(frozen=True)
class Drawing:
    look: GamesLook
    timings: Timings
    layout: str
    transparent: bool
    width: int
    height: int
    fps: str | None  # None for the rate at which each game was taped

    @property
    def pixels(self) -> int:
        return self.width * self.height

    def describe(self) -> str:
        backdrop = ", with no backdrop" if self.transparent else ""
        return f"Theme {self.look.name}, layout {self.layout}, {self.width}x{self.height}{backdrop}"

    def flags_for(self, format_name: str) -> list[str]:
        flags = [
            f"--theme={self.look.folder.resolve()}",
            f"--layout={self.layout}",
            f"--size={self.width}x{self.height}",
        ]
        if self.fps:
            flags.append(f"--fps={self.fps}")
        if format_name == "review":
            flags.append("--burn-timecode")
        elif format_name in ("key", "fill"):
            flags += [f"--signal={format_name}", "--transparent"]
        elif format_name == "clip" and self.transparent:
            flags.append("--transparent")
        return flags


def drawing_in(look: GamesLook, layout: str, transparent: bool, size: str | None, fps: str | None) -> Drawing:
    theme = read_theme(look.folder)
    designed = theme.layout(layout)
    canvas = size_named(size, designed)
    width, height = canvas if isinstance(canvas, tuple) else (designed.width, designed.height)
    return Drawing(look, theme.design.timings, layout, transparent, width, height, fps)


def describe_drawings(drawings: Mapping[int, Drawing]) -> str:
    """Says how the games with these numbers are drawn. It names them only if they differ."""
    games_of: dict[str, list[int]] = {}
    for number, drawing in drawings.items():
        games_of.setdefault(drawing.describe(), []).append(number)
    if len(games_of) == 1:
        return next(iter(games_of))
    return ". ".join(f"{words}, for game {listed(games)}" for words, games in games_of.items())
