"""Camera footage to design a keyed layout over: a clip or a still. It is no part of the theme."""

from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.settings.theme_files import FileKind
from ui.graphics.art.images import even
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprite_kinds import VideoFrame
from ui.graphics.video.model import BACKDROP, Video
from ui.graphics.video.playback import LivePlayback
from ui.outputs.keying import read_background

STILL_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
FOOTAGE_SUFFIXES = (*FileKind.MOVIE.suffixes, *STILL_SUFFIXES)

_LARGEST = QSize(1280, 1280)  # about what the window shows


class Still:
    """A background that never changes. It has the members of a `CameraClip`."""

    moves = False
    is_late = False
    fault = ""

    def __init__(self, picture: QImage) -> None:
        self._picture = picture

    def picture_at(self, seconds: float) -> QImage:
        return self._picture


class CameraClip:
    """A clip that loops. It is decoded on another thread, and a frame that is late is not waited for."""

    moves = True

    def __init__(self, video: Video) -> None:
        self._video = video
        size = _no_larger(QSize(video.width, video.height))
        self._size = even(size.width()), even(size.height())
        self._playback = LivePlayback({video.name: video})
        self._latest: Baked | None = None
        self._exactly: VideoFrame | None = None  # which frame that is, unless it stands in for another
        self.is_late = False  # whether the frame that was last asked for is still being decoded
        self.fault = ""  # why it has stopped for good

    def picture_at(self, seconds: float) -> QImage:
        """Gives the frame for that time, or else the latest that there has been. At first that is a null image."""
        frame = VideoFrame(self._video.name, self._video.index_at(seconds) or 0, *self._size)
        if frame != self._exactly:
            is_ready = self._playback.is_ready(frame)
            shown = self._playback.frame_to_show(frame)
            if is_ready and not shown:
                self.fault = f"{self._video.path.name} is damaged, or has been moved. Choose the footage again."
            self._latest = shown or self._latest
            self._exactly = frame if is_ready else None
        self.is_late = self._exactly is None
        return self._latest.image if self._latest else QImage()


Footage = Still | CameraClip


def read_footage(path: Path) -> Footage:
    """Opens a clip or a still. That can be slow, so call it on another thread."""
    if path.suffix.lower() in STILL_SUFFIXES:
        picture = read_background(str(path))
        return Still(picture.scaled(_no_larger(picture.size()), mode=Qt.TransformationMode.SmoothTransformation))
    if not FileKind.MOVIE.includes(path):
        raise Refused(
            f"{path.name} cannot be used as camera footage. Give a clip ({FileKind.MOVIE.formats}), a PNG or a JPEG."
        )
    from ui.graphics.video.movie import measure_movie

    found = measure_movie(path)
    # It plays as a backdrop does: opaque, and round and round. It is not called heavy, so that no copy of it is made.
    return CameraClip(
        Video(
            BACKDROP,
            path,
            (),
            "",
            found.width,
            found.height,
            Fraction(found.rate),
            found.frames,
            found.has_alpha,
            False,
        )
    )


def _no_larger(size: QSize) -> QSize:
    return size.scaled(_LARGEST.boundedTo(size), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
