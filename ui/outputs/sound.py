"""Plays a stage's soundtrack on one audio device. Whatever goes wrong here, the picture carries on."""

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
    from PySide6.QtMultimedia import QSoundEffect

_CHECK_MS = 1000


class Sound(QObject):
    """A lock lets one board on a machine play. Another that wants to takes over when that one has gone."""

    def __init__(self, device: str, level_db: float, frame_clock: FrameClock) -> None:
        super().__init__(frame_clock)
        self.fault = ""
        self._device_name, self._level_db, self._frame_clock = device, level_db, frame_clock
        self._lock = FileLock(platformdirs.user_cache_path("mmc-studio") / "sound.lock")
        self._effects: dict[str, QSoundEffect] = {}
        self._device_id = b""
        self._audition: str | None = None
        self._waiting: list[QTimer] = []
        self._theme = frame_clock.renderer.loaded_theme.theme
        self._checker = QTimer(self, interval=_CHECK_MS)
        self._checker.timeout.connect(self._check)
        self._checker.start()
        QTimer.singleShot(_CHECK_MS // 4, self, self._check)  # the picture comes first
        frame_clock.beat.connect(self._schedule)
        frame_clock.arrived.connect(self._on_state)

    @property
    def playing(self) -> bool:
        return bool(self._effects)

    def close(self) -> None:
        self._checker.stop()
        self._unload()
        self._lock.release()

    def _check(self) -> None:
        try:
            from PySide6.QtMultimedia import QMediaDevices, QSoundEffect
        except ImportError as error:
            self.fault = f"There is no sound, because {error}. Start the board with `python3 run.py` to mend that."
            return
        devices, wanted = QMediaDevices.audioOutputs(), self._device_name.casefold()
        device = next(
            (d for d in devices if wanted in d.description().casefold() or (wanted == "default" and d.isDefault())),
            None,
        )
        if device is None:
            known = ", ".join(each.description() for each in devices)
            cure = f"Plug it in, or use one of: {known}." if known else "Plug one in; the show works without it."
            self.fault = f"There is no audio device{f' called {self._device_name}' if known else ''}. {cure}"
            self._unload()
            return
        with contextlib.suppress(OSError):
            self._lock.acquire(timeout=0)
        if not self._lock.is_locked:
            self.fault = "Another board on this machine is playing the sound, so this one is silent."
            return
        if (
            device.id().data() != self._device_id
            or self._frame_clock.renderer.loaded_theme.theme is not self._theme
            or not self._effects
        ):
            self._unload()
            self._device_id, self._theme = bytes(device.id().data()), self._frame_clock.renderer.loaded_theme.theme
            for name, path in self._theme.sounds.items():
                self._effects[name] = effect = QSoundEffect(device, self)
                effect.setSource(QUrl.fromLocalFile(path))
            self._set_level()
        self.fault = ""

    def _unload(self) -> None:
        for effect in self._effects.values():
            effect.stop()
            effect.deleteLater()
        self._effects = {}

    def _on_state(self, state: BoardState) -> None:
        self._set_level()
        if self._audition not in (None, state.audition):
            self._play(state.audition)
        self._audition = state.audition
        if state.cause == "ruling":
            self._cancel()

    def _set_level(self) -> None:
        state = self._frame_clock.player.state
        decibels = self._level_db + (state.level if state else 0)
        for effect in self._effects.values():
            effect.setVolume(0 if state and state.mute else 10 ** (decibels / 20))

    def _cancel(self) -> None:
        while self._waiting:
            (timer := self._waiting.pop()).stop()
            timer.deleteLater()

    def _schedule(self, state: BoardState) -> None:
        """A TAKE in mid-animation drops the rest of the old beat's sounds, as it does its pictures."""
        self._cancel()
        for effect in self._effects.values():
            effect.stop()
        for seconds, name in soundtrack(state, self._frame_clock.renderer.timings):
            timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
            timer.timeout.connect(functools.partial(self._play, name))
            timer.start(round(seconds * 1000))
            self._waiting.append(timer)

    def _play(self, name: str) -> None:
        if effect := self._effects.get(name):
            effect.play()
