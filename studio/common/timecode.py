"""SMPTE timecode for the as-run log.

Timecode labels each frame as hours, minutes, seconds and frames. We work out how many frames have passed, and the
`timecode` library turns that count into a label. The count runs from midnight, unless the operator has typed in what
the house clock read at some instant. That is a *jam sync*, and the count then runs on from there. While LTC is being
read, each entry has a jam sync of its own.

At 29.97 and 59.94 frames a second, labels that counted 30 or 60 to the second would fall behind the clock. *Drop-frame*
timecode keeps up by skipping the first two labels (four at 59.94) of each minute, except every tenth minute. Those
rates are drop-frame unless their name ends in "non-drop".
"""

import functools
import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from timecode.timecode import Timecode

from studio.common.errors import Refused, quoted, suggest

_NON_DROP = " non-drop"
RATES = {
    **{str(whole): Fraction(whole) for whole in (24, 25, 30, 50, 60)},
    "23.976": Fraction(24000, 1001),
    **dict.fromkeys(("29.97", "29.97" + _NON_DROP), Fraction(30000, 1001)),
    **dict.fromkeys(("59.94", "59.94" + _NON_DROP), Fraction(60000, 1001)),
}
ANOTHER_DAY = timedelta(hours=6)
"""A gap longer than this is taken for the night between two taping days."""

DEFAULT_RATE = "29.97"
_HALF_RATES = {"50": "25", "59.94": "29.97", "59.94" + _NON_DROP: "29.97" + _NON_DROP, "60": "30"}

# Hours, minutes, seconds and perhaps frames. The separators may be left out.
_TYPED_TIMECODE = re.compile(r"([01]?\d|2[0-3])[:;.]?([0-5]\d)[:;.]?([0-5]\d)(?:[:;.]?(?P<frames>\d\d))?")


@dataclass(frozen=True, slots=True)
class JamSync:
    """A reading of the house clock, which showed `timecode` at the instant `at`."""

    at: datetime
    timecode: str


class Stamp(NamedTuple):
    """All that `timecode_at` needs, apart from the time."""

    rate: str
    jam: JamSync | None


def ltc_rate_for(show_rate: str) -> str:
    """Gives the rate of LTC that goes with a show's rate.

    LTC has at most 30 labels to the second, so a faster show has two frames to each.
    """
    return _HALF_RATES.get(show_rate, show_rate)


def read_rate(typed: object) -> str:
    rate = " ".join(str(typed).lower().split())
    if rate not in RATES:
        raise Refused(f"{quoted(typed)} is not a timecode rate. {suggest('', RATES)}")
    return rate


def read_timecode(typed: str, rate: str) -> str:
    """Reads a typed timecode, and gives its label. Without frames, it names the first label of that second."""
    found = _TYPED_TIMECODE.fullmatch(typed.strip())
    if found:
        numbers = tuple(int(part or 0) for part in found.groups())
        timecode = _timecode(rate, label=":".join(f"{number:02}" for number in numbers))
        # A label that this rate does not have, such as one that drop-frame skips, comes back as a different one.
        label_exists = timecode.frames_to_tc(timecode.frames) == numbers
        if label_exists:
            return str(timecode)
        labels_skipped = round(RATES[rate]) // 15  # 2 at 29.97, and 4 at 59.94
        if found["frames"] is None:
            return str(_timecode(rate, frame_number=timecode.frames + labels_skipped))
        if timecode.drop_frame and numbers[2] == 0 and numbers[3] < labels_skipped:
            first = read_timecode(":".join(found.groups()[:3]), rate)
            raise Refused(f"{quoted(typed)} is skipped by drop-frame timecode. That minute begins at {first}.")
    raise Refused(f"{quoted(typed)} is not a timecode at {rate} fps. Give one such as 01:00:00:00.")


def timecode_at(now: datetime, rate: str, jam: JamSync | None = None) -> str:
    if jam:
        frames_passed = frame_of(jam.timecode, rate) + _frames_in(now - jam.at, rate)
    else:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        # A drop-frame day is 86 ms short, so its last frame is held until midnight.
        frames_passed = min(frames_in_day(rate) - 1, _frames_in(now - midnight, rate))
    return label_of(frames_passed, rate)


def frame_of(label: str, rate: str) -> int:
    """Gives the number of the frame with this label. 00:00:00:00 is frame 0."""
    return _timecode(rate, label=label).frames - 1


def label_of(frame: int, rate: str) -> str:
    """Gives the label of a frame that is counted from midnight. The labels begin again at the next midnight."""
    return str(_timecode(rate, frame_number=frame % frames_in_day(rate) + 1))


@functools.cache
def frames_in_day(rate: str) -> int:
    return frame_of(f"23:59:59:{round(RATES[rate]) - 1}", rate) + 1


def _timecode(rate: str, label: str | None = None, frame_number: int | None = None) -> Timecode:
    """Makes the library's `Timecode` for a label or a frame number.

    The library numbers frames from 1, and uses drop-frame at 29.97 and 59.94 unless it is told not to.
    """
    is_non_drop = rate.endswith(_NON_DROP)
    return Timecode(rate.removesuffix(_NON_DROP), label, frames=frame_number, force_non_drop_frame=is_non_drop)


def _frames_in(span: timedelta, rate: str) -> int:
    microseconds = span // timedelta(microseconds=1)
    return math.floor(microseconds * RATES[rate] / 1_000_000)
