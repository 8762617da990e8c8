"""Finds a sting that hides the camera in a keyed layout.

The camera's part is the half of the frame, upper or lower, that has less of the layout's graphics: as much of it as is
title-safe, and is left clear by them. Under a lower third, that is where the faces are.
"""

from dataclasses import replace

import numpy as np

from ui.graphics.checks.faults import Fault
from ui.graphics.checks.pixels import ALPHA, levels_of
from ui.graphics.checks.text_fit import TITLE_SAFE_SHARE
from ui.graphics.checks.video_samples import VideoSamples
from ui.graphics.engine.sprite_kinds import VideoFrame
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.scenes.shared.moving_art import sting_starts
from ui.graphics.theme.files import key_for, name_in
from ui.graphics.theme.layouts import Layout
from ui.graphics.video.model import Video

MOST_HIDDEN = 0.05  # of the camera's part. One face in a two-shot takes about twice that.

_SOLID = 0.5  # the least alpha that hides the camera
_PICTURE_HEIGHT = 108


def sting_over_the_camera(loaded_theme: LoadedTheme, samples: VideoSamples, layout: Layout) -> Fault | None:
    key = samples.video.name
    if not samples.video.is_sting or layout.kind != "overlay":
        return None
    item, _ = _moment_with(loaded_theme, samples.video, layout) or (gallery_items()[0], 0)
    clip = item.clip(loaded_theme.theme.design.timings)
    renderer = Renderer(loaded_theme, Framing(layout.name, transparent=True, rests=True), _PICTURE_HEIGHT)
    graphics = levels_of(renderer.picture(clip.moment(clip.length)))[..., ALPHA]
    height, width = graphics.shape
    is_lower_third = graphics[height // 2 :].sum() >= graphics[: height // 2].sum()
    rows, columns = (graphics < _SOLID).nonzero()
    is_safe = np.maximum(abs(2 * rows / height - 1), abs(2 * columns / width - 1)) < TITLE_SAFE_SHARE
    is_camera = is_safe & ((rows < height // 2) == is_lower_third)
    if not is_camera.any():
        return None
    hidden = (samples.at(rows[is_camera], columns[is_camera], renderer.image.size())[..., ALPHA] >= _SOLID).mean(axis=1)
    if hidden.max() <= MOST_HIDDEN:
        return None
    at = samples.times[hidden.argmax()]
    cameras, own = ("upper", "lower") if is_lower_third else ("lower", "upper")
    problem = (
        f"The {layout.name} layout is keyed over a camera, and {samples.video.name} hides {hidden.max():.0%} of the "
        f"{cameras} half, where the faces are, at {at:.1f} s. Export it with alpha, and keep it to the {own} half."
    )
    if key != key_for(layout.name, name_in(key)):
        problem += " Or, if it is meant for another layout, move it into that one's folder, such as art/wall/."
    return located(loaded_theme, Fault("stings", samples.file, problem), samples.video, at, layout)


def located(loaded_theme: LoadedTheme, fault: Fault, video: Video, at: float, layout: Layout) -> Fault:
    """Gives a video's fault in a moment of the gallery that shows it `at` seconds in, if there is one."""
    found = _moment_with(loaded_theme, video, layout)
    if found is None:
        return replace(fault, where=fault.where or layout.name, layout=layout.name)
    item, starts_at = found
    where = fault.where or f"{item.name}, {layout.name}"
    time = starts_at + at + 0.5 / video.fps  # the middle of that frame
    return replace(fault, where=where, moment=item.name, layout=layout.name, time=time)


def _moment_with(loaded_theme: LoadedTheme, video: Video, layout: Layout) -> tuple[GalleryItem, float] | None:
    """Finds the first item of the gallery that plays a sting or a backdrop, and the time at which it starts to."""
    renderer = Renderer(loaded_theme, Framing(layout.name), _PICTURE_HEIGHT)
    for item in gallery_items():
        clip = item.clip(renderer.timings)
        for start in clip.starts:
            moment = clip.moment(start)
            start += sting_starts(moment.state, renderer.timings).get(name_in(video.name), 0) if moment else 0
            sprites = (draw.sprite for draw in renderer.draw_list(clip.moment(start + video.seconds / 2)))
            if any(isinstance(sprite, VideoFrame) and sprite.name == video.name for sprite in sprites):
                return item, start
    return None
