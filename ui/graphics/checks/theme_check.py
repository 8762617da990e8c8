"""Plays the gallery in a theme, and reports text that is misplaced, too small or too large, and pictures that flash."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ui.graphics.checks import flashes
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.text_fit import readable_texts, text_faults
from ui.graphics.checks.video_flashes import flashing_videos
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import Draw, DrawListBuilder
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, compose

_TEXT_STEP_SECONDS = 0.1
_FLASH_FPS = 50
_FLASH_PICTURE_HEIGHT = 108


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
            for fault in (*_text_faults_in_clip(renderer, clip), *flashing):
                faults.append(replace(fault, where=where, moment=item.name, layout=renderer.framing.layout))
        yield faults
        faults = []


def _text_faults_in_clip(renderer: Renderer, clip: Clip) -> Iterator[Fault]:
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


def _flash_faults(renderer: Renderer, clip: Clip) -> Iterator[Fault]:
    if renderer.layout.kind == "host":
        return
    meter = flashes.FlashMeter()
    for index, moment in enumerate(clip.moments(1 / _FLASH_FPS)):
        changed = renderer.paint(moment)
        if changed or index == 0:
            meter.add(renderer.image, index / _FLASH_FPS)
    if meter.worst > flashes.MAX_FLASHING_SHARE:
        problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {meter.worst_at:.1f} s."
        yield Fault("flashes", "finale, timings", f"{problem} Slow it down, or dim the art.")
