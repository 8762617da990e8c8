"""Makes, reads and writes images, in the one pixel format that the engine uses."""

import io
import mmap
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageIOHandler, QImageReader, QPainter

from studio.common.errors import DamagedFile

MAX_ART_BYTES = 32 * 1024 * 1024
PIXEL_FORMAT = QImage.Format.Format_ARGB32_Premultiplied

_SRGB = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
_MAX_DECODED_MEGABYTES = 600  # enough for the largest picture that a theme may hold, at 16 bits
_OWN_PAGES_FROM_BYTES = 512 * 1024
_PNG_QUALITY = 75  # A PNG is always lossless. A higher quality only makes it larger, and quicker to write.


def blank(width: int, height: int) -> QImage:
    """Makes a transparent image.

    A large one gets memory of its own, which goes back to the system with it. In the heap it would leave a hole.
    """
    width, height = max(1, width), max(1, height)
    if sys.platform == "linux" and 4 * width * height >= _OWN_PAGES_FROM_BYTES:
        pages = mmap.mmap(-1, 4 * width * height, mmap.MAP_PRIVATE)
        return QImage(memoryview(pages), width, height, PIXEL_FORMAT)
    image = QImage(width, height, PIXEL_FORMAT)
    image.fill(0)
    return image


def copied(image: QImage, part: QRect) -> QImage:
    """Gives a part of an image, or the image itself if that is all of it. What lies outside it is transparent."""
    if part == image.rect():
        return image
    copy = blank(part.width(), part.height())
    with QPainter(copy) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.drawImage(QPoint() - part.topLeft(), image)
    return copy


def even(length: float) -> int:
    """Rounds to an even number. A sprite with even sides and its centre on a whole pixel has its edges on them too."""
    return max(2, round(length / 2) * 2)


def stretched(image: QImage, width: int, height: int) -> QImage:
    return image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)


def cropped(image: QImage, width: int, height: int) -> QImage:
    """Cuts out the largest part of the image's middle that has this shape, and scales it to this size."""
    return stretched(image.copy(_middle_of(image, width, height)), width, height)


def enlarged(small: QImage, width: int, height: int, crop: bool) -> QImage:
    """Does what `cropped` or `stretched` does, for an image that grows. It is quicker."""
    image = blank(width, height)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(image.rect(), small, _middle_of(small, width, height) if crop else small.rect())
    return image


def _middle_of(image: QImage, width: int, height: int) -> QRect:
    kept = QSize(width, height).scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    left = (image.width() - kept.width()) // 2
    top = (image.height() - kept.height()) // 2
    return QRect(left, top, kept.width(), kept.height())


def png_of(picture: QImage, transparent: bool) -> bytes:
    buffer = QBuffer()
    straight = picture.convertToFormat(QImage.Format.Format_ARGB32 if transparent else QImage.Format.Format_RGB32)
    straight.save(buffer, "PNG", _PNG_QUALITY)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def upright_size(content: bytes) -> QSize:
    """Gives the size of a PNG, JPEG or WebP, once it is turned as its camera says. It is empty for anything else."""
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    is_on_its_side = reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
    return reader.size().transposed() if is_on_its_side else reader.size()


def refuse_if_cut_short(path: Path, content: bytes) -> None:
    """Refuses a JPEG that ends too soon, which Qt would finish in grey. It refuses other kinds by itself."""
    if content.startswith(b"\xff\xd8") and not content.endswith(b"\xff\xd9"):  # A phone may add more after the end.
        from PIL import Image

        try:
            with Image.open(io.BytesIO(content)) as picture:
                picture.draft("L", (1, 1))
                picture.load()
        except (OSError, Image.DecompressionBombError):
            raise DamagedFile(path) from None


def decoded(content: bytes) -> QImage:
    """Decodes a PNG, JPEG or WebP as a browser shows it: upright, and in sRGB. Gives a null image if it cannot."""
    buffer = QBuffer()
    buffer.setData(content)
    QImageReader.setAllocationLimit(_MAX_DECODED_MEGABYTES)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    image = reader.read()
    if _needs_conversion(image.colorSpace()):
        image = image.convertedToColorSpace(_SRGB)  # Asking for a pixel format too would turn a grey picture blue.
    image.setColorSpace(QColorSpace())
    return image.convertToFormat(PIXEL_FORMAT)


def _needs_conversion(space: QColorSpace) -> bool:
    """Says whether a picture in this colour space must be converted to sRGB.

    Many tools label a plain sRGB picture as "gamma 2.2". Converting that would darken its shadows.
    """
    is_nearly_srgb = space.primaries() == QColorSpace.Primaries.SRgb and abs(space.gamma() - 2.2) < 0.15
    return space.isValid() and not is_nearly_srgb
