"""Paints a board's windows on the GPU for as long as that can be trusted, and then hands them back to the CPU.

Each window stays the widget that the CPU paints, and is covered by a `View`. To go back, the widget is painted and then
uncovered, so the last picture stands until the next one is there.
"""

import logging
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from ui.outputs.frame_clock import FrameClock
from ui.outputs.gpu.canvas import Canvas
from ui.outputs.gpu.context import Context, GpuFailed
from ui.outputs.gpu.self_test import check_picture
from ui.outputs.gpu.uploader import Uploader
from ui.outputs.gpu.view import View
from ui.outputs.screen import Screen

_CHECK_MS = 100  # A still picture paints nothing, and would otherwise not find that it had been lost.
_MOST_SLOW_FRAMES = 30


def open_canvas(takes_software: bool) -> Canvas:
    """Gives a canvas that has painted the test picture well, or raises `GpuFailed`."""
    context = Context()
    try:
        if context.is_software and not takes_software:
            raise GpuFailed(f"The only OpenGL here is software ({context.renderer_name})")
        canvas = Canvas(context)
        check_picture(canvas)
    except GpuFailed:
        context.deleteLater()
        raise
    return canvas


class GpuPainter(QObject):
    def __init__(
        self,
        canvas: Canvas,
        frame_clock: FrameClock,
        screens: Sequence[Screen],
        cpu_paints_too: bool,
        on_lost: Callable[[str], None],
    ) -> None:
        """Takes over windows that have not been shown yet.

        `cpu_paints_too` says that another output reads the frame clock's image, and so needs each video frame's pixels.
        `on_lost` is told why the windows have been handed back.
        """
        super().__init__()
        self._canvas = canvas
        self._frame_clock = frame_clock
        self._screens = screens
        self._cpu_paints_too = cpu_paints_too
        self._on_lost = on_lost
        self._uploader = Uploader(canvas)
        self._is_painting = True
        self._slow_frames = 0  # in a row

        # A window that does not wait for a refresh tears, except on Wayland. There, one that does wait would stall the
        # board while it is out of sight.
        waits = QGuiApplication.platformName() != "wayland"
        self._views = [View(canvas, screen, waits) for screen in screens]
        self._repainted_for_a_beat = frame_clock.repaints_for_a_beat
        if waits:  # A second swap in one frame would queue behind the first, and delay every frame after it.
            frame_clock.repaints_for_a_beat = False
        for screen, view in zip(screens, self._views, strict=True):
            view.failed.connect(self._on_view_failed, Qt.ConnectionType.QueuedConnection)
            screen.cover_with(view)

        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self._check)
        self._timer.start()
        frame_clock.painted.connect(self._on_painted)
        frame_clock.background_work.append(self._upload_ahead)

    def close(self) -> None:
        """Hands the windows back to the CPU."""
        if not self._is_painting:
            return
        self._is_painting = False
        self._timer.stop()
        self._frame_clock.painted.disconnect(self._on_painted)
        self._frame_clock.background_work.remove(self._upload_ahead)
        self._frame_clock.repaints_for_a_beat = self._repainted_for_a_beat
        self._frame_clock.renderer.sprites.videos.deferral.end()
        self._frame_clock.renderer.planner.flattens = True
        for screen in self._screens:
            screen.uncover()
        self._canvas.context.deleteLater()  # with every texture. PySide would keep it for good.

    def _on_painted(self) -> None:
        renderer = self._frame_clock.renderer
        renderer.planner.flattens = self._cpu_paints_too
        if not self._cpu_paints_too:
            renderer.sprites.videos.deferral.begin()
        try:
            self._canvas.paint_frame(renderer, self._frame_clock.player.plan.after)
        except GpuFailed as failure:
            self._give_up(str(failure))
        except Exception as error:
            logging.getLogger("studio").error("The GPU painter failed", exc_info=error)
            self._give_up(f"The GPU painter failed ({type(error).__name__})")
        else:
            self._present()

    def _present(self) -> None:
        """Swaps every window. Most drivers queue a swap, but one that waits for each in turn would halve the rate."""
        clock = self._frame_clock.clock
        started = clock()
        for view in self._views:
            view.present()
        is_slow = clock() - started > 1 / self._frame_clock.pace.grid.fps
        if len(self._views) > 1 and not self._canvas.context.is_software:
            self._slow_frames = self._slow_frames + 1 if is_slow else 0
        if self._slow_frames >= _MOST_SLOW_FRAMES:
            self._give_up("This GPU cannot keep several windows at the full rate (`fill_key` needs only one)")

    def _upload_ahead(self, seconds: float) -> bool:
        try:
            return self._uploader.work(self._frame_clock.renderer.sprites, seconds)
        except GpuFailed as failure:
            self._give_up(str(failure))
            return False

    def _check(self) -> None:
        try:
            self._canvas.context.make_current()
        except GpuFailed as failure:
            self._give_up(str(failure))

    def _on_view_failed(self) -> None:
        self._give_up(f"The GPU ({self._canvas.context.renderer_name}) cannot paint a window")

    def _give_up(self, why: str) -> None:
        if self._is_painting:
            self.close()
            self._on_lost(why)
