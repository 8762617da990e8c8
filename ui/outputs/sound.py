"""Plays the theme's sounds on one audio device, in time with a frame clock's picture.

Each state that arrives goes to a score, and the stream to the device is mixed again from that point. A sample is heard
a little after it is mixed, so the score is told how the picture will stand by then.

Once a second we check that the device is there and is taking samples, and that the theme is the same. If a device goes
away, the sound server would carry our stream on through another, so the stream is closed as soon as that is known.
A lock file lets only one board on a machine play, so that nothing is heard twice. Another board that wants to play
takes over when that one has gone. A problem here only sets `fault`, and the picture carries on.
"""

import contextlib
import functools
from concurrent.futures import Future
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock
from PySide6.QtCore import QObject, QTimer

from studio.common.errors import Refused
from studio.common.worker import begin
from ui.graphics.audio.score import Score
from ui.graphics.theme.model import Theme
from ui.outputs.frame_clock import FrameClock

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice, QMediaDevices

    from ui.graphics.audio.loaded_sounds import LoadedSounds
    from ui.outputs.audio_stream import AudioStream

_CHECK_MS = 1000
_FIRST_CHECK_MS = 250  # Loading Qt's audio would compete with the first picture, which has a start-up target to meet.
_STARTING_CHECK_MS = 50
_REMEMBERED_SECONDS = 2  # A cue that has ended still has a bed to let back up.


class Sound(QObject):
    def __init__(self, device: str, level_db: float, frame_clock: FrameClock) -> None:
        super().__init__(frame_clock)
        self.fault = ""
        self.playing = False  # whether the device is taking samples
        self._device_name = device
        self._level_db = level_db
        self._frame_clock = frame_clock
        self._lock = FileLock(platformdirs.user_cache_path("mmc-studio") / "sound.lock")
        self._media_devices: QMediaDevices | None = None
        self._theme: Theme | None = None
        self._loading: Future[LoadedSounds] | None = None
        self._sounds: LoadedSounds | None = None
        self._score = Score()
        self._stream: AudioStream | None = None
        self._device_id = b""
        self._check_timer = QTimer(self, singleShot=True)
        self._check_timer.timeout.connect(self._check)
        self._check_timer.start(_FIRST_CHECK_MS)
        frame_clock.arrived.connect(self._follow_picture)

    def close(self) -> None:
        self._check_timer.stop()
        self._close_stream()
        self._lock.release()

    def _check(self) -> None:
        self._check_timer.start(_CHECK_MS)
        try:
            device = self._find_device()
            self._take_lock()
            self._load_sounds()
            self._keep_streaming(device)
        except Refused as fault:
            self.fault = str(fault)
            self._close_stream()
            return
        if self._loading or not self.playing:
            self._check_timer.start(_STARTING_CHECK_MS)

    def _find_device(self) -> "QAudioDevice":
        try:
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            raise Refused(
                f"There is no sound, because {error}. Start the board with `python3 run.py` to mend that."
            ) from None
        if self._media_devices is None:
            self._media_devices = QMediaDevices(self)
            self._media_devices.audioOutputsChanged.connect(self._on_devices_changed)
        devices = QMediaDevices.audioOutputs()
        wanted = self._device_name.casefold()
        for device in devices:
            if wanted in device.description().casefold() or (wanted == "default" and device.isDefault()):
                return device
        if not devices:
            raise Refused("There is no audio device. Plug one in; the show works without it.")
        names = ", ".join(device.description() for device in devices)
        raise Refused(f"There is no audio device called {self._device_name}. Plug it in, or use one of: {names}.")

    def _on_devices_changed(self) -> None:
        from PySide6.QtMultimedia import QMediaDevices

        if self._stream and self._device_id not in [device.id().data() for device in QMediaDevices.audioOutputs()]:
            self._close_stream()
            self._check_timer.start(0)

    def _take_lock(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.acquire(timeout=0)
        if not self._lock.is_locked:
            raise Refused("Another board on this machine is playing the sound, so this one is silent.")

    def _load_sounds(self) -> None:
        """That is done on another thread, and the old theme's sounds play on meanwhile."""
        theme = self._frame_clock.renderer.loaded_theme.theme
        if theme is not self._theme:
            self._theme = theme
            self._loading = begin(functools.partial(_load_with_libraries, theme))
        if self._loading and self._loading.done():
            self._sounds = self._loading.result()  # If that failed, it raises again at each check.
            self._loading = None
            self._follow_picture()

    def _keep_streaming(self, device: "QAudioDevice") -> None:
        from ui.outputs.audio_stream import AudioStream

        if self._sounds is None:
            return
        if self._stream is None or device.id().data() != self._device_id:
            self._close_stream()
            self._score = Score()
            self._stream = AudioStream(device, self._mix_bytes, self)
            self._device_id = bytes(device.id().data())
            self._follow_picture()
        elif self._stream.has_stalled:
            raise Refused(f"{device.description()} is not taking the sound. Check its cable and its driver.")
        elif self._stream.has_started:
            self.playing = True
            self.fault = ""

    def _close_stream(self) -> None:
        self.playing = False
        if self._stream:
            self._stream.close()
            self._stream = None

    def _follow_picture(self) -> None:
        if self._stream is None:
            return
        from ui.outputs.audio_stream import DEVICE_SECONDS

        frame_clock = self._frame_clock
        with self._stream.changing() as now:
            self._score.forget_before(now - _REMEMBERED_SECONDS)
            if moment := frame_clock.player.moment(frame_clock.clock() + DEVICE_SECONDS):
                self._score.follow(moment, now, frame_clock.renderer.timings)

    def _mix_bytes(self, first: int, count: int) -> bytes:
        from ui.graphics.audio.mixer import mix

        assert self._sounds is not None
        return mix(self._score, self._sounds, first, count, self._level_db).tobytes()


def _load_with_libraries(theme: Theme) -> "LoadedSounds":
    """numpy is slow to load, so it is loaded here and not as the board starts."""
    from ui.graphics.audio.loaded_sounds import load_sounds

    return load_sounds(theme)
