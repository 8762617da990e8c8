"""Keeps one audio device supplied with samples, whatever Qt's own thread is busy with.

The device holds only a few hundredths of a second, so that a TAKE is heard at once. A long frame or a change of theme
would starve it, so a thread of its own tops it up. That thread only copies bytes: mixing there would mean waiting for
Python's lock at every call into numpy. Qt's thread mixes a second or two ahead, and mixes that again when the future
changes.

A stream's time is the count of samples that it has given to the device.
"""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Qt, QThread, QTimer
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink

from ui.graphics.theme.sounds import SAMPLE_RATE

DEVICE_SECONDS = 0.08
"""How much the device holds, and so how long after it is given a sample is heard."""

_BYTES_PER_SAMPLE = 4
_STALLED_SECONDS = 3  # A device that was asleep can take two seconds to start.
_FEED_MS = 15
_MIX_MS = 200
_MIX_SAMPLES = SAMPLE_RATE // 2  # at a time, so that no frame is made late
_AHEAD_SAMPLES = SAMPLE_RATE * 2

MixBytes = Callable[[int, int], bytes]
"""Is given the first sample's number and a count, and returns that many of 16-bit stereo."""


class AudioStream(QObject):
    def __init__(self, device: QAudioDevice, mix_bytes: MixBytes, parent: QObject | None = None) -> None:
        """The stream must be closed."""
        super().__init__(parent)
        self._mix_bytes = mix_bytes
        self._feeder = _Feeder(device)
        self._timer = QTimer(self, interval=_MIX_MS)
        self._timer.timeout.connect(self._mix_ahead)
        self._timer.start()
        self._mix_ahead()
        self._feeder.start()

    @property
    def has_started(self) -> bool:
        """Whether the device has taken more than it can hold, and so is really playing."""
        return self._feeder.position > 2 * DEVICE_SECONDS * SAMPLE_RATE

    @property
    def has_stalled(self) -> bool:
        return time.monotonic() - self._feeder.fed_at > _STALLED_SECONDS

    @contextlib.contextmanager
    def changing(self) -> Iterator[float]:
        """Gives the stream's time, in seconds. The block may change whatever is to be heard from then on."""
        feeder = self._feeder
        with feeder.lock:
            yield feeder.position / SAMPLE_RATE
            feeder.waiting[:] = self._mix_bytes(feeder.position, _MIX_SAMPLES)

    def close(self) -> None:
        self._timer.stop()
        self._feeder.quit()
        self._feeder.wait()
        self.deleteLater()

    def _mix_ahead(self) -> None:
        feeder = self._feeder
        with feeder.lock:
            waiting = len(feeder.waiting) // _BYTES_PER_SAMPLE
            first = feeder.position + waiting
        if waiting < _AHEAD_SAMPLES:
            mixed = self._mix_bytes(first, _MIX_SAMPLES)
            with feeder.lock:
                feeder.waiting += mixed


class _Feeder(QThread):
    def __init__(self, device: QAudioDevice) -> None:
        super().__init__()
        self.lock = threading.Lock()
        self.waiting = bytearray()  # mixed, and not yet given to the device
        self.position = 0
        self.fed_at = time.monotonic()
        self._device = device

    def run(self) -> None:
        audio_format = QAudioFormat()
        audio_format.setSampleRate(SAMPLE_RATE)
        audio_format.setChannelConfig(QAudioFormat.ChannelConfig.ChannelConfigStereo)
        audio_format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        sink = QAudioSink(self._device, audio_format)
        sink.setBufferSize(round(DEVICE_SECONDS * SAMPLE_RATE) * _BYTES_PER_SAMPLE)
        sink_input = sink.start()

        def feed() -> None:
            # A sink that has stopped has no room, and its input may no longer exist.
            if room := sink.bytesFree():
                self.fed_at = time.monotonic()
                with self.lock:
                    written = max(0, sink_input.write(bytes(self.waiting[:room])))
                    del self.waiting[:written]
                    self.position += written // _BYTES_PER_SAMPLE

        timer = QTimer(interval=_FEED_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(feed, Qt.ConnectionType.DirectConnection)
        timer.start()
        self.exec()
        timer.stop()
        sink.reset()
