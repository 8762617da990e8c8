"""The timeline's ruler, which scrubs. Under its seconds lie the game's fixed moves, and the reveal."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ui.preview.controls.icons import icon
from ui.preview.picture.transport import Transport
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.time_scale import TimeScale
from ui.preview.timeline.tracks import FixedMove
from ui.widgets import style

PLAYHEAD = style.TEXT
REVEAL = style.WIN

_TICKS_END = 30  # The fixed moves are below this.
_MOVES_TOP, _MOVE_HEIGHT = 36, 18
_TICKS_BETWEEN_LABELS = 5
_LOCK_SIDE = 12
_HEAD = QPolygonF([QPointF(-5, 20), QPointF(5, 20), QPointF(5, 26), QPointF(0, 31), QPointF(-5, 26)])
_DIAMOND = QPolygonF([QPointF(0, -5), QPointF(5, 0), QPointF(0, 5), QPointF(-5, 0)])
_REVEAL_REACH = 6
_HELP = "Drag to scrub, with Shift to snap. Ctrl and the wheel zoom."
_REVEAL_HELP = "The reveal. No motion can show a result before it. It is set for the show, on the console."


class Ruler(QWidget):
    def __init__(self, motions: MotionEditor, transport: Transport, scale: TimeScale) -> None:
        super().__init__()
        self._motions = motions
        self._transport = transport
        self._scale = scale
        self.setMouseTracking(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale.set_width(self.width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self.setToolTip(self._help_at(event.position()))
            return
        seconds = self._scale.seconds_at(max(0, min(self.width(), event.position().x())))
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            seconds = min(self._motions.edges, key=lambda time: abs(time - seconds))
        self._transport.pause_at(seconds)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scale.take_wheel(event, event.position().x())

    def _help_at(self, point: QPointF) -> str:
        times = self._motions.game_times
        if any(abs(self._scale.x_of(reveal) - point.x()) <= _REVEAL_REACH for reveal in times.reveals):
            return _REVEAL_HELP
        under = (move for move in times.moves if self._area_of(move).contains(point))
        return next((f"{move.label}: locked. {move.why_fixed}" for move in under), _HELP)

    def _area_of(self, move: FixedMove) -> QRectF:
        left, right = self._scale.x_of(move.start), self._scale.x_of(move.end)
        return QRectF(left, _MOVES_TOP, right - left, _MOVE_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.isEnabled():  # A console is being followed, and there is no clip.
            return
        with QPainter(self) as painter:
            painter.setFont(style.font(13))
            self._paint_seconds(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for move in self._motions.game_times.moves:
                self._paint_move(painter, move)
            for reveal in self._motions.game_times.reveals:
                self._paint_marker(painter, reveal, _DIAMOND.translated(0, _TICKS_END + 1), REVEAL)
                self._paint_reveal_label(painter, reveal)
            self._paint_marker(painter, self._transport.time, _HEAD, PLAYHEAD)

    def _paint_seconds(self, painter: QPainter) -> None:
        scale = self._scale
        labelled = scale.labelled_times()
        painter.setPen(QColor(style.LINE))
        painter.drawLine(QLineF(0, _TICKS_END, self.width(), _TICKS_END))
        for start, end in pairwise(labelled):
            for tick in range(_TICKS_BETWEEN_LABELS):
                x = round(scale.x_of(start + (end - start) * tick / _TICKS_BETWEEN_LABELS))
                painter.drawLine(x, _TICKS_END - (4 if tick else 24), x, _TICKS_END)
        painter.setPen(QColor(style.MUTED))
        for time in labelled[:-1]:
            painter.drawText(round(scale.x_of(time)) + 4, 16, f"{time:g} s")

    def _paint_move(self, painter: QPainter, move: FixedMove) -> None:
        area = self._area_of(move).adjusted(0.5, 0, -0.5, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.CONTROL))
        painter.drawRoundedRect(area, 2, 2)
        inside = (area & QRectF(self.rect())).adjusted(4, 0, -2, 0)
        spare = inside.width() - painter.fontMetrics().horizontalAdvance(move.label)
        if spare >= 0:
            painter.setPen(QColor(style.MUTED))
            painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter, move.label)
        if (spare if spare >= 0 else inside.width()) >= _LOCK_SIDE:
            left = round(inside.right()) - _LOCK_SIDE
            icon("lock", style.MUTED).paint(painter, left, _MOVES_TOP + 3, _LOCK_SIDE, _LOCK_SIDE)

    def _paint_reveal_label(self, painter: QPainter, reveal: float) -> None:
        """Names the reveal, unless the clip has so many that the names would crowd the ruler."""
        in_view = [time for time in self._motions.game_times.reveals if 0 <= self._scale.x_of(time) <= self.width()]
        if len(in_view) <= 2:
            painter.setPen(QColor(REVEAL))
            painter.drawText(round(self._scale.x_of(reveal)) + 8, _TICKS_END - 1, "Reveal")

    def _paint_marker(self, painter: QPainter, seconds: float, shape: QPolygonF, colour: str) -> None:
        x = round(self._scale.x_of(seconds)) + 0.5
        painter.setPen(QColor(colour))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(shape.translated(x, 0))
        painter.drawLine(QLineF(x, _TICKS_END, x, self.height()))
