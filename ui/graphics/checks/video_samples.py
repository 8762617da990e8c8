"""Small frames from all through a video, kept while it is played for its flashes so that it is decoded only once."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from ui.graphics.art.images import even
from ui.graphics.checks.pixels import Levels, levels_of
from ui.graphics.video.model import Video
from ui.graphics.video.reader import Reader

_SHORTER_SIDE = 144  # pixels
_MOST_KEPT = 48


class VideoSamples:
    def __init__(self, video: Video) -> None:
        self.video = video
        self.times: list[float] = []  # of the frames that have been kept
        self._kept: list[Levels] = []

    @property
    def file(self) -> str:
        """The video's place in its theme, such as "art/wall/sting-win.mov"."""
        return "/".join(self.video.path.parts[-2 - self.video.name.count("/") :])

    def play(self) -> Iterator[QImage]:
        """Yields every frame, in the video's own shape. Raises `Refused` if it is damaged."""
        video = self.video
        zoom = _SHORTER_SIDE / min(video.width, video.height)
        step = math.ceil(video.frames / _MOST_KEPT)
        with Reader(video, even(video.width * zoom), even(video.height * zoom)) as reader:
            for index in range(video.frames):
                frame = reader.image(index)
                if index % step == 0 and not video.is_picture:
                    self.times.append(index / video.fps)
                    self._kept.append(levels_of(frame))
                yield frame

    def at(self, rows: NDArray[np.intp], columns: NDArray[np.intp], picture: QSize) -> Levels:
        """Gives each kept frame's colour at some points of a picture which the video covers. `play` must have ended."""
        _, height, width, _ = self._frames.shape
        zoom = min(width / picture.width(), height / picture.height())
        own_rows = (height / 2 + (rows + 0.5 - picture.height() / 2) * zoom).astype(np.intp)
        own_columns = (width / 2 + (columns + 0.5 - picture.width() / 2) * zoom).astype(np.intp)
        return self._frames[:, own_rows, own_columns]

    @cached_property
    def _frames(self) -> Levels:
        return np.stack(self._kept)
