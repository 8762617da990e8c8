"""Counts the flashes in each of a theme's videos by itself.

The gallery shows only the first seconds of a backdrop, and not every beat. Here each video is played whole, at its own
rate. A backdrop goes on over the join in its loop. A sting is laid over black and over white, since on an overlay
anything may be behind it.
"""

import math
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from ui.graphics.checks.flashes import MAX_FLASHING_SHARE, FlashMeter
from ui.graphics.theme.model import Theme
from ui.graphics.video.model import Video
from ui.graphics.video.reader import Reader

_WIDTH, _HEIGHT = 128, 72
_SECONDS_PAST_THE_JOIN = 1.5


def flashing_videos(theme: Theme) -> Iterator[tuple[str, str, str]]:
    """Yields the file, the problem and the place of each fault. Raises `Refused` if a video is damaged."""
    for video in theme.videos.values():
        meter = _worst_meter(video)
        if meter.worst > MAX_FLASHING_SHARE:
            at = meter.worst_at % video.seconds
            problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {at:.1f} s."
            yield f"art/{video.path.name}", f"{problem} Slow it down, or dim it.", "played by itself"


def _worst_meter(video: Video) -> FlashMeter:
    grounds = [Qt.GlobalColor.black] if video.loops else [Qt.GlobalColor.black, Qt.GlobalColor.white]
    meters = {ground: FlashMeter() for ground in grounds}
    frames = video.frames + (math.ceil(_SECONDS_PAST_THE_JOIN * video.fps) if video.loops else 0)
    with Reader(video, _WIDTH, _HEIGHT) as reader:
        for index in range(frames):
            frame = reader.image(index % video.frames)
            for ground, meter in meters.items():
                meter.add(_over(ground, frame), index / video.fps)
    return max(meters.values(), key=lambda meter: meter.worst)


def _over(ground: Qt.GlobalColor, frame: QImage) -> QImage:
    picture = QImage(frame.size(), frame.format())
    picture.fill(ground)
    with QPainter(picture) as painter:
        painter.drawImage(0, 0, frame)
    return picture
