"""An NDI source with alpha. It sends from a thread of its own, and repeats the picture while it is still."""

import threading
from fractions import Fraction

from PySide6.QtGui import QImage, QPainter, QRegion

from studio.common.errors import Refused
from ui.outputs.frame_clock import FrameClock


class NdiOutput:
    def __init__(self, name: str, frame_clock: FrameClock, rate: Fraction) -> None:
        try:
            from cyndilib.sender import Sender
            from cyndilib.video_frame import VideoSendFrame
            from cyndilib.wrapper.ndi_structs import FourCC
        except ImportError:
            raise Refused('NDI needs cyndilib. Run `pip install "mmc-studio[ndi]"`, then try again.') from None
        self.late = 0  # frames that were painted, but replaced before they could be sent
        self._frame_clock, self._frame_seconds = frame_clock, float(1 / rate)
        self._straight = frame_clock.image.convertToFormat(QImage.Format.Format_ARGB32)
        self._lock = threading.Lock()
        self._fresh, self._closing = threading.Event(), threading.Event()
        frame = VideoSendFrame()
        frame.set_resolution(frame_clock.renderer.width, frame_clock.renderer.height)
        frame.set_frame_rate(rate)
        frame.set_fourcc(FourCC.BGRA if frame_clock.renderer.framing.transparent else FourCC.BGRX)
        self._sender = Sender(name, clock_video=False)
        self._sender.set_video_frame(frame)
        try:
            self._sender.open()
        except Exception:  # cyndilib has no error class of its own
            raise Refused(f"The NDI source {name} could not be opened. Give it a name that is not in use.") from None
        frame_clock.painted.connect(self._present)
        self._thread = threading.Thread(target=self._run, name="ndi", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._sender.close()

    def _present(self, region: QRegion) -> None:
        """NDI takes straight alpha, and only the changed part needs converting."""
        changed = region.boundingRect()
        part = self._frame_clock.image.copy(changed)
        part.convertTo(QImage.Format.Format_ARGB32)
        part.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)  # so that it is copied, and not blended
        with self._lock:
            self._straight.reinterpretAsFormat(QImage.Format.Format_ARGB32_Premultiplied)
            with QPainter(self._straight) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.drawImage(changed.topLeft(), part)
            self.late += self._fresh.is_set()
            self._fresh.set()

    def _run(self) -> None:
        clock, due = self._frame_clock.clock, self._frame_clock.clock()
        while not self._closing.is_set():
            # A moving picture sets the pace. A still one is repeated on time, just after a new one would have come.
            fresh = self._fresh.wait(max(0.0, due - clock()))
            due = clock() + self._frame_seconds * 1.5 if fresh else max(due + self._frame_seconds, clock())
            with self._lock:
                self._fresh.clear()
                self._sender.video_frame.write_data(self._straight.bits())
            self._sender.send_video_async()
