"""Plays the gallery in a theme, and reports text that is misplaced, too small or too large, and pictures that flash."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ui.graphics.checks import flashes
from ui.graphics.checks.video_flashes import flashing_videos
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import Composite, Draw, DrawListBuilder, Text
from ui.graphics.engine.lettering import SMALLEST_AMOUNT
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, compose, read_state
from ui.graphics.scenes.registry import SCENES
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Theme
from ui.graphics.theme.sounds import clipping_warning

CHECKS = ("title-safe", "text size", "overflow", "flashes")

SMALLEST_TEXT = 36  # the font's size, in pixels on a canvas whose shorter side is 1,080
TITLE_SAFE_SHARE = 0.9  # of the canvas's width and of its height

_MAX_HEIGHT_RATIO = 1.4  # of a text's height to the font size that the scene asked for
_TEXT_STEP_SECONDS = 0.1
_FLASH_FPS = 50
_FLASH_PICTURE_HEIGHT = 108

Finding = tuple[str, str, str]
"""The check, key and problem of a `Fault`."""


@dataclass(frozen=True)
class Fault:
    check: str  # one of `CHECKS`
    key: str  # what to change in theme.toml
    problem: str
    where: str  # the gallery item and the layout
    moment: str = ""  # the same two separately, for a program that goes there
    layout: str = ""


def theme_warnings(loaded_theme: LoadedTheme) -> list[str]:
    """Lists what is wrong with the theme's files. None of it keeps the theme off air."""
    theme = loaded_theme.theme
    clipping = [clipping_warning(path) for path in theme.own_sounds.values()]
    wording = (*theme.design.captions.values(), theme.money(1000))
    missing_letters = [loaded_theme.lettering.warning_of_missing_letters(words) for words in wording]
    warnings = (*loaded_theme.warnings, *clipping, *missing_letters, *_unused_boxes(theme), *_off_the_canvas(theme))
    return [warning for warning in warnings if warning]


def _off_the_canvas(theme: Theme) -> Iterator[str]:
    for layout in theme.layouts.values():
        names = set()
        for elements in layout.scenes.values():
            for name, element in elements.items():
                left, top, width, height = element.box
                if not (element.hidden or (-width < left < layout.width and -height < top < layout.height)):
                    names.add(name)
        if names:
            yield (
                f"layouts.{layout.name}: these are outside its {layout.width}x{layout.height} canvas, and cannot be "
                f"seen: {', '.join(sorted(names))}. Move them in, or hide them."
            )


def _unused_boxes(theme: Theme) -> Iterator[str]:
    """Warns of each list of boxes that will not be used. The boxes are counted against the shipped rules."""
    openings = {item.game: item for item in gallery_items() if not (item.moves or item.rules)}
    for layout in theme.layouts.values():
        for game, opening in openings.items():
            for name, parts_of in SCENES[game].parts.items():
                element = layout.elements_of(game).get(name)
                key = f"layouts.{layout.name}.{game}.{name}"
                if element and element.boxes and element.shape != "boxes":
                    yield f'{key}: its list of boxes is not used. Add shape = "boxes", or take the list out.'
                elif element and element.boxes:
                    needed = len(parts_of(read_state(opening.played[0]), element))
                    if len(element.boxes) < needed:
                        yield (
                            f"{key}: it lists {len(element.boxes)} boxes and the game needs {needed}, "
                            "so it is drawn as rows. Add the rest."
                        )


def audit(loaded_theme: LoadedTheme, items: Sequence[GalleryItem], layout: str | None = None) -> Iterator[list[Fault]]:
    """Yields the faults of each gallery item in turn, in one layout or else in every one."""
    names = [layout] if layout else loaded_theme.theme.layouts
    # The idle motion is too slow to flash whatever the theme, and videos are checked by themselves.
    renderers = [Renderer(loaded_theme, Framing(name, rests=True), _FLASH_PICTURE_HEIGHT) for name in names]
    # The videos' faults are yielded with the first item's.
    faults = [Fault("flashes", *finding) for finding in flashing_videos(loaded_theme.theme)]
    for item in items:
        clip = item.clip(loaded_theme.theme.design.timings)
        for renderer in renderers:
            where = f"{item.name}, {renderer.framing.layout}"
            flashing = () if item.is_awkward_case else _flash_faults(renderer, clip)
            for check, key, problem in (*_text_faults_in_clip(renderer, clip), *flashing):
                faults.append(Fault(check, key, problem, where, item.name, renderer.framing.layout))
        yield faults
        faults = []


def _text_faults_in_clip(renderer: Renderer, clip: Clip) -> Iterator[Finding]:
    loaded_theme = renderer.loaded_theme
    # A counting amount is drawn one character at a time. Here it is kept whole, so that a fault can name it.
    builder = DrawListBuilder(
        loaded_theme.theme, lambda amount: [(amount, 0)], loaded_theme.lettering.width_of, loaded_theme.artwork.pictures
    )
    draws: set[Draw] = set()
    for moment in clip.moments(_TEXT_STEP_SECONDS, rehearsal_mark=True):
        draws.update(builder.draws_of(compose, (moment, renderer.stage)))
    for text, x, y in sorted(set(readable_texts(renderer.loaded_theme, draws))):
        yield from text_faults(renderer.loaded_theme, renderer.layout, text, x, y)


def readable_texts(loaded_theme: LoadedTheme, draws: Iterable[Draw]) -> Iterator[tuple[Text, float, float]]:
    """Yields each text with its position. Text that is faded or scaled is on its way in or out, and is left out."""
    for draw in draws:
        if draw.opacity == draw.scale_x == draw.scale_y == 1:
            if isinstance(draw.sprite, Text):
                yield draw.sprite, draw.x, draw.y
            elif isinstance(draw.sprite, Composite):
                for text, x, y in readable_texts(loaded_theme, loaded_theme.parts_of(draw.sprite)):
                    yield text, draw.x + x, draw.y + y


def text_faults(loaded_theme: LoadedTheme, layout: Layout, text: Text, x: float, y: float) -> Iterator[Finding]:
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
        yield "title-safe", where, f"{words} is {outside:.0f} px outside {area}. Move it in, or lower {key}.scale."

    smallest = round((SMALLEST_AMOUNT if text.is_amount else SMALLEST_TEXT) * min(layout.width, layout.height) / 1080)
    if round(fit.size) < smallest:
        too_small = f"{fit.size:.0f} px, under {smallest}"
        if fit.was_shrunk:
            cure = "Use fewer words, a narrower font or less tracking."
            yield "overflow", key, f"{words} fits its {text.max_width} px only at {too_small}. {cure}"
        else:
            yield "text size", key, f"{words} is {too_small}. Raise its scale, or use a narrower font."

    max_height = text.size * _MAX_HEIGHT_RATIO
    if ink.height() > max_height:
        problem = f"{words} is {ink.height():.0f} px tall, with room for {max_height:.0f}."
        yield "overflow", key, f"{problem} Lower its scale."


def _flash_faults(renderer: Renderer, clip: Clip) -> Iterator[Finding]:
    if renderer.layout.kind == "host":
        return
    meter = flashes.FlashMeter()
    for index, moment in enumerate(clip.moments(1 / _FLASH_FPS)):
        changed = renderer.paint(moment)
        if changed or index == 0:
            meter.add(renderer.image, index / _FLASH_FPS)
    if meter.worst > flashes.MAX_FLASHING_SHARE:
        problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {meter.worst_at:.1f} s."
        yield "flashes", "finale, timings", f"{problem} Slow it down, or dim the art."
