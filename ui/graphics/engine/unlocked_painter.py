"""A QPainter that lets other threads run while it paints a large image.

PySide holds Python's lock throughout every QPainter call. ctypes lets go of it, so this calls the same function of Qt's
through ctypes. Its name is that of the C++ ABI on Linux, and elsewhere there is no such painter.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from shiboken6 import getCppPointer

_DRAW_IMAGE = "_ZN8QPainter9drawImageERK7QPointFRK6QImage"  # QPainter::drawImage(const QPointF &, const QImage &)


def _find_draw_image() -> Callable[[int, int, int], None] | None:
    if sys.platform == "linux":
        try:
            qt_gui = ctypes.CDLL("libQt6Gui.so.6", os.RTLD_NOLOAD)  # only the copy that PySide has loaded
            return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)((_DRAW_IMAGE, qt_gui))
        except (OSError, AttributeError):
            pass
    return None


_draw_image = _find_draw_image()
IS_AVAILABLE = _draw_image is not None


class UnlockedPainter(QPainter):
    """Lets other threads run during `drawImage(point, image)`. Make one only if `IS_AVAILABLE`."""

    def drawImage(self, *arguments: Any) -> None:
        if len(arguments) != 2:
            super().drawImage(*arguments)
            return
        assert _draw_image
        point, image = QPointF(arguments[0]), arguments[1]
        _draw_image(getCppPointer(self)[0], getCppPointer(point)[0], getCppPointer(image)[0])
