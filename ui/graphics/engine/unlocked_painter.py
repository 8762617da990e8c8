"""A QPainter that lets other threads run while it paints a large image.

PySide holds Python's lock throughout every QPainter call. ctypes lets go of it, so this calls the same functions of
Qt's through ctypes. Their names are those of the C++ ABI on Linux. Elsewhere it is an ordinary painter.
"""

import contextlib
import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from shiboken6 import getCppPointer


def _function_of_qt(symbol: str, *parameters: Any) -> Callable[..., None] | None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError, AttributeError):
            qt_gui = ctypes.CDLL("libQt6Gui.so.6", os.RTLD_NOLOAD)  # only the copy that PySide has loaded
            return ctypes.CFUNCTYPE(None, *parameters)((symbol, qt_gui))
    return None


# QPainter::drawImage(const QPointF &, const QImage &)
_draw_at_point = _function_of_qt("_ZN8QPainter9drawImageERK7QPointFRK6QImage", *[ctypes.c_void_p] * 3)
# QPainter::drawImage(const QRectF &, const QImage &, const QRectF &, Qt::ImageConversionFlags)
_draw_in_area = _function_of_qt(
    "_ZN8QPainter9drawImageERK6QRectFRK6QImageS2_6QFlagsIN2Qt19ImageConversionFlagEE",
    *[ctypes.c_void_p] * 4,
    ctypes.c_int,
)
_USUAL_CONVERSION = Qt.ImageConversionFlag.AutoColor.value

IS_AVAILABLE = bool(_draw_at_point and _draw_in_area)


class UnlockedPainter(QPainter):
    """Lets other threads run during `drawImage(QPoint, image)` and `drawImage(QRectF, image, QRectF)`."""

    def drawImage(self, *arguments: Any) -> None:
        match arguments:
            case QPoint() as point, QImage() as image if _draw_at_point:
                corner = QPointF(point)
                _draw_at_point(*_addresses_of(self, corner, image))
            case QRectF(), QImage(), QRectF() if _draw_in_area:
                _draw_in_area(*_addresses_of(self, *arguments), _USUAL_CONVERSION)
            case _:
                super().drawImage(*arguments)


def _addresses_of(*objects: Any) -> list[int]:
    """Gives the C++ address of each. The caller must keep the objects alive for as long as it uses those."""
    return [getCppPointer(each)[0] for each in objects]
