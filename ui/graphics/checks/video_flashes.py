"""Counts the flashes in each of a theme's videos by itself.

The gallery shows only the first seconds of a backdrop, and not every beat. Here each video is played whole, at its own
rate. A backdrop goes on over the join in its loop. A sting is laid over black and over white, since on an overlay
anything may be behind it. So is a moving picture, which then counts for the area that it is drawn at.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from ui.graphics.art.images import cropped, stretched
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.flashes import MAX_FLASHING_SHARE, FlashMeter
from ui.graphics.checks.video_samples import VideoSamples
from ui.graphics.engine.sprite_kinds import Art, Cover, MovingPicture
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.layouts import Layout

_WIDTH, _HEIGHT = 128, 72
_SECONDS_PAST_THE_JOIN = 1.5
_STEP_SECONDS = 0.5


def _flashes_in(samples: VideoSamples) -> FlashMeter:
    """Plays a video, and gives the meter of the ground over which it flashes most."""
    video = samples.video
    grounds = [Qt.GlobalColor.black] if video.is_backdrop else [Qt.GlobalColor.black, Qt.GlobalColor.white]
    meters = {ground: FlashMeter() for ground in grounds}
    for index, frame in enumerate(_frames(samples)):
        for ground, meter in meters.items():
            meter.add(_over(ground, frame), index / video.fps)
    return max(meters.values(), key=lambda meter: meter.worst)


def video_flashes(samples: VideoSamples) -> tuple[Fault, float] | None:
    """Plays a sting or a backdrop. If it flashes, this gives the fault, and how many seconds into the video that is."""
    meter = _flashes_in(samples)
    if meter.worst <= MAX_FLASHING_SHARE:
        return None
    at = meter.worst_at % samples.video.seconds
    problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {at:.1f} s."
    return Fault("flashes", samples.file, f"{problem} Slow it down, or dim it.", "played by itself"), at


def picture_flashes(
    loaded_theme: LoadedTheme, pictures: Sequence[VideoSamples], layouts: Sequence[Layout]
) -> Iterator[Fault]:
    """Plays each moving picture, and adds up the area of those that flash, wherever the gallery shows most of them."""
    shares = {samples.video.name: share for samples in pictures if (share := _flashes_in(samples).worst)}
    for layout in layouts if shares else ():
        sightings = _flashing_areas(Renderer(loaded_theme, Framing(layout.name)), shares)
        item, time, areas = max(sightings, key=lambda sighting: sum(sighting[2].values()))
        if (share := sum(areas.values())) > MAX_FLASHING_SHARE:
            file = max(pictures, key=lambda samples: areas[samples.video.name]).file
            others = ", with the other moving pictures," if sum(map(bool, areas.values())) > 1 else ""
            problem = (
                f"It flashes over three times a second, and{others} does so over {min(1, share):.0%} of the picture. "
                "Slow it down, dim it, or make it smaller."
            )
            yield Fault("flashes", file, problem, f"{item}, {layout.name}", moment=item, layout=layout.name, time=time)
            return


def _flashing_areas(renderer: Renderer, shares: dict[str, float]) -> Iterator[tuple[str, float, dict[str, float]]]:
    """Yields items of the gallery and times in them, each with the share of the canvas that each picture flashes."""
    for item in gallery_items():
        for step, moment in enumerate(item.clip(renderer.timings).moments(_STEP_SECONDS)):
            areas: dict[str, float] = defaultdict(float)
            for sprite, _, _, scale_x, scale_y, *_ in renderer.draw_list(moment):
                if (
                    isinstance(sprite, MovingPicture)
                    and sprite.name in shares
                    and isinstance(sprite.still, Art | Cover)
                ):
                    pixels = sprite.fit.width * sprite.fit.height * abs(scale_x * scale_y)
                    areas[sprite.name] += shares[sprite.name] * pixels / (renderer.width * renderer.height)
            yield item.name, step * _STEP_SECONDS, areas


def _frames(samples: VideoSamples) -> Iterator[QImage]:
    past_the_join = math.ceil(_SECONDS_PAST_THE_JOIN * samples.video.fps) if samples.video.loops else 0
    opening: list[QImage] = []
    for whole in samples.play():
        frame = (stretched if samples.video.is_picture else cropped)(whole, _WIDTH, _HEIGHT)
        if len(opening) < past_the_join:
            opening.append(frame)
        yield frame
    yield from itertools.islice(itertools.cycle(opening), past_the_join)


def _over(ground: Qt.GlobalColor, frame: QImage) -> QImage:
    picture = QImage(frame.size(), frame.format())
    picture.fill(ground)
    with QPainter(picture) as painter:
        painter.drawImage(0, 0, frame)
    return picture
