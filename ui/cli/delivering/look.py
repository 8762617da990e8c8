"""How a package's clips are drawn, and the flags that tell `studio render` so."""

from dataclasses import dataclass
from pathlib import Path

from studio.settings.show_settings import load_settings
from studio.settings.theme_files import find_theme
from ui.graphics.renderer import size_named
from ui.graphics.theme.model import Timings
from ui.graphics.theme.reading import read_theme


@dataclass(frozen=True)
class Look:
    theme: Path
    timings: Timings
    layout: str
    transparent: bool
    width: int
    height: int
    fps: str | None  # None for the rate at which each game was taped

    def describe(self) -> str:
        backdrop = ", with no backdrop" if self.transparent else ""
        return f"Theme {self.theme.name}, layout {self.layout}, {self.width}x{self.height}{backdrop}"

    def flags_for(self, format_name: str) -> list[str]:
        flags = [f"--theme={self.theme}", f"--layout={self.layout}", f"--size={self.width}x{self.height}"]
        if self.fps:
            flags.append(f"--fps={self.fps}")
        if format_name == "review":
            flags.append("--burn-timecode")
        elif format_name in ("key", "fill"):
            flags += [f"--signal={format_name}", "--transparent"]
        elif format_name == "clip" and self.transparent:
            flags.append("--transparent")
        return flags


def read_look(show: Path, theme: str | None, layout: str, transparent: bool, size: str | None, fps: str | None) -> Look:
    """Works out the look from the flags. With no `theme`, it uses that of the show's first board."""
    if theme is None:
        settings = load_settings(show)
        folder = find_theme(settings.board[0].theme if settings.board else settings.theme, beside=show)
    else:
        folder = find_theme(theme)
    loaded = read_theme(folder)
    designed = loaded.layout(layout)
    canvas = size_named(size, designed)
    width, height = canvas if isinstance(canvas, tuple) else (designed.width, designed.height)
    return Look(folder.resolve(), loaded.design.timings, layout, transparent, width, height, fps)
