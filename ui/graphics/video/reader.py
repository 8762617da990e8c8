"""Reads a video's frames at the size of a picture. A video of another shape keeps its own, and is cropped to cover it.

Any one thread may use a reader. Decoding lets other threads run meanwhile, and on Linux so does painting a frame.
"""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from studio.common.errors import Refused
from studio.common.files.user_files import read_bytes
from ui.graphics.art.images import MAX_ART_BYTES, PIXEL_FORMAT, decoded, stretched, upright_size
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.unlocked_painter import UnlockedPainter
from ui.graphics.video.model import Measurements, Video

if TYPE_CHECKING:
    from ui.graphics.video.frame_buffers import Pixels
    from ui.graphics.video.movie import Movie

SMALLEST_SMOOTH_ZOOM = 0.5  # Scaling blends only neighbouring pixels, so below this fine detail would shimmer.
_ALPHA_SHIFT = 24  # of a pixel as a 32-bit number


def measure_pictures(pictures: list[Path]) -> Measurements:
    content = read_bytes(pictures[0], MAX_ART_BYTES)
    size = upright_size(content)
    if size.isEmpty():
        raise _damaged(pictures[0])
    # Some programs save a picture that is wholly opaque without alpha, so one picture does not tell.
    samples = (pictures[0], pictures[len(pictures) // 2], pictures[-1])
    has_alpha = any(QImage(str(picture)).hasAlphaChannel() for picture in samples)
    return Measurements(size.width(), size.height(), len(pictures), "", has_alpha)


def _damaged(picture: Path) -> Refused:
    return Refused(f"{picture} is not a picture that can be read. Export the sequence again.")


class Reader:
    """Reads one video's frames at one size.

    Making one, and reading from it, raise `Refused` if the video is missing or damaged.
    """

    def __init__(self, video: Video, width: int, height: int, stretch: bool = False) -> None:
        """Opens the video. With `stretch`, one of another shape is stretched and not cropped."""
        self.video = video
        self._area = QRect(0, 0, width, height)
        self._zoom = max(width / video.width, height / video.height)
        self._covering = QSizeF(width, height) if stretch else QSizeF(video.width, video.height) * self._zoom
        self._movie: Movie | None = None
        if not (video.pictures or video.is_unpacked):
            from ui.graphics.video import movie

            self._movie = movie.Movie(video.path, video.rate, video.frames)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._movie:
            self._movie.close()

    def image(self, index: int) -> QImage:
        """Reads frame `index` as an image with premultiplied alpha. A backdrop is laid over black."""
        return self._painted(QImage(self._area.size(), PIXEL_FORMAT), self._source_image(index))

    def _painted(self, image: QImage, source: QImage) -> QImage:
        with UnlockedPainter(image) as painter:
            if self.video.is_backdrop and self.video.has_alpha:
                painter.fillRect(self._area, Qt.GlobalColor.black)
            else:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            if source.size() == image.size() and source.width() == self.video.width:
                painter.drawImage(QPoint(), source)
            else:
                self._paint_scaled(painter, source)
        return image

    def baked(self, index: int) -> Baked:
        """Reads frame `index` as a sprite.

        Its transparent margin is cut off, since that would take as long to paint as any other pixels.
        """
        from ui.graphics.video.frame_buffers import borrow_pixels

        width, height = self._area.width(), self._area.height()
        pixels = borrow_pixels(width, height)
        if self.video.is_unpacked and (self.video.width, self.video.height) == (width, height):
            self._read_unpacked(index, pixels.data)
        else:
            self._painted(QImage(pixels.data, width, height, PIXEL_FORMAT), self._source_image(index))
        used = self._area if self.video.is_backdrop else used_area(pixels)
        from_its_corner = pixels.reshape(-1)[used.y() * width + used.x() :]
        image = QImage(from_its_corner.data, used.width(), used.height(), 4 * width, PIXEL_FORMAT)
        right, bottom = used.x() + used.width(), used.y() + used.height()
        return Baked(image, used.x(), used.y(), right, bottom, opaque=self.video.is_backdrop)

    def _read_unpacked(self, index: int, pixels: memoryview) -> None:
        with contextlib.suppress(OSError), self.video.path.open("rb", buffering=0) as file:
            file.seek(index * pixels.nbytes)
            if file.readinto(pixels) == pixels.nbytes:
                return
        raise Refused(f"The copy of {self.video.name} in {self.video.path.parent} is damaged. Delete that folder.")

    def _source_image(self, index: int) -> QImage:
        if self.video.is_unpacked:
            pixels = memoryview(bytearray(4 * self.video.width * self.video.height))
            self._read_unpacked(index, pixels)
            return QImage(pixels, self.video.width, self.video.height, PIXEL_FORMAT)
        if self._movie:
            image = self._movie.image(index)
            if not self.video.has_alpha:
                image.reinterpretAsFormat(PIXEL_FORMAT)  # which saves multiplying each pixel by one
            return image
        picture = self.video.pictures[index]
        image = decoded(read_bytes(picture, MAX_ART_BYTES))
        if image.isNull():
            raise _damaged(picture)
        return image

    def _paint_scaled(self, painter: QPainter, source: QImage) -> None:
        source = source.convertToFormat(PIXEL_FORMAT)  # Scaling straight alpha would give dark edges.
        if self._zoom < SMALLEST_SMOOTH_ZOOM:
            source = stretched(source, max(1, round(self._covering.width())), max(1, round(self._covering.height())))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(self._area), source, self._kept_of(source.size()))

    def _kept_of(self, source: QSize) -> QRectF:
        """Gives the part of a frame of that size which the picture shows."""
        width = source.width() * self._area.width() / self._covering.width()
        height = source.height() * self._area.height() / self._covering.height()
        return QRectF((source.width() - width) / 2, (source.height() - height) / 2, width, height)


def used_area(pixels: "Pixels") -> QRect:
    """Finds the smallest rectangle that holds every pixel which is not transparent."""
    (rows,) = (pixels.max(axis=1) >> _ALPHA_SHIFT).nonzero()
    if not rows.size:
        return QRect(0, 0, 1, 1)
    (columns,) = (pixels[rows[0] : rows[-1] + 1].max(axis=0) >> _ALPHA_SHIFT).nonzero()
    return QRect(QPoint(int(columns[0]), int(rows[0])), QPoint(int(columns[-1]), int(rows[-1])))
