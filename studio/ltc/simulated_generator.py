"""A timecode generator for rehearsals. It makes real LTC audio, which the real decoder reads."""

import re
from datetime import datetime

import numpy as np

from studio.common.timecode import RATES, frame_of, label_of, ltc_rate_for, timecode_at
from studio.ltc.decoder import BITS, DIGIT_PLACES, DROP_FRAME_BIT, SAMPLE_RATE, SYNC_PLACE, SYNC_WORD, Samples

_JUMP_SECONDS = 600
_LEVEL = 0.25


class SimulatedGenerator:
    """Makes LTC one frame at a time. It begins at the time of day, and at the rate that suits the show."""

    def __init__(self, show_rate: str, now: datetime) -> None:
        self._rate = self._right_rate = ltc_rate_for(show_rate)
        self._frame = frame_of(timecode_at(now, self._rate), self._rate)
        self._is_plugged_in = True
        self._is_high = False
        self._overrun_samples = 0.0  # the part of a sample by which the frames so far were too long

    def obey(self, order: str) -> None:
        if order == "jump":
            self._frame += round(_JUMP_SECONDS * RATES[self._rate])
        elif order in ("wrong rate", "right rate"):
            wrong_rate = "24" if self._right_rate == "25" else "25"
            rate = wrong_rate if order == "wrong rate" else self._right_rate
            self._frame = round(self._frame * RATES[rate] / RATES[self._rate])
            self._rate = rate
        else:
            self._is_plugged_in = order == "plug"

    def next_frame(self) -> Samples:
        word = _word_for(label_of(self._frame, self._rate))
        self._frame += 1
        changes = np.ones(2 * BITS, int)  # at the start of each half of a bit
        changes[1::2] = [word >> place & 1 for place in range(BITS)]
        is_high = (np.cumsum(changes) + self._is_high) % 2
        self._is_high = bool(is_high[-1])
        length = float(SAMPLE_RATE / RATES[self._rate])
        times = np.arange(self._overrun_samples, length - 1e-6)
        self._overrun_samples += len(times) - length
        wave = 2 * is_high[(times * 2 * BITS / length).astype(int)] - 1
        samples: Samples = (wave * _LEVEL * self._is_plugged_in).astype(np.float32)
        return samples


def _word_for(label: str) -> int:
    word = SYNC_WORD << SYNC_PLACE | (";" in label) << DROP_FRAME_BIT
    for (place, _), (tens, units) in zip(DIGIT_PLACES, re.findall(r"(\d)(\d)", label), strict=True):
        word |= int(units) << place | int(tens) << (place + 8)
    return word
