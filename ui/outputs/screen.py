"""A widget that plays the board at its own size, and does no work while the picture is still."""

import logging
import math
import time
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ui.graphics.drawlist import HEIGHT, WIDTH
from ui.graphics.player import BAKE_SECONDS, Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.sprites import Look
from ui.graphics.state import BoardState

_RESIZE_MS = 120


def fitted_height(widget: QWidget) -> int:
    """The height, in device pixels, of the largest 16:9 picture with even sides that fits."""
    height = min(widget.height(), widget.width() * HEIGHT / WIDTH) * widget.devicePixelRatioF()
    return max(18, int(height) // 18 * 18)


def picture_area(widget: QWidget) -> QRectF:
    height = fitted_height(widget) / widget.devicePixelRatioF()
    area = QRectF(0, 0, height * WIDTH / HEIGHT, height)
    area.moveTopLeft(QPoint(int(widget.width() - area.width()) // 2, int(widget.height() - height) // 2))
    return area


class Screen(QWidget):
    def __init__(
        self, look: Look, framing: Framing, fps: float = 60, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self._frame_seconds, self._clock = 1 / fps, clock
        self.player = Player(Renderer(look, framing, 18))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not framing.transparent)
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._advance)
        self._resized = QTimer(self, singleShot=True, interval=_RESIZE_MS)
        self._resized.timeout.connect(self._refit)

    @property
    def idle(self) -> bool:
        """Nothing is moving, and nothing is left to bake."""
        return not self._next_frame.isActive()

    def show_state(self, state: BoardState) -> None:
        self.player.show(state, self._clock())
        self._next_frame.start(0)

    def use_look(self, look: Look) -> None:
        self.player.use(Renderer(look, self.player.renderer.framing, fitted_height(self)))
        self._advance()
        self.update()

    def _refit(self) -> None:
        if fitted_height(self) != self.player.renderer.image.height():
            self.use_look(self.player.renderer.look)

    def _advance(self) -> None:
        try:
            if self.player.moving and not (changed := self.player.paint(self._clock())).isEmpty():
                ratio, area = self.devicePixelRatioF(), picture_area(self)
                part = QRectF(
                    changed.x() / ratio,
                    changed.y() / ratio,
                    changed.width() / ratio,
                    changed.height() / ratio,
                )
                resizing = self._resized.isActive()
                self.repaint(self.rect() if resizing else part.translated(area.topLeft()).toAlignedRect())
            busy = self.player.bake(BAKE_SECONDS)
        except Exception:  # the output holds its picture, and never shows an error
            logging.getLogger("studio").exception("The picture could not be drawn")
            return
        if busy:
            until_next = self._frame_seconds - self._clock() % self._frame_seconds
            self._next_frame.start(math.ceil(until_next * 1000) if self.player.moving else 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._refit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.player.renderer.framing.transparent:
                painter.fillRect(event.rect(), Qt.GlobalColor.black)
            painter.drawImage(picture_area(self), self.player.renderer.image)
