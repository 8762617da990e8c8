"""Paints a very large change on two threads, which each take the next band of rows until none is left.

A fade of a whole 2160p picture takes one core about a frame. Qt's own thread pool would share out every sprite, and
the hand-overs would cost more than they save. The pixels are exactly those that one painter would give.
"""

import contextlib
from collections import deque

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from studio.common.processes.threads import queue_finished_at_exit
from ui.graphics.engine.planner import Plan
from ui.graphics.engine.unlocked_painter import IS_AVAILABLE, UnlockedPainter

_LEAST_PIXELS_TO_SHARE = 3_000_000  # more than all of 1080p, which one core paints in good time
_BANDS = 6  # With more than two, a thread that starts late or meets the busy rows just paints fewer.

_helper = queue_finished_at_exit("painter")


def paint_change(painter: QPainter, plan: Plan, region: QRegion, background: QColor) -> None:
    """Does what `plan.paint` does, on two threads if that pays. `painter` must be clipped to `region`."""
    target = _image_under(painter) if IS_AVAILABLE and _is_large(region) else None
    if target is None:
        plan.paint(painter, background)
        return
    pixels = target.bits()
    layout = (target.width(), target.height(), target.bytesPerLine(), target.format())
    bands = deque(_bands_of(region.boundingRect()))

    def paint_bands() -> None:
        view = QImage(pixels, *layout)  # An image can have only one painter, so each thread makes its own.
        with contextlib.suppress(IndexError):
            while True:
                _paint_band(view, plan, region, bands.popleft(), background)

    helping = _helper.submit(paint_bands)
    try:
        paint_bands()
    finally:
        if not helping.cancel():
            helping.result()


def _is_large(region: QRegion) -> bool:
    bounds = region.boundingRect()
    if bounds.width() * bounds.height() < _LEAST_PIXELS_TO_SHARE:
        return False
    return sum(part.width() * part.height() for part in region) >= _LEAST_PIXELS_TO_SHARE  # type: ignore[attr-defined]


def _image_under(painter: QPainter) -> QImage | None:
    """Gives the image that is being painted, such as a window's own, if its pixels are the painter's."""
    device = painter.paintEngine().paintDevice()
    return device if isinstance(device, QImage) and painter.deviceTransform().isIdentity() else None


def _bands_of(area: QRect) -> list[QRect]:
    height = -(-area.height() // _BANDS)
    return [QRect(area.left(), area.top() + band * height, area.width(), height) for band in range(_BANDS)]


def _paint_band(image: QImage, plan: Plan, region: QRegion, band: QRect, background: QColor) -> None:
    top, bottom = band.top(), band.bottom()
    in_band = [placed for placed in plan.images if placed.edges[1] <= bottom and placed.edges[3] > top]
    with UnlockedPainter(image) as painter:
        painter.setClipRegion(region & band)
        plan._replace(images=in_band).paint(painter, background)
