"""Counts the flashes in each of a theme's videos by itself.

The gallery shows only the first seconds of a backdrop, and not every beat. Here each video is played whole, at its own
rate. A backdrop goes on over the join in its loop. A sting is laid over black and over white, since on an overlay
anything may be behind it.
"""

import itertools
import math
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from ui.graphics.art.images import cropped
from ui.graphics.checks.faults import Fault
from ui.graphics.checks.flashes import MAX_FLASHING_SHARE, FlashMeter
from ui.graphics.checks.video_samples import VideoSamples

_WIDTH, _HEIGHT = 128, 72
_SECONDS_PAST_THE_JOIN = 1.5


def video_flashes(samples: VideoSamples) -> tuple[Fault, float] | None:
    """Plays a video. If it flashes, this gives the fault, and how many seconds into the video that is."""
    video = samples.video
    grounds = [Qt.GlobalColor.black] if video.is_backdrop else [Qt.GlobalColor.black, Qt.GlobalColor.white]
    meters = {ground: FlashMeter() for ground in grounds}
    for index, frame in enumerate(_frames(samples)):
        for ground, meter in meters.items():
            meter.add(_over(ground, frame), index / video.fps)
    meter = max(meters.values(), key=lambda meter: meter.worst)
    if meter.worst <= MAX_FLASHING_SHARE:
        return None
    at = meter.worst_at % video.seconds
    problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {at:.1f} s."
    return Fault("flashes", samples.file, f"{problem} Slow it down, or dim it.", "played by itself"), at


def _frames(samples: VideoSamples) -> Iterator[QImage]:
    past_the_join = math.ceil(_SECONDS_PAST_THE_JOIN * samples.video.fps) if samples.video.loops else 0
    opening: list[QImage] = []
    for whole in samples.play():
        frame = cropped(whole, _WIDTH, _HEIGHT)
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
