"""Plays the theme's sounds on one audio device, in time with a frame clock's beats.

When a beat's animation starts, its soundtrack says which sounds to play and how far into the beat, and a timer is set
for each. The state also carries the operator's level and mute, and the name of a sound to try out in the line check.

Once a second we check that the device is there and that the theme is the same, and load the sounds again if need be.
A lock file lets only one board on a machine play, so that nothing is heard twice. Another board that wants to play
takes over when that one has gone. A problem here only sets `fault`, and the picture carries on.
"""

import contextlib
import functools
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock
from PySide6.QtCore import QObject, Qt, QTimer, QUrl

from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.soundtrack import soundtrack
from ui.outputs.frame_clock import FrameClock

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice, QSoundEffect

_CHECK_MS = 1000
_FIRST_CHECK_MS = 250  # Loading Qt's audio would compete with the first picture, which has a start-up target to meet.


class Sound(QObject):
    def __init__(self, device: str, level_db: float, frame_clock: FrameClock) -> None:
        super().__init__(frame_clock)
        self.fault = ""
        self._device_name = device
        self._level_db = level_db
        self._frame_clock = frame_clock
        self._lock = FileLock(platformdirs.user_cache_path("mmc-studio") / "sound.lock")
        self._effects: dict[str, QSoundEffect] = {}
        self._device_id = b""
        self._last_audition: str | None = None
        self._scheduled: list[QTimer] = []
        self._theme = frame_clock.renderer.loaded_theme.theme
        self._check_timer = QTimer(self, interval=_CHECK_MS)
        self._check_timer.timeout.connect(self._check)
        self._check_timer.start()
        QTimer.singleShot(_FIRST_CHECK_MS, self, self._check)
        frame_clock.beat_started.connect(self._schedule_beat)
        frame_clock.arrived.connect(self._on_state)

    @property
    def playing(self) -> bool:
        return bool(self._effects)

    def close(self) -> None:
        self._check_timer.stop()
        self._unload()
        self._lock.release()

    def _check(self) -> None:
        try:
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            self.fault = f"There is no sound, because {error}. Start the board with `python3 run.py` to mend that."
            return
        devices = QMediaDevices.audioOutputs()
        device = self._find_device(devices)
        if device is None:
            self.fault = self._missing_device_fault(devices)
            self._unload()
            return
        with contextlib.suppress(OSError):
            self._lock.acquire(timeout=0)
        if not self._lock.is_locked:
            self.fault = "Another board on this machine is playing the sound, so this one is silent."
            return
        device_changed = device.id().data() != self._device_id
        theme_changed = self._frame_clock.renderer.loaded_theme.theme is not self._theme
        if device_changed or theme_changed or not self._effects:
            self._load(device)
        self.fault = ""

    def _find_device(self, devices: "list[QAudioDevice]") -> "QAudioDevice | None":
        wanted = self._device_name.casefold()
        for device in devices:
            if wanted in device.description().casefold() or (wanted == "default" and device.isDefault()):
                return device
        return None

    def _missing_device_fault(self, devices: "list[QAudioDevice]") -> str:
        names = ", ".join(device.description() for device in devices)
        if not names:
            return "There is no audio device. Plug one in; the show works without it."
        return f"There is no audio device called {self._device_name}. Plug it in, or use one of: {names}."

    def _load(self, device: "QAudioDevice") -> None:
        from PySide6.QtMultimedia import QSoundEffect

        self._unload()
        self._device_id = bytes(device.id().data())
        self._theme = self._frame_clock.renderer.loaded_theme.theme
        for name, path in self._theme.sounds.items():
            effect = QSoundEffect(device, self)
            effect.setSource(QUrl.fromLocalFile(path))
            self._effects[name] = effect
        self._set_level()

    def _unload(self) -> None:
        for effect in self._effects.values():
            effect.stop()
            effect.deleteLater()
        self._effects = {}

    def _on_state(self, state: BoardState) -> None:
        self._set_level()
        # The first state may name a sound that was tried out long ago, so only a change plays it.
        if self._last_audition is not None and state.audition != self._last_audition:
            self._play(state.audition)
        self._last_audition = state.audition
        if state.cause == "ruling":
            self._cancel_scheduled()

    def _set_level(self) -> None:
        state = self._frame_clock.player.state
        decibels = self._level_db + (state.level if state else 0)
        volume = 0 if state and state.mute else 10 ** (decibels / 20)
        for effect in self._effects.values():
            effect.setVolume(volume)

    def _cancel_scheduled(self) -> None:
        while self._scheduled:
            timer = self._scheduled.pop()
            timer.stop()
            timer.deleteLater()

    def _schedule_beat(self, state: BoardState) -> None:
        """A TAKE during an animation cuts the old beat short, so the rest of that beat's sounds are dropped too."""
        self._cancel_scheduled()
        for effect in self._effects.values():
            effect.stop()
        for seconds, name in soundtrack(state, self._frame_clock.renderer.timings):
            timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
            timer.timeout.connect(functools.partial(self._play, name))
            timer.start(round(seconds * 1000))
            self._scheduled.append(timer)

    def _play(self, name: str) -> None:
        if effect := self._effects.get(name):
            effect.play()
