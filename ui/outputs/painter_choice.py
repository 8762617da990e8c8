"""Chooses who paints a board's windows, and says so when that is not who was asked for."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from studio.settings.board_settings import BoardSettings
from ui.outputs.frame_clock import FrameClock
from ui.outputs.screen import Screen

if TYPE_CHECKING:
    from ui.outputs.gpu.painter import GpuPainter


class PainterChoice:
    def __init__(
        self, settings: BoardSettings, frame_clock: FrameClock, screens: Sequence[Screen], warn: Callable[[str], None]
    ) -> None:
        self._warn = warn
        self._gpu: GpuPainter | None = None
        if settings.painter != "cpu" and screens:
            self._start_gpu(settings, frame_clock, screens)
        elif settings.painter == "gpu":
            self._go_on_with_cpu("The GPU paints only windows, and this board has none")

    @property
    def name(self) -> str:
        """Who is painting now: "gpu" or "cpu". Any thread may ask."""
        return "gpu" if self._gpu else "cpu"

    def close(self) -> None:
        if self._gpu:
            self._gpu.close()
        self._gpu = None

    def _start_gpu(self, settings: BoardSettings, frame_clock: FrameClock, screens: Sequence[Screen]) -> None:
        try:  # A board that paints on the CPU loads none of this.
            from ui.outputs.gpu.context import GpuFailed
            from ui.outputs.gpu.painter import GpuPainter, open_canvas
        except ImportError as error:
            self._go_on_with_cpu(f"OpenGL cannot be loaded ({error})")
            return
        try:
            canvas = open_canvas(takes_software=settings.painter == "gpu")
        except GpuFailed as failure:
            self._go_on_with_cpu(str(failure))
        else:
            self._gpu = GpuPainter(canvas, frame_clock, screens, bool(settings.ndi), self._go_on_with_cpu)

    def _go_on_with_cpu(self, why: str) -> None:
        self._gpu = None
        self._warn(f"{why}, so the CPU is painting.")
