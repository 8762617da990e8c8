"""A sheet on which to draw the seafront, with the parts that Art Deco buildings share.

x runs from the middle of the sheet, and y runs up from the ground. A paint is a role, such as "street.wall", the name
of a gradient, or `BAND`. The sun has set at the left, so a wall's right side is in shade.
"""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import svg
from outlines import box, oval
from svg import ACROSS, DOWN, TINT

BAND = TINT
"""Stands for the colour of a section's band."""

WINDOW, DARK, GOLD, WHITE = "street.window", "street.wall_dark", "trim.metal", "light.core"
BLUE, PEACH, ROSE = "band.first", "band.second", "band.fourth"

_GRADIENTS = {  # Each has its stops, and its ends. On this sheet, `DOWN` runs upwards.
    "stucco": (".1 street.wall, 1 street.wall_shade", DOWN),
    "pale": (f"0 {WHITE}, .3 street.wall, 1 street.wall", DOWN),
    "slate": (f"0 street.wall_shade, .8 {DARK}", DOWN),
    "round": (f"0 {DARK} .25, .25 {DARK} 0, .55 {DARK} .1, 1 {DARK} .75", ACROSS),
    "lamplit": (f"0 {WHITE}, .45 {WINDOW}, 1 light.warm", DOWN),
    "gilt": ("0 prize.highlight, .25 prize.highlight, .7 prize.face, 1 trim.shade", DOWN),
    "metal": ("0 prize.face, .3 prize.highlight, .6 prize.face, 1 prize.shade", ACROSS),
    "eaves": (f"0 {DARK} 0, 1 {DARK} .6", DOWN),
}


def arch(x: float, y: float, width: float, height: float) -> str:
    """Gives the path of a rectangle with a round top. With a height of half its width, it is a dome."""
    radius = width / 2
    return f"M{x - radius:.5g},{y:.4g}v{height - radius:.4g}a{radius:.4g},{radius:.4g} 0 0 0 {width:.4g},0V{y:.4g}Z"


def spread(count: int, pitch: float, middle: float = 0) -> list[float]:
    return [middle + (index - (count - 1) / 2) * pitch for index in range(count)]


class Sketch:
    def __init__(self, width: int, height: int, seed: str) -> None:
        self.width, self.height = width, height
        self.chance = random.Random(seed)
        self.pastel = BAND  # what the walls are washed with
        self._definitions = {name: svg.linear(name, *gradient) for name, gradient in _GRADIENTS.items()}
        self._shapes: list[str] = []

    def document(self) -> str:
        upright = svg.group(self._shapes, f"matrix(1 0 0 -1 {self.width / 2:g} {self.height})")
        return svg.document(self.width, self.height, upright, definitions=self._definitions.values())

    def fill(self, path: str, paint: str, opacity: float = 1, blur: float = 0) -> None:
        self._add(path, blur, partial(svg.shape, path, self._paint(paint), opacity))

    def line(self, path: str, paint: str, width: float, opacity: float = 1, blur: float = 0) -> None:
        self._add(path, blur, partial(svg.line, path, self._paint(paint), width, opacity, stroke_linejoin="round"))

    def gradient(self, stops: str, radial: bool = False, across: bool = False) -> str:
        """Defines a gradient that runs upwards, across or outwards, and gives its name."""
        name = f"g{len(self._definitions)}"
        ends = ACROSS if across else DOWN
        self._definitions[name] = svg.radial(name, stops) if radial else svg.linear(name, stops, ends)
        return name

    def wall(self, path: str, paint: str = "stucco", wash: float = 0, is_round: bool = False) -> None:
        """Draws a wall. `wash` is how much of the pastel it has."""
        self.fill(path, paint)
        if wash:
            self.fill(path, self.pastel, wash)
        if is_round:
            self.fill(path, "round")

    def block(self, x: float, y: float, width: float, height: float, paint: str = "stucco", wash: float = 0) -> None:
        """Draws a flat-roofed block, with a shaded side, a lit edge and a cornice."""
        side = min(12, width * 0.13)
        self.wall(box(x, y, width, height), paint, wash)
        self.fill(box(x + (width - side) / 2, y, side, height), DARK, 0.62)
        self.fill(box(x - width / 2 + 0.75, y, 1.5, height), "backdrop.sunset", 0.8)
        self.fill(box(x, y + height - 10, width, 7), "eaves")
        self.fill(box(x, y + height - 3, width + 3, 3), "street.wall")

    def glass(self, path: str) -> None:
        """Draws lit glass, whose light spills on to the wall."""
        self.fill(path, "light.warm", 0.8, blur=3)
        self.line(path, DARK, 3, 0.85)
        self.fill(path, "lamplit")

    def windows(self, columns: list[float], rows: list[float], width: float, height: float) -> None:
        """Draws a grid of windows, of which a few are not lit."""
        panes = [(box(x, y, width, height), self.chance.random() < 0.8) for x in columns for y in rows]
        self.line("".join(pane for pane, _ in panes), DARK, 3, 0.85)
        self.fill("".join(pane for pane, _ in panes), DARK)
        lit = "".join(pane for pane, is_lit in panes if is_lit)
        self.fill(lit, "light.warm", 0.5, blur=2)
        self.fill(lit, WINDOW)

    def shopfront(self, x: float, y: float, width: float, height: float, panes: int) -> None:
        self.glass(box(x, y, width, height))
        self.line("".join(f"M{at:.4g},{y}v{height}" for at in spread(panes - 1, width / panes, x)), DARK, 1.6)

    def neon(self, path: str, paint: str = BAND) -> None:
        self.line(path, paint, 6, 0.9, blur=3)
        self.line(path, paint, 3.2)
        self.line(path, "light.sparkle", 1.1, 0.85)

    def bulbs(self, points: list[tuple[float, float]], radius: float = 1.7) -> None:
        self.fill("".join(oval(x, y, radius * 2) for x, y in points), WINDOW, 0.8, blur=2)
        self.fill("".join(oval(x, y, radius) for x, y in points), WHITE)

    def awning(self, x: float, y: float, width: float, height: float = 14) -> None:
        """Draws a striped awning with a scalloped edge."""
        count = round(width / 22) * 2 + 1
        pitch = width / count
        self.fill(box(x, y - 12, width - 6, 12), "eaves")
        stripes = [
            f"M{at - pitch / 2:.4g},{y}a{pitch / 2:.3g},4 0 0 1 {pitch:.3g},0"
            f"L{x + (at + pitch / 2 - x) * 0.88:.4g},{y + height}h{-pitch * 0.88:.3g}Z"
            for at in spread(count, pitch, x)
        ]
        self.fill("".join(stripes[::2]), BAND)
        self.fill("".join(stripes[1::2]), WHITE)

    def rays(self, x: float, y: float, inner: float, outer: float, count: int, paint: str, width: float) -> None:
        """Draws the spokes of a sunburst over half a circle."""
        angles = [math.pi * (index + 1) / (count + 1) for index in range(count)]
        spokes = (
            f"M{x + inner * math.cos(a):.4g},{y + inner * math.sin(a):.4g}"
            f"L{x + outer * math.cos(a):.4g},{y + outer * math.sin(a):.4g}"
            for a in angles
        )
        self.line("".join(spokes), paint, width)

    def fanlight(self, x: float, y: float, width: float, height: float) -> None:
        """Draws an arched window with a sunburst in its head."""
        spring = y + height - width / 2
        self.glass(arch(x, y, width, height))
        self.rays(x, spring, width * 0.12, width / 2, 5, DARK, 1.3)
        self.line(f"M{x - width / 2},{spring}h{width}M{x},{spring}V{y}", DARK, 1.5)

    def flag(self, x: float, y: float, height: float = 22, paint: str = BAND) -> None:
        self.line(f"M{x},{y}v{height}", "street.wall", 1.5)
        self.fill(f"M{x},{y + height}q8,0 17,-5q-9,-1 -17,-5Z", paint)

    def palm(self, x: float, height: float, lean: float, paint: str) -> None:
        top = x + lean
        self.line(f"M{x},0Q{x},{height * 0.6:.4g} {top},{height}", "street.deck", 3.5)
        fronds = ((-22, -12), (-23, 2), (-13, 14), (3, 17), (17, 11), (23, -1), (19, -14))
        leaves = (
            f"M{top},{height}q{dx * 0.5},{dy * 0.5 + 11} {dx},{dy}q{-dx * 0.5},{2 - dy * 0.5} {-dx},{-dy}"
            for dx, dy in fronds
        )
        self.fill("".join(leaves), paint)

    @contextmanager
    def blurred(self, blur: float) -> Iterator[None]:
        """Blurs all that is drawn within it at once. Each blur goes over the whole sheet, which is slow."""
        first = len(self._shapes)
        yield
        self._shapes[first:] = [svg.group(self._shapes[first:], filter=self._filter(blur))]

    def _add(self, path: str, blur: float, write: Callable[..., str]) -> None:
        if path:
            self._shapes.append(write(filter=self._filter(blur)) if blur else write())

    def _filter(self, blur: float) -> str:
        name, sheet = f"blur{blur}", {"x": -self.width / 2, "y": 0, "width": self.width, "height": self.height}
        self._definitions[name] = svg.blur(name, blur, filterUnits="userSpaceOnUse", **sheet)
        return f"url(#{name})"

    def _paint(self, paint: str) -> str:
        return f"#{paint}" if paint in self._definitions else paint
