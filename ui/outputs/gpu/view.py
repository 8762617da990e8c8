"""The OpenGL window that covers an output's own, and shows that output's feeds of the canvas."""

from PySide6.QtCore import QCoreApplication, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtOpenGL import QOpenGLWindow

from ui.outputs.gpu import gl
from ui.outputs.gpu.canvas import Canvas
from ui.outputs.gpu.context import surface_format
from ui.outputs.screen import Screen


class View(QOpenGLWindow):
    failed = Signal()

    def __init__(self, canvas: Canvas, screen: Screen, waits_for_refresh: bool) -> None:
        super().__init__(canvas.context)
        self._canvas = canvas
        self._output = screen
        wanted = surface_format()
        wanted.setSwapInterval(int(waits_for_refresh))
        self.setFormat(wanted)
        self.setFlag(Qt.WindowType.WindowTransparentForInput)  # Keys and the cursor stay with the window beneath.

    def present(self) -> None:
        """Draws and swaps at once.

        A swap may wait for the monitor. PySide's `swapBuffers` would hold Python's lock meanwhile, and `sendEvent`
        does not.
        """
        if self.isExposed():
            QCoreApplication.sendEvent(self, QPaintEvent(QRect(0, 0, self.width(), self.height())))

    def paintGL(self) -> None:
        if not (self.isValid() and self.context().shareContext()):
            self.failed.emit()
            return
        background = self._output.background
        functions = self.context().functions()
        functions.glClearColor(background.redF(), background.greenF(), background.blueF(), 1)
        functions.glClear(gl.COLOR_BUFFER_BIT)
        renderer = self._output.frame_clock.renderer
        for pane in self._output.panes:
            area = pane.frame_to_window.mapRect(QRectF(0, 0, renderer.width, renderer.height))
            self._canvas.draw(pane.feed, background, self._in_opengl_pixels(area))

    def _in_opengl_pixels(self, area: QRectF) -> QRect:
        ratio = self.devicePixelRatio()
        width, height = round(area.width() * ratio), round(area.height() * ratio)
        from_bottom = round(self.height() * ratio) - round(area.top() * ratio) - height
        return QRect(round(area.left() * ratio), from_bottom, width, height)
