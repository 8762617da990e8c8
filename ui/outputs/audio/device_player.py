"""The sound process: it obeys orders, mixes, and keeps one audio device supplied.

Its score's time is the count of samples that the device has been given, so the sound is seamless even though the
device's clock drifts from the machine's. Each order is dated afresh by that count. The device holds only a few
hundredths of a second, so that a TAKE is heard at once.

When its device stops taking samples, it says so and ends. Its parent then starts another. Its memory counts as its
board's, so it loads neither Qt nor pydantic, and is not a `studio` command.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO

import miniaudio

from studio.common.audio_backends import backends
from studio.common.errors import Refused
from studio.common.standard_input import take_standard_input
from ui.graphics.audio.loaded_sounds import LoadedSounds, load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.sample_format import BYTES_PER_SAMPLE, SAMPLE_RATE
from ui.graphics.audio.score import Score
from ui.graphics.audio.sound_set import SoundSet
from ui.outputs.audio.devices import find_device
from ui.outputs.audio.orders import FollowState, PlayScore

_PERIOD_MS = 40  # how much the device asks for at a time
_DEVICE_SECONDS = 0.03  # how long after it is given a sample is heard
_MIX_SAMPLES = SAMPLE_RATE // 4  # Mixing this much at a time takes less CPU than mixing for each period.
_REPORT_SECONDS = 0.5
_WAKING_SECONDS = 3  # A device that was asleep can take two seconds to start.
_STALLED_SECONDS = 1
_REMEMBERED_SECONDS = 2  # A cue that has ended still has a bed to let back up.


class DevicePlayer:
    def __init__(self, level_db: float) -> None:
        self.loading_fault = ""
        self.sounds: LoadedSounds | None = None
        self.fed_at = time.perf_counter()
        self._level_db = level_db
        # These wait until they can be heard, so that they are dated rightly.
        self._waiting_orders: deque[FollowState | PlayScore] = deque(maxlen=100)
        self._loader = ThreadPoolExecutor(1)
        self._score = Score()
        self._position = 0  # in the score, of the next sample that the device will be given
        self._mixed = b""  # from that position on
        self._given = 0  # samples in all

    @property
    def is_flowing(self) -> bool:
        """Whether the device has taken more than it can hold, and so is really playing."""
        return self._given > _MIX_SAMPLES

    def read_orders(self, from_parent: BinaryIO) -> None:
        """It raises `EOFError` when the parent has gone."""
        while True:
            order = pickle.load(from_parent)
            if isinstance(order, SoundSet):  # The old sounds play on until the new ones are ready.
                self._loader.submit(self._load, order)
            else:
                self._waiting_orders.append(order)

    def feed(self) -> Generator[bytes, int, None]:
        """The device's thread sends it a count, and is given that many samples."""
        count = yield b""
        while True:
            self.fed_at = time.perf_counter()
            self._take_orders()
            size = count * BYTES_PER_SAMPLE
            if len(self._mixed) < size:
                self._mixed = self._mix(max(_MIX_SAMPLES, count))
            samples, self._mixed = self._mixed[:size], self._mixed[size:]
            self._position += count
            self._given += count
            count = yield samples

    def _take_orders(self) -> None:
        if self.sounds and self.is_flowing:
            while self._waiting_orders:
                self._obey(self._waiting_orders.popleft())
        else:  # Only the latest is kept, or a sound that was tried out while there was no device would play now.
            while len(self._waiting_orders) > 1:
                self._waiting_orders.popleft()

    def _mix(self, count: int) -> bytes:
        if self.sounds is None:
            return bytes(count * BYTES_PER_SAMPLE)
        return mix(self._score, self.sounds, self._position, count, self._level_db).tobytes()

    def _load(self, sound_set: SoundSet) -> None:
        try:
            self.sounds, self.loading_fault = load_sounds(sound_set), ""
        except Refused as fault:
            self.loading_fault = str(fault)

    def _obey(self, order: FollowState | PlayScore) -> None:
        until_heard = time.perf_counter() - order.sent_at + _DEVICE_SECONDS
        self._mixed = b""
        match order:
            case FollowState(sound):
                now = self._position / SAMPLE_RATE
                self._score.forget_before(now - _REMEMBERED_SECONDS)
                self._score.follow(sound._replace(since_beat=sound.since_beat + until_heard), now)
            case PlayScore(score, from_seconds):
                self._score = score
                self._position = round((from_seconds + until_heard) * SAMPLE_RATE)


def _play_when_there_is_a_device(player: DevicePlayer, device_name: str) -> None:
    while True:
        try:
            device = find_device(device_name)
            break
        except Refused as refusal:
            _report(str(refusal))
            time.sleep(_REPORT_SECONDS)
    feed = player.feed()
    next(feed)
    try:
        output = miniaudio.PlaybackDevice(
            sample_rate=SAMPLE_RATE,
            buffersize_msec=_PERIOD_MS,
            device_id=device.id,
            backends=backends(),
            app_name="mmc-studio",
        )
        output.start(feed)
    except miniaudio.MiniaudioError:
        _report(f"{device.name} cannot be opened. Close any program that has it to itself.")
        os._exit(0)
    player.fed_at = time.perf_counter()
    while time.perf_counter() - player.fed_at < (_STALLED_SECONDS if player.is_flowing else _WAKING_SECONDS):
        if player.loading_fault or (player.sounds and player.is_flowing):
            _report(player.loading_fault)
        time.sleep(_REPORT_SECONDS)
    _report(f"{device.name} is not taking the sound. Check its cable and its driver. The sound returns by itself.")
    os._exit(0)  # Closing a device that has gone can hang.


def _report(fault: str) -> None:
    """An empty line says that the sound is playing."""
    os.write(sys.stdout.fileno(), " ".join(fault.split()).encode(errors="replace") + b"\n")


def _end_process_after(work: Callable[[], None]) -> None:
    try:
        work()
    finally:
        os._exit(0)


def main(device_name: str, level_db: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for its parent, with which it ends.
    player = DevicePlayer(float(level_db))
    from_parent = os.fdopen(take_standard_input(), "rb")
    threading.Thread(target=_end_process_after, args=[lambda: player.read_orders(from_parent)], daemon=True).start()
    _end_process_after(lambda: _play_when_there_is_a_device(player, device_name))


if __name__ == "__main__":
    main(*sys.argv[1:])
