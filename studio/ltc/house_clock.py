"""What the house clock reads at any instant, going by the latest LTC, and how far that can be trusted.

It is *locked* while readings come. When they stop it *freewheels*: it counts on from the last one, by the machine's
steady clock. After a few seconds of that it is *lost*. It counts on even then, until LTC returns or the operator sets
the clock by hand. Every entry takes its stamp from here, so drift needs no entries of its own.

Any thread may call it. It takes no lock and does no I/O, so a stamp can never keep a TAKE waiting.
"""

import math
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal

from studio.common.health import Health
from studio.common.timecode import RATES, JamSync, Stamp, frame_of, frames_in_day, label_of, ltc_rate_for, timecode_at
from studio.ltc.reports import Report

LockState = Literal["searching", "locked", "freewheeling", "lost"]

NAME = "Timecode"
FREEWHEEL_SECONDS = 5
_LOCKED_SECONDS = 0.5  # since the latest reading
_JUMP_FRAMES = 1.5
_UNSTEADY = "The timecode keeps breaking up. Check its cable and its level."


class HouseClock:
    def __init__(
        self,
        show_rate: str,
        delay_ms: int,
        recorded_jam: Callable[[], JamSync | None],
        record: Callable[[str], None],
        wall_clock: Callable[[], datetime],
        steady_clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """Makes a clock that has had no reading yet.

        `recorded_jam` gives what the show goes by while there is no reading. `record` puts words in the journal.
        """
        self._show_rate = show_rate
        self._delay = delay_ms / 1000
        self._recorded_jam = recorded_jam
        self._record = record
        self._wall_clock = wall_clock
        self._steady_clock = steady_clock
        self._reading: Report | None = None
        self._is_set_by_hand = False  # since the latest reading
        self._recorded_as_lost: Report | None = None
        self._first_heard_at = math.inf
        self._fault = ""

    @property
    def state(self) -> LockState:
        reading, now = self._reading, self._steady_clock()
        if reading is None:
            return "lost" if self._fault or now - self._first_heard_at > FREEWHEEL_SECONDS else "searching"
        age = now - reading.began_at
        if age <= _LOCKED_SECONDS:
            return "locked"
        return "freewheeling" if age <= FREEWHEEL_SECONDS else "lost"

    @property
    def is_following(self) -> bool:
        return self.state in ("locked", "freewheeling")

    def stamp(self, at: datetime) -> Stamp | None:
        reading = self._reading
        return self._stamp_from(reading, at) if reading and not self._is_set_by_hand else None

    def give_way_to_hand(self) -> None:
        self._is_set_by_hand = True

    def hear(self, report: Report) -> None:
        self._first_heard_at = min(self._first_heard_at, self._steady_clock())
        self._fault = report.fault
        if not report.rate:
            return
        now = self._wall_clock()
        before = self.stamp(now) or Stamp(self._show_rate, self._recorded_jam())
        was_lost = self._reading is not None and self._reading is self._recorded_as_lost
        is_first = self._reading is None
        self._reading = report
        self._is_set_by_hand = False
        change = _describe_change(before, self._stamp_from(report, now), now)
        if was_lost:
            self._record(f"LTC is back, and timecode {change or 'did not jump'}")
        elif change:
            self._record(f"Locked to LTC, and timecode {change}" if is_first else f"Timecode {change}")

    def record_if_lost(self) -> None:
        reading = self._reading
        if reading and reading is not self._recorded_as_lost and self.state == "lost":
            self._recorded_as_lost = reading
            self._record("LTC was lost, and timecode runs on by the computer's clock")

    def health(self) -> Health:
        state, reading = self.state, self._reading
        if state == "lost":
            advice = f"No LTC, so timecode runs on by the computer's clock. {self._fault or _UNSTEADY}"
            return Health(NAME, "warning" if self._is_set_by_hand else "bad", state, advice)
        if reading is None:
            return Health(NAME, "unknown", state)
        if reading.rate != ltc_rate_for(self._show_rate):
            advice = (
                f"The LTC is {_rate_name(reading.rate)}, but the show is {_rate_name(self._show_rate)}. "
                "Entries follow the LTC. Change the generator, or the show's rate on the Studio page."
            )
            return Health(NAME, "warning", "wrong rate", advice)
        if state == "freewheeling":
            return Health(NAME, "warning", state)
        return Health(NAME, "good", f"{state}, {reading.rate.replace('non-drop', 'NDF')}")

    def _stamp_from(self, reading: Report, at: datetime) -> Stamp:
        """Makes the stamp for `at`, which names the frame that was running then and the instant at which it began."""
        rate = self._show_rate if reading.rate == ltc_rate_for(self._show_rate) else reading.rate
        steady_at = self._steady_clock() - (self._wall_clock() - at).total_seconds()
        seconds = reading.frame / RATES[reading.rate] + (steady_at - reading.began_at + self._delay)
        frame, into_frame = divmod(seconds * RATES[rate], 1)
        began = at - timedelta(microseconds=math.floor(into_frame / RATES[rate] * 1_000_000))
        return Stamp(rate, JamSync(began, label_of(int(frame), rate)))


def _describe_change(before: Stamp, after: Stamp, now: datetime) -> str:
    """Describes a jump in the timecode, or a change of its rate. Drift is no change, and gives an empty string."""
    old, new = timecode_at(now, *before), timecode_at(now, *after)
    if before.rate != after.rate:
        return f"changed from {old} at {_rate_name(before.rate)} to {new} at {_rate_name(after.rate)}"
    rate = after.rate
    ahead = (frame_of(new, rate) - frame_of(old, rate)) % frames_in_day(rate)
    ltc_frames_apart = min(ahead, frames_in_day(rate) - ahead) * RATES[ltc_rate_for(rate)] / RATES[rate]
    return f"jumped from {old} to {new}" if ltc_frames_apart > _JUMP_FRAMES else ""


def _rate_name(rate: str) -> str:
    return f"{rate} drop-frame" if rate in ("29.97", "59.94") else rate
