"""SMPTE timecode for the as-run log: the time of day, or a count from when it was set to the house clock."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from timecode.timecode import Timecode

from studio.common.errors import Refused, quoted, suggest

_NON_DROP = " non-drop"
RATES = {
    **{str(whole): Fraction(whole) for whole in (24, 25, 30, 50, 60)},
    "23.976": Fraction(24000, 1001),
    **dict.fromkeys(("29.97", "29.97" + _NON_DROP), Fraction(30000, 1001)),
    **dict.fromkeys(("59.94", "59.94" + _NON_DROP), Fraction(60000, 1001)),
}
DEFAULT_RATE = "29.97"


@dataclass(frozen=True, slots=True)
class JamSync:
    """The house clock read `timecode` at `at`."""

    at: datetime
    timecode: str


def read_rate(typed: object) -> str:
    if (rate := " ".join(str(typed).lower().split())) not in RATES:
        raise Refused(f"{quoted(typed)} is not a timecode rate. {suggest('', RATES)}")
    return rate


def _counter(rate: str, start: str | None = None, frames: int | None = None) -> Timecode:
    """The library counts frames from 1, and drops frame numbers at 29.97 and 59.94 unless told not to."""
    return Timecode(rate.removesuffix(_NON_DROP), start, frames=frames, force_non_drop_frame=rate.endswith(_NON_DROP))


def read_timecode(typed: str, rate: str) -> str:
    if found := re.fullmatch(r"([01]?\d|2[0-3])[:;.]?([0-5]\d)[:;.]?([0-5]\d)(?:[:;.]?(\d\d))?", typed.strip()):
        numbers = tuple(int(part or 0) for part in found.groups())
        exact = _counter(rate, ":".join(f"{number:02}" for number in numbers))
        if exact.frames_to_tc(exact.frames) == numbers:  # and so not a number that drop-frame skips
            return str(exact)
        if found[4] is None:
            return str(_counter(rate, frames=exact.frames + round(RATES[rate]) // 15))
    raise Refused(f"{quoted(typed)} is not a timecode at {rate} fps. Give one such as 01:00:00:00.")


def timecode_at(now: datetime, rate: str, jam: JamSync | None = None) -> str:
    day = _counter(rate, f"23:59:59:{round(RATES[rate]) - 1}").frames
    if jam:
        frame = (_counter(rate, jam.timecode).frames - 1 + _frames_in(now - jam.at, rate)) % day
    else:  # a drop-frame day is 86 ms short, so its last frame lasts until midnight
        frame = min(day - 1, _frames_in(now - now.replace(hour=0, minute=0, second=0, microsecond=0), rate))
    return str(_counter(rate, frames=frame + 1))


def _frames_in(span: timedelta, rate: str) -> int:
    return math.floor(span // timedelta(microseconds=1) * RATES[rate] / 1_000_000)
