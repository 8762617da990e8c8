"""Paints the outlines, grips and name tags that lie over the picture."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ui.preview.controls.look import ACCENT
from ui.widgets import style

_GRIP_SIDE = 8
SOLID, DOTS, DASHES = 0, 2, 6  # the length of a line's dashes and of its gaps, in pixels


def paint_outline(painter: QPainter, frame: QRectF, dash: int = SOLID) -> None:
    """Paints a box's outline, with a dark edge that keeps it visible on blue art."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor(0, 0, 0, 130), 3), QPen(QColor(ACCENT).lighter(120), 1)):
        if dash:  # The edge has the same gaps, or it would look solid on a light look.
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setDashPattern([dash / pen.width()] * 2)
        painter.setPen(pen)
        painter.drawRect(frame.toRect())


def paint_rider(painter: QPainter, frame: QRectF, is_in_sight: bool) -> None:
    """Paints the outline of something that moves with the selection. One that is out of sight now is fainter."""
    painter.setOpacity(1 if is_in_sight else 0.5)
    paint_outline(painter, frame, DASHES)
    painter.setOpacity(1)


def paint_marquee(painter: QPainter, frame: QRectF) -> None:
    wash = QColor(ACCENT)
    wash.setAlpha(45)
    painter.fillRect(frame, wash)
    paint_outline(painter, frame)


def paint_grips(painter: QPainter, frame: QRectF) -> None:
    """Paints a grip at each corner, and one in the middle of each side that is long enough."""
    painter.setBrush(QColor("white"))
    for across in (0, 1, 0.5) if frame.width() > 5 * _GRIP_SIDE else (0, 1):
        for down in (0, 1, 0.5) if frame.height() > 5 * _GRIP_SIDE else (0, 1):
            if (across, down) != (0.5, 0.5):
                grip = QRectF(0, 0, _GRIP_SIDE - 1, _GRIP_SIDE - 1)
                grip.moveCenter(frame.topLeft() + QPointF(frame.width() * across, frame.height() * down))
                painter.drawRect(grip)


def paint_tag(painter: QPainter, text: str, at: QPointF, above: bool, colour: str = style.NEXT) -> None:
    """Paints a tag of text near a point, and keeps it inside the widget.

    One that is above starts at the point, and one that is below is centred on it.
    """
    metrics, widget = painter.fontMetrics(), painter.window()
    width, height = metrics.horizontalAdvance(text) + 12, metrics.height() + 2
    x, y = (at.x(), at.y() - height - 6) if above else (at.x() - width / 2, at.y() + 8)
    tag = QRectF(max(0, min(widget.width() - width, x)), max(0, min(widget.height() - height, y)), width, height)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(tag, 3, 3)
    painter.setPen(QColor("white"))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
