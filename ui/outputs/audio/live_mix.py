"""Mixes the sound as it is needed, for an audio device or for NDI.

The score's time is the count of samples that have been taken, so the sound is seamless even though a device's clock
drifts from the machine's. Each order is dated afresh by that count.
"""

import time
from collections import deque

from studio.common.errors import Refused
from studio.common.processes.threads import queue_finished_at_exit
from ui.graphics.audio.loaded_sounds import LoadedSounds, load_sounds
from ui.graphics.audio.mixer import mix
from ui.graphics.audio.sample_format import BYTES_PER_SAMPLE, SAMPLE_RATE
from ui.graphics.audio.score import Score
from ui.graphics.audio.sound_set import SoundSet
from ui.outputs.audio.orders import FollowState, Order, PlayScore

_MIX_SAMPLES = SAMPLE_RATE // 4  # Mixing this much at a time takes less CPU than mixing for each period.
_REMEMBERED_SECONDS = 2  # A cue that has ended still has a bed to let back up.


class LiveMix:
    """A running mix. One thread gives it orders, and another takes its samples."""

    def __init__(self, level_db: float, latency_seconds: float) -> None:
        """Starts in silence. `latency_seconds` is how long after it is taken a sample is heard."""
        self.loading_fault = ""
        self.sounds: LoadedSounds | None = None
        self._level_db = level_db
        self._latency_seconds = latency_seconds
        # These wait until they can be heard, so that they are dated rightly.
        self._waiting_orders: deque[FollowState | PlayScore] = deque(maxlen=100)
        self._loader = queue_finished_at_exit("sounds")
        self._score = Score()
        self._position = 0  # in the score, of the next sample that will be taken
        self._mixed = b""  # from that position on
        self._taken = 0  # samples in all

    @property
    def is_flowing(self) -> bool:
        """Whether more has been taken than a device can hold, so that it is really playing."""
        return self._taken > _MIX_SAMPLES

    def send(self, order: Order) -> None:
        if isinstance(order, SoundSet):  # The old sounds play on until the new ones are ready.
            self._loader.submit(self._load, order)
        else:
            self._waiting_orders.append(order)

    def take(self, count: int) -> bytes:
        """Gives the next `count` samples, as 16-bit stereo."""
        self._obey_waiting_orders()
        size = count * BYTES_PER_SAMPLE
        if len(self._mixed) < size:
            self._mixed = self._mix(max(_MIX_SAMPLES, count))
        samples, self._mixed = self._mixed[:size], self._mixed[size:]
        self._position += count
        self._taken += count
        return samples

    def _obey_waiting_orders(self) -> None:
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
        until_heard = time.perf_counter() - order.sent_at + self._latency_seconds
        self._mixed = b""
        match order:
            case FollowState(sound):
                now = self._position / SAMPLE_RATE
                self._score.forget_before(now - _REMEMBERED_SECONDS)
                self._score.follow(sound._replace(since_beat=sound.since_beat + until_heard), now)
            case PlayScore(score, from_seconds):
                self._score = score
                self._position = round((from_seconds + until_heard) * SAMPLE_RATE)
