"""Plays the theme's sounds on one audio device, in time with a frame clock's picture.

A lock file lets only one board on a machine play, so that nothing is heard twice. Another board that wants to play
waits until that one has gone. A problem here only sets `fault`, and the picture carries on.
"""

import contextlib
import time

from filelock import FileLock
from PySide6.QtCore import QObject, QTimer

from studio.common.files.user_folders import user_folder
from ui.graphics.audio.sound_set import SoundSet
from ui.graphics.soundtrack import sound_of, sound_set_of
from ui.outputs.audio.orders import FollowState
from ui.outputs.audio.sound_process import SoundProcess
from ui.outputs.frame_clock import FrameClock

_LOCK_MS = 1000
# The process starts late, so that it does not compete for the CPU with a restarted board's first picture.
_FIRST_LOCK_MS = 250


class BoardSound(QObject):
    def __init__(self, device: str, level_db: float, frame_clock: FrameClock) -> None:
        super().__init__(frame_clock)
        self._device = device
        self._level_db = level_db
        self._frame_clock = frame_clock
        self._process: SoundProcess | None = None
        self._lock = FileLock(user_folder("lock") / "sound.lock")
        self._lock_fault = ""
        self._lock_timer = QTimer(self, singleShot=True)
        self._lock_timer.timeout.connect(self._start_if_free)
        self._lock_timer.start(_FIRST_LOCK_MS)
        frame_clock.arrived.connect(self._send_state)
        frame_clock.restyled.connect(self._send_everything)

    @property
    def playing(self) -> bool:
        return self._process is not None and self._process.playing

    @property
    def fault(self) -> str:
        return self._process.fault if self._process else self._lock_fault

    def close(self) -> None:
        self._lock_timer.stop()
        if self._process:
            self._process.close()
        self._lock.release()

    def _start_if_free(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.acquire(timeout=0)
        if self._lock.is_locked:
            self._process = SoundProcess(self._device, self._level_db, self._send_everything)
        else:
            self._lock_fault = "Another board on this machine is playing the sound, so this one is silent."
            self._lock_timer.start(_LOCK_MS)

    def _send_everything(self) -> None:
        if self._process:
            self._process.send(order_for_theme(self._frame_clock))
            self._send_state()

    def _send_state(self) -> None:
        if self._process and (order := order_for_state(self._frame_clock)):
            self._process.send(order)


def order_for_theme(frame_clock: FrameClock) -> SoundSet:
    return sound_set_of(frame_clock.renderer.loaded_theme.theme)


def order_for_state(frame_clock: FrameClock) -> FollowState | None:
    """Makes the order that tells a mixer the present state. Gives None before the first state."""
    moment = frame_clock.player.moment(frame_clock.clock())
    renderer = frame_clock.renderer
    return FollowState(sound_of(moment, renderer.timings, renderer.framing), time.perf_counter()) if moment else None
