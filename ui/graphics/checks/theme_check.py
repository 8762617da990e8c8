"""Tests a theme over the gallery: is its text safe, large enough and in its place, and does it flash?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ui.graphics.checks import flashes
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import TITLE_SAFE, Composite, Draw, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import LAYOUTS, Framing

CHECKS = ("title-safe", "text size", "overflow", "flashes")
SMALLEST_AMOUNT, SMALLEST_TEXT = 48, 36

_TALLEST = 1.4  # times the size that the layout allowed for
_TEXT_STEP = 0.1  # seconds
_FLASH_FPS = 50
_FLASH_HEIGHT = 108


@dataclass(frozen=True, slots=True)
class Fault:
    check: str
    key: str  # what to change
    problem: str
    where: str


def audit(loaded_theme: LoadedTheme, items: Sequence[GalleryItem]) -> Iterator[list[Fault]]:
    """The faults of each exhibit in turn, in both layouts."""
    renderers = [Renderer(loaded_theme, Framing(layout), _FLASH_HEIGHT) for layout in LAYOUTS]
    for item in items:
        clip, faults = item.clip(loaded_theme.theme.design.timings), []
        for renderer in renderers:
            layout = renderer.framing.layout
            where = f"{item.name}, {layout}"
            drawn = {draw for moment in clip.moments(_TEXT_STEP, marked=True) for draw in renderer.draw_list(moment)}
            for text, x, y in sorted(set(readable_texts(loaded_theme, drawn))):
                faults += [Fault(*fault, where) for fault in text_faults(loaded_theme, layout, text, x, y)]
            faults += [Fault(*fault, where) for fault in _flash_faults(renderer, clip)]
        yield faults


def readable_texts(loaded_theme: LoadedTheme, draws: Iterable[Draw]) -> Iterator[tuple[Text, float, float]]:
    """The text that is there to be read, leaving out what is on its way in or out."""
    for draw in draws:
        if draw.opacity == draw.scale_x == draw.scale_y == 1:
            if isinstance(draw.sprite, Text):
                yield draw.sprite, draw.x, draw.y
            elif isinstance(draw.sprite, Composite):
                for text, x, y in readable_texts(loaded_theme, loaded_theme.parts_of(draw.sprite)):
                    yield text, draw.x + x, draw.y + y


def text_faults(
    loaded_theme: LoadedTheme, layout: str, text: Text, x: float, y: float
) -> Iterator[tuple[str, str, str]]:
    fit, key = loaded_theme.lettering.fit(text), f"text.{text.style}"
    ink, words = fit.ink.translated(x - TITLE_SAFE.x, y - TITLE_SAFE.y), repr(text.text)
    beyond = max(
        max(-ink.left(), ink.right()) - TITLE_SAFE.width / 2, max(-ink.top(), ink.bottom()) - TITLE_SAFE.height / 2
    )
    if beyond >= 1:
        yield (
            "title-safe",
            f"offsets.{layout}",
            f"{words} is {beyond:.0f} px outside title-safe. Move it in, or lower {key}.scale.",
        )
    smallest = SMALLEST_AMOUNT if text.is_amount else SMALLEST_TEXT
    if round(fit.size) < smallest and fit.squeeze < 1:
        cure = "Use fewer words, a narrower font or less tracking."
        yield (
            "overflow",
            key,
            f"{words} fits its {text.max_width} px only at {fit.size:.0f} px, under {smallest}. {cure}",
        )
    elif round(fit.size) < smallest:
        yield (
            "text size",
            key,
            f"{words} is {fit.size:.0f} px, under {smallest}. Raise its scale, or use a narrower font.",
        )
    if ink.height() > text.size * _TALLEST:
        room = f"{text.size * _TALLEST:.0f}"
        yield "overflow", key, f"{words} is {ink.height():.0f} px tall, with room for {room}. Lower its scale."


def _flash_faults(renderer: Renderer, clip: Clip) -> Iterator[tuple[str, str, str]]:
    meter = flashes.FlashMeter()
    for index, moment in enumerate(clip.moments(1 / _FLASH_FPS)):
        if renderer.paint(moment) or index == 0:
            meter.add(renderer.image, index / _FLASH_FPS)
    if meter.worst > flashes.LARGE:
        problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {meter.worst_at:.1f} s."
        yield "flashes", "finale, timings", f"{problem} Slow it down, or dim the art."
