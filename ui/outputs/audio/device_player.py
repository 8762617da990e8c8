"""The sound process's side: it obeys orders, mixes, and keeps one audio device supplied.

Its score's time is the count of samples that the device has been given, so the sound is seamless even though the
device's clock drifts from the machine's. Each order is dated afresh by that count. The device holds only a few
hundredths of a second, so that a TAKE is heard at once.

When its device goes, comes back or stops taking samples, it says so and ends. Its parent then starts another.
"""

import functools
import os
import pickle
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import NoReturn

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink

from studio.common.child_process import ChildEvent, tell_parent
from studio.common.errors import Refused
from studio.common.worker import begin
from ui.graphics.audio.loaded_sounds import LoadedSounds, load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.score import Score
from ui.graphics.audio.sound_set import SoundSet
from ui.graphics.theme.sounds import SAMPLE_RATE
from ui.outputs.audio.devices import DEFAULT_DEVICE, Connections, connections, find_device, id_of
from ui.outputs.audio.orders import FollowState, Order, PlayScore

_DEVICE_SECONDS = 0.08  # how much the device holds, and so how long after it is given a sample is heard
_BYTES_PER_SAMPLE = 4
_FEED_MS = 15
_MIX_SAMPLES = SAMPLE_RATE // 4  # Mixing this much at a time takes less CPU than mixing for each feed.
_REPORT_SECONDS = 0.5
_STALLED_SECONDS = 3  # A device that was asleep can take two seconds to start.
_REMEMBERED_SECONDS = 2  # A cue that has ended still has a bed to let back up.


class DevicePlayer:
    def __init__(self, device: QAudioDevice, level_db: float, orders: "queue.SimpleQueue[Order]") -> None:
        self._level_db = level_db
        self._orders = orders
        # These wait until they can be heard, so that they are dated rightly.
        self._waiting_orders: deque[FollowState | PlayScore] = deque()
        self._sounds: LoadedSounds | None = None
        self._loading: Future[LoadedSounds] | None = None
        self._loading_fault = ""
        self._score = Score()
        self._position = 0  # in the score, of the next sample that the device will be given
        self._mixed = b""  # from that position on
        self._given = 0  # samples in all
        self._fed_at = time.monotonic()

        audio_format = QAudioFormat()
        audio_format.setSampleRate(SAMPLE_RATE)
        audio_format.setChannelConfig(QAudioFormat.ChannelConfig.ChannelConfigStereo)
        audio_format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._sink = QAudioSink(device, audio_format)
        self._sink.setBufferSize(round(_DEVICE_SECONDS * SAMPLE_RATE) * _BYTES_PER_SAMPLE)
        self._sink_input = self._sink.start()
        self._timer = QTimer(interval=_FEED_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._feed)
        self._timer.start()

    @property
    def has_stalled(self) -> bool:
        return time.monotonic() - self._fed_at > _STALLED_SECONDS

    def report(self) -> None:
        if self._loading_fault:
            _tell_fault(self._loading_fault)
        elif self._sounds and self._is_flowing:
            tell_parent(ChildEvent(kind="listening"))

    @property
    def _is_flowing(self) -> bool:
        """Whether the device has taken more than it can hold, and so is really playing."""
        return self._given > 2 * _DEVICE_SECONDS * SAMPLE_RATE

    def _feed(self) -> None:
        self._take_orders()
        self._collect_sounds()
        room = self._sink.bytesFree()
        if not room:  # A sink that has stopped has no room, and its input may no longer exist.
            return
        self._fed_at = time.monotonic()
        while self._sounds and self._is_flowing and self._waiting_orders:
            self._obey(self._waiting_orders.popleft())
        if len(self._mixed) < room:
            self._mixed = self._mix(max(_MIX_SAMPLES, room // _BYTES_PER_SAMPLE))
        written = max(0, self._sink_input.write(self._mixed[:room]))
        self._mixed = self._mixed[written:]
        self._position += written // _BYTES_PER_SAMPLE
        self._given += written // _BYTES_PER_SAMPLE

    def _mix(self, count: int) -> bytes:
        if self._sounds is None:
            return bytes(count * _BYTES_PER_SAMPLE)
        return mix(self._score, self._sounds, self._position, count, self._level_db).tobytes()

    def _collect_sounds(self) -> None:
        if self._loading and self._loading.done():
            try:
                self._sounds, self._loading_fault = self._loading.result(), ""
            except Refused as fault:
                self._loading_fault = str(fault)
            self._loading = None

    def _take_orders(self) -> None:
        while not self._orders.empty():
            order = self._orders.get()
            if isinstance(order, SoundSet):  # The old sounds play on until the new ones are ready.
                self._loading = begin(functools.partial(load_sounds, order))
            else:
                self._waiting_orders.append(order)

    def _obey(self, order: FollowState | PlayScore) -> None:
        until_heard = time.monotonic() - order.sent_at + _DEVICE_SECONDS
        self._mixed = b""
        match order:
            case FollowState(sound):
                now = self._position / SAMPLE_RATE
                self._score.forget_before(now - _REMEMBERED_SECONDS)
                self._score.follow(sound._replace(since_beat=sound.since_beat + until_heard), now)
            case PlayScore(score, from_seconds):
                self._score = score
                self._position = round((from_seconds + until_heard) * SAMPLE_RATE)


def play_orders(device_name: str, level_db: float) -> None:
    """Runs until the process ends."""
    application = QCoreApplication([])
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
    at_start = connections()
    try:
        device = find_device(device_name)
    except Refused as refusal:
        _in_background(_read_orders, lambda order: None)
        _in_background(_wait_for_a_device, str(refusal), at_start)
    else:
        watched_id = DEFAULT_DEVICE if device_name.casefold() == DEFAULT_DEVICE else id_of(device)
        watched = {connection for connection in at_start if connection[0] == watched_id}
        player = DevicePlayer(device, level_db, orders)
        _in_background(_read_orders, orders.put)
        _in_background(_watch_device, player, device.description(), watched)
    application.exec()


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    """The process ends when `work` does, however it does. Qt is given no chance to tidy up, because that can hang."""

    def run() -> NoReturn:
        try:
            work(*arguments)
        finally:
            os._exit(0)

    threading.Thread(target=run, daemon=True).start()


def _read_orders(take: Callable[[Order], None]) -> None:
    while True:
        take(pickle.load(sys.stdin.buffer))


def _wait_for_a_device(fault: str, at_start: Connections) -> None:
    while connections() == at_start:
        _tell_fault(fault)
        time.sleep(_REPORT_SECONDS)


def _watch_device(player: DevicePlayer, description: str, watched: Connections) -> None:
    while watched <= connections():
        if player.has_stalled:
            _tell_fault(f"{description} is not taking the sound. Check its cable and its driver.")
            return
        player.report()
        time.sleep(_REPORT_SECONDS)
    _tell_fault(f"The audio device {description} was lost. Check its cable. The sound returns by itself.")


def _tell_fault(text: str) -> None:
    tell_parent(ChildEvent(kind="warning", text=text))
