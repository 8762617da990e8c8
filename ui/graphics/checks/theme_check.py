"""Plays the gallery in a theme, and runs every check over it. docs/theme-check.md says what each one finds."""

from collections.abc import Iterator, Sequence

from ui.graphics.checks.captions import CaptionsCheck
from ui.graphics.checks.contrast import ContrastCheck
from ui.graphics.checks.dice import DiceCheck
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.keyed_motion import motions_over_the_camera
from ui.graphics.checks.overlap import OverlapCheck
from ui.graphics.checks.playthrough import Playthrough, whole_amounts_builder
from ui.graphics.checks.scene_flashes import scene_flashes
from ui.graphics.checks.stings import located, sting_over_the_camera
from ui.graphics.checks.subjects import SubjectFinder
from ui.graphics.checks.text_fit import TextFitCheck
from ui.graphics.checks.video_flashes import picture_flashes, video_flashes
from ui.graphics.checks.video_samples import VideoSamples
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.files import name_in
from ui.graphics.theme.layouts import Layout
from ui.graphics.theme.model import Theme

_FLASH_PICTURE_HEIGHT = 108


def audit(loaded_theme: LoadedTheme, items: Sequence[GalleryItem], layout: str | None = None) -> Iterator[list[Fault]]:
    """Plays each item in turn, in one layout or else in every one, and yields the new faults that are known by then.

    The videos' come with the first item. Those that are grouped by their cause come with the last.
    """
    theme = loaded_theme.theme
    # The idle motion is too slow to flash whatever the theme, and videos are checked by themselves.
    framings = [Framing(name, rests=True) for name in ([layout] if layout else theme.layouts)]
    renderers = [Renderer(loaded_theme, framing, _FLASH_PICTURE_HEIGHT) for framing in framings]
    videos, faults = {}, list[Fault]()
    for key, video in theme.videos.items():
        if layouts := [renderer.layout for renderer in renderers if _plays(theme, renderer.layout, key)]:
            videos[key] = VideoSamples(video)
            faults += () if video.is_picture else _video_faults(loaded_theme, videos[key], layouts)
    pictures = [samples for samples in videos.values() if samples.video.is_picture]
    faults += picture_flashes(loaded_theme, pictures, [renderer.layout for renderer in renderers])
    faults += [fault for renderer in renderers for fault in motions_over_the_camera(theme, renderer.layout)]

    builder = whole_amounts_builder(loaded_theme)
    finder = SubjectFinder(loaded_theme)
    text_fit, captions = TextFitCheck(loaded_theme), CaptionsCheck(loaded_theme)
    overlap, contrast, dice = OverlapCheck(), ContrastCheck(theme, videos), DiceCheck(loaded_theme)
    # An awkward case repeats another's animation, the host's monitor is not on air, and a layout is told of once.
    may_flash = [renderer for renderer in renderers if renderer.layout.kind != "host"]
    for done, item in enumerate(items, 1):
        clip = item.clip(theme.design.timings)
        for renderer in renderers:
            playthrough = Playthrough(builder, renderer.stage, item.name, clip)
            faults += text_fit.look(playthrough)
            if renderer in may_flash and not item.is_awkward_case and (fault := scene_flashes(renderer, playthrough)):
                faults.append(fault)
                may_flash.remove(renderer)
            for still in playthrough.stills:
                captions.look(still)
                for subject in finder.subjects(still):
                    dice.look(subject)
                    if not overlap.look(subject):  # What is covered would fail for its contrast too.
                        contrast.look(subject)
        if done == len(items):
            faults += (*overlap.faults(), *contrast.faults(), *dice.faults(), *captions.faults())
        yield faults
        faults = []


def _plays(theme: Theme, layout: Layout, key: str) -> bool:
    return theme.in_layout(layout.name).key_of(name_in(key)) == key


def _video_faults(loaded_theme: LoadedTheme, samples: VideoSamples, layouts: Sequence[Layout]) -> Iterator[Fault]:
    if flashing := video_flashes(samples):
        fault, at = flashing
        yield located(loaded_theme, fault, samples.video, at, layouts[0])
    for layout in layouts:
        if hiding := sting_over_the_camera(loaded_theme, samples, layout):
            yield hiding
            return
