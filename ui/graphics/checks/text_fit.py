"""Finds text that is outside title safe, too small, or too large for its place."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ui.graphics.checks.faults import Fault
from ui.graphics.checks.playthrough import Playthrough
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.lettering import SMALLEST_AMOUNT
from ui.graphics.engine.sprite_kinds import Composite, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.layouts import Layout

SMALLEST_TEXT = 36  # the font's size, in pixels on a canvas whose shorter side is 1,080
TITLE_SAFE_SHARE = 0.9  # of the canvas's width and of its height

_MAX_HEIGHT_RATIO = 1.4  # of a text's height to the font size that the scene asked for


class TextFitCheck:
    def __init__(self, loaded_theme: LoadedTheme) -> None:
        self._loaded_theme = loaded_theme
        self._seen: dict[Layout, set[Draw]] = {}
        self._told: set[tuple[str, str, Layout]] = set()

    def look(self, playthrough: Playthrough) -> Iterator[Fault]:
        """Yields the faults that are new. One bad setting shows in many moments, and is told once for each layout."""
        layout = playthrough.stage.layout
        seen = self._seen.setdefault(layout, set())
        stills = [still.frame for still in playthrough.stills]  # They come first, as the best place to show a fault.
        rehearsed = [replace(frame, moment=replace(frame.moment, rehearsal_mark=True)) for frame in stills]
        for frame in (*stills, *rehearsed, *playthrough.glances):
            for draw in frame.draws_in_place:
                if isinstance(draw.sprite, Text | Composite) and draw.opacity == 1 and draw not in seen:
                    seen.add(draw)
                    for text, x, y in readable_texts(self._loaded_theme, [draw]):
                        for fault in text_faults(self._loaded_theme, layout, text, x, y):
                            if (fault.check, fault.key, layout) not in self._told:
                                self._told.add((fault.check, fault.key, layout))
                                yield frame.locate(fault, draw)


def readable_texts(loaded_theme: LoadedTheme, draws: Iterable[Draw]) -> Iterator[tuple[Text, float, float]]:
    """Yields each text with its position. Text that is faded or scaled is on its way in or out, and is left out."""
    for draw in draws:
        if draw.opacity == draw.scale_x == draw.scale_y == 1:
            if isinstance(draw.sprite, Text):
                yield draw.sprite, draw.x, draw.y
            elif isinstance(draw.sprite, Composite):
                for text, x, y in readable_texts(loaded_theme, loaded_theme.parts_of(draw.sprite)):
                    yield text, draw.x + x, draw.y + y


def text_faults(loaded_theme: LoadedTheme, layout: Layout, text: Text, x: float, y: float) -> Iterator[Fault]:
    fit = loaded_theme.lettering.fit(text)
    key = f"text.{text.style}"
    words = repr(text.text)

    ink = fit.ink.translated(x - layout.width / 2, y - layout.height / 2)  # relative to the centre of the canvas
    # The host's monitor does not go on air, so all of it can be used.
    area, share = ("the screen", 1) if layout.kind == "host" else ("title-safe", TITLE_SAFE_SHARE)
    outside_x = max(-ink.left(), ink.right()) - layout.width * share / 2
    outside_y = max(-ink.top(), ink.bottom()) - layout.height * share / 2
    outside = max(outside_x, outside_y)
    if outside >= 1:
        is_offset = any(loaded_theme.theme.design.offsets.get(layout.name, ()))
        where = f"offsets.{layout.name}" if is_offset else f"layouts.{layout.name}"
        yield Fault(
            "title-safe", where, f"{words} is {outside:.0f} px outside {area}. Move it in, or lower {key}.scale."
        )

    smallest = round((SMALLEST_AMOUNT if text.is_amount else SMALLEST_TEXT) * min(layout.width, layout.height) / 1080)
    if round(fit.size) < smallest:
        too_small = f"{fit.size:.0f} px, under {smallest}"
        if fit.was_shrunk:
            cure = f"Widen its box, or use {'' if text.is_amount else 'fewer words, '}a narrower font or less tracking."
            yield Fault("overflow", key, f"{words} fits its {text.max_width} px only at {too_small}. {cure}")
        else:
            yield Fault("text size", key, f"{words} is {too_small}. Raise its scale, or use a narrower font.")

    max_height = text.size * _MAX_HEIGHT_RATIO
    if ink.height() > max_height:
        problem = f"{words} is {ink.height():.0f} px tall, with room for {max_height:.0f}."
        yield Fault("overflow", key, f"{problem} Lower its scale.")
