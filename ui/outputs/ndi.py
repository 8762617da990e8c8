"""An NDI source with alpha and sound, which also hears the mixer's tally.

NDI takes straight alpha, where our frames are premultiplied, so this output keeps a converted copy of the picture.
On Qt's thread, each new frame updates that copy. A thread of our own then sends it, so that sending never holds up
painting. A lock guards the copy.

An NDI receiver expects frames all the time, but the frame clock makes none while the picture is still. So when no
new frame comes, the sending thread repeats the last one at the frame rate.
"""

import threading
from collections.abc import Iterator
from fractions import Fraction

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter, QRegion

from studio.common.errors import Refused
from studio.common.processes.threads import daemon_thread
from ui.graphics.engine.sprites import SpriteCache
from ui.outputs.frame_clock import FrameClock

_STRAIGHT = QImage.Format.Format_ARGB32
_COPIED_UNCHANGED = QImage.Format.Format_ARGB32_Premultiplied  # QPainter copies the bytes of images that claim this.
_BAND_ROWS = 60
_BYTES_FROM_SPRITES = 16 * 1024**2  # NDI's libraries and frames take 65 MB, and a board may have 300 MB.


def _straight_bands_of(image: QImage, area: QRect) -> Iterator[tuple[QPoint, QImage]]:
    """Converts an area to straight alpha, and gives it in bands, each with its corner.

    A band stays in the processor's cache, which saves a fifth of the time, and a whole frame's worth of memory.
    """
    for top in range(area.top(), area.bottom() + 1, _BAND_ROWS):
        rows = QRect(area.left(), top, area.width(), _BAND_ROWS) & area
        band = image.copy(rows)
        band.convertTo(_STRAIGHT)
        band.reinterpretAsFormat(_COPIED_UNCHANGED)
        yield rows.topLeft(), band


class NdiOutput:
    def __init__(self, name: str, frame_clock: FrameClock, rate: Fraction, level_db: float | None) -> None:
        """Opens the NDI source, and starts sending. With no `level_db`, it carries no sound."""
        try:
            from cyndilib.sender import Sender
            from cyndilib.video_frame import VideoSendFrame
            from cyndilib.wrapper.ndi_structs import FourCC

            from ui.outputs.audio.ndi_sound import NdiSound
        except ImportError:
            raise Refused('NDI needs cyndilib. Run `pip install "mmc-studio[ndi]"`, then try again.') from None
        self.late = 0  # How many frames were painted, but replaced before they could be sent.
        self.tally = "off"  # or "preview" or "program"
        self._frame_clock = frame_clock
        self._frame_seconds = float(1 / rate)
        self._straight_image = frame_clock.image.convertToFormat(_STRAIGHT)
        self._straight_image.reinterpretAsFormat(_COPIED_UNCHANGED)
        self._lock = threading.Lock()
        self._unsent_frame = threading.Event()
        self._closing = threading.Event()
        frame = VideoSendFrame()
        frame.set_resolution(frame_clock.renderer.width, frame_clock.renderer.height)
        frame.set_frame_rate(rate)
        frame.set_fourcc(FourCC.BGRA if frame_clock.renderer.framing.transparent else FourCC.BGRX)
        self._sender = Sender(name, clock_video=False, clock_audio=False)
        self._sender.set_video_frame(frame)
        self._sound = None if level_db is None else NdiSound(self._sender, level_db, frame_clock)
        try:
            self._sender.open()
        except Exception:  # cyndilib has no error class of its own
            raise Refused(f"The NDI source {name} could not be opened. Give it a name that is not in use.") from None
        SpriteCache.bytes_set_aside = _BYTES_FROM_SPRITES
        frame_clock.painted.connect(self._on_painted)
        self._thread = daemon_thread("ndi", self._send_frames)
        self._thread.start()

    @property
    def fault(self) -> str:
        return self._sound.fault if self._sound else ""

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._sender.close()

    def _on_painted(self, region: QRegion) -> None:
        """Brings the straight-alpha copy up to date, in only the rectangle that has changed."""
        image = self._frame_clock.image
        with self._lock:
            with QPainter(self._straight_image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                for corner, band in _straight_bands_of(image, region.boundingRect()):
                    painter.drawImage(corner, band)
            if self._unsent_frame.is_set():
                self.late += 1
            self._unsent_frame.set()

    def _send_frames(self) -> None:
        clock = self._frame_clock.clock
        repeat_at = clock()
        while not self._closing.is_set():
            is_new_frame = self._unsent_frame.wait(max(0.0, repeat_at - clock()))
            if is_new_frame:
                # Another is likely to follow. Allow it half a frame's grace before repeating this one.
                repeat_at = clock() + self._frame_seconds * 1.5
            else:
                repeat_at = max(repeat_at + self._frame_seconds, clock())
            with self._lock:
                self._unsent_frame.clear()
                self._sender.video_frame.write_data(self._straight_image.bits())
            # Sending sound makes cyndilib free the last frame's buffer, which NDI reads until the next frame is sent.
            if self._sound:
                self._sound.send_what_is_due()
            self._sender.send_video_async()
            self._read_tally()

    def _read_tally(self) -> None:
        self._sender.update_tally(0)
        if self._sender.program_tally:
            self.tally = "program"
        else:
            self.tally = "preview" if self._sender.preview_tally else "off"
