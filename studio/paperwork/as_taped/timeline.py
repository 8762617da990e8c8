"""Gives each view that aired its frame, counted from the game's start, and finds the frame of a timecode.

A view's frame follows from its entry's timecode, so a clip agrees with the as-run log and the markers. But a clip's
timecode cannot jump, and the show's can. Where it went back, or went forward by more than the time that passed, the
clip carries on by the computer's clock, and a new *stretch* begins. A clip that starts in a stretch has that stretch's
timecode.

A stretch also begins where the timecode's rate changed, and has that rate. The game is counted throughout in frames of
the rate at which it began, so a later stretch's frames can fall at fractions of those.
"""

import contextlib
import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from studio.common.clip_rates import ClipRate
from studio.common.errors import Refused
from studio.common.timecode import read_timecode
from studio.paperwork.as_taped.airings import Airing
from studio.show.public_view import View

_SMALL_CORRECTION_SECONDS = 2  # Timecode that gains or goes back no more than this is simply followed.
_UNKNOWN_WAIT_SECONDS = 5  # It stands for the time between two entries when both clocks have gone back.
_ANOTHER_SITTING_SECONDS = 1800  # What comes this long after a finished game is left out unless it is asked for.


class _Stretch(NamedTuple):
    frame: Fraction
    since_midnight: int  # the timecode of that frame, as a count of the stretch's own frames
    rate: ClipRate
    frame_length: Fraction  # of its own frames, in the game's

    def label_at(self, frame: Fraction) -> str:
        return self.rate.label_of(self.since_midnight + (frame - self.frame) // self.frame_length)

    def frames_labelled(self, typed: str, last: Fraction) -> list[Fraction]:
        day = self.rate.frames_in_day
        earliest = (self.rate.frame_of(read_timecode(typed, self.rate.timecode)) - self.since_midnight) % day
        counts = range(earliest, (last - self.frame) // self.frame_length + 1, day)
        return [self.frame + count * self.frame_length for count in counts]


def _without_seq(view: View) -> View:
    return {**view, "seq": 0}


class Timeline:
    def __init__(self, airings: Sequence[Airing]) -> None:
        self.rate = ClipRate(airings[0].rate)
        self.views: list[View] = []
        self.frames: list[Fraction] = []
        self._stretches = [self._stretch_from(Fraction(0), airings[0])]
        self._sittings: list[list[int]] = []  # the indexes of the game's own views, split at long waits after its end
        self._is_unfinished = airings[-1].unfinished
        frame = Fraction(0)
        was_unfinished = False
        for before, airing in zip([airings[0], *airings], airings, strict=False):
            frame = self._frame_after(frame, before, airing)
            if self.views and _without_seq(airing.view) == _without_seq(self.views[-1]):
                continue
            if airing.is_own:
                waited = (frame - self.frames[self._sittings[-1][-1]]) / self.rate.per_second if self._sittings else 0
                if not self._sittings or (waited > _ANOTHER_SITTING_SECONDS and not was_unfinished):
                    self._sittings.append([])
                self._sittings[-1].append(len(self.views))
                was_unfinished = airing.unfinished
            self.views.append(airing.view)
            self.frames.append(max([frame, *self.frames[-1:]]))

    def label_at(self, frame: Fraction) -> str:
        return self._stretch_at(frame).label_at(frame)

    def rate_at(self, frame: Fraction) -> ClipRate:
        return self._stretch_at(frame).rate

    def label_ending_at(self, frame: Fraction) -> str:
        """Gives the timecode that would have come at `frame`, had there been no jump there."""
        return self._stretch_before(frame).label_at(frame)

    def choose_range(self, start: str | None, end: str | None, ends: Sequence[float]) -> tuple[Fraction, Fraction]:
        """Chooses a clip's first frame, and the one after its last.

        `ends` has the second by which each view has been seen. A timecode that came twice names the later frame for
        --from, which could not be reached otherwise. But the start of a stretch is preferred even to that, since it is
        what a warning or a package asks for.
        """
        sitting_ends = [self._frame_from(ends[sitting[-1]]) for sitting in self._sittings]
        length = sitting_ends[-1]
        first = Fraction(0)
        if start is not None:
            found = self._find("--from", start, lambda frame: frame < length, length)
            jumps = {stretch.frame for stretch in self._stretches[1:]}
            first = max(found, key=lambda frame: (frame in jumps, frame))
        if end is None:
            return first, next(frame for frame in sitting_ends if frame > first)
        return first, self._find("--to", end, lambda frame: frame > first, length)[0]

    def warnings(self, first: Fraction, end: Fraction, is_whole: bool) -> list[str]:
        found = []
        for stretch in self._stretches:
            if first < stretch.frame < end:
                earlier = self._stretch_before(stretch.frame)
                before, after = earlier.label_at(stretch.frame - earlier.frame_length), self.label_at(stretch.frame)
                cure = f'For a clip that is in sync after that, add --from "{after}".'
                found.append(f"The timecode jumped from {before} to {after}, and the clip's runs straight on. {cure}")
        if not is_whole:
            return found
        for sitting in self._sittings:
            frame = self.frames[sitting[0]]
            if frame >= end and any(self.views[index]["visible"] for index in sitting):
                found.append(f'The game was on air again much later. For that, add --from "{self.label_at(frame)}".')
        if self._is_unfinished:
            found.append("The game is still in play, so the clip ends at its latest step.")
        return found

    def spans_in_sync(self, ends: Sequence[float]) -> list[tuple[Fraction, Fraction]]:
        """Gives the start and end of each sitting in which the game was seen, cut wherever the timecode jumped."""
        spans: list[tuple[Fraction, Fraction]] = []
        for sitting in self._sittings:
            if sitting is self._sittings[0] or any(self.views[index]["visible"] for index in sitting):
                first, end = self.frames[sitting[0]], self._frame_from(ends[sitting[-1]])
                jumps = sorted({stretch.frame for stretch in self._stretches if first < stretch.frame < end})
                spans += itertools.pairwise([first, *jumps, end])
        return spans

    def _stretch_at(self, frame: Fraction) -> _Stretch:
        return next((stretch for stretch in reversed(self._stretches) if stretch.frame <= frame), self._stretches[0])

    def _stretch_before(self, frame: Fraction) -> _Stretch:
        return next(stretch for stretch in reversed(self._stretches) if stretch.frame < frame)

    def _stretch_from(self, frame: Fraction, airing: Airing) -> _Stretch:
        rate = ClipRate(airing.rate)
        return _Stretch(frame, rate.frame_of(airing.timecode), rate, self.rate.per_second / rate.per_second)

    def _frame_from(self, seconds: float) -> Fraction:
        """Gives the first frame that begins at that time or later."""
        frame = Fraction(seconds * self.rate.per_second)
        stretch = self._stretch_at(frame)
        return stretch.frame + math.ceil((frame - stretch.frame) / stretch.frame_length) * stretch.frame_length

    def _frame_after(self, frame: Fraction, before: Airing, airing: Airing) -> Fraction:
        """Gives the frame of `airing`, from `frame`, which is that of the entry before.

        It begins a new stretch if the timecode jumped or changed its rate.
        """
        rate, frame_length = self._stretches[-1].rate, self._stretches[-1].frame_length
        by_clock = round((airing.at - before.at).total_seconds() * rate.per_second)
        if airing.rate == before.rate:
            by_timecode = rate.frame_of(airing.timecode) - rate.frame_of(before.timecode)
            midnights = round((by_clock - by_timecode) / rate.frames_in_day)
            by_timecode += midnights * rate.frames_in_day
            leeway = _SMALL_CORRECTION_SECONDS * rate.per_second
            if by_timecode >= -leeway and (by_clock < 0 or by_timecode <= by_clock + leeway):
                return frame + by_timecode * frame_length
        frame += (by_clock if by_clock >= 0 else round(_UNKNOWN_WAIT_SECONDS * rate.per_second)) * frame_length
        self._stretches.append(self._stretch_from(frame, airing))
        return frame

    def _find(self, flag: str, typed: str, is_allowed: Callable[[Fraction], bool], length: Fraction) -> list[Fraction]:
        """Lists each allowed frame that has that timecode, in order. Refuses if there is none."""
        stretches = [stretch for stretch in self._stretches if stretch.frame < length]
        ends = [*(stretch.frame for stretch in stretches[1:]), length]
        found: list[Fraction] = []
        spans = []
        for stretch, end in zip(stretches, ends, strict=True):
            with contextlib.suppress(Refused):  # It may be a timecode at another stretch's rate.
                found += filter(is_allowed, stretch.frames_labelled(typed, end))
            spans.append(f"from {stretch.label_at(stretch.frame)} to {stretch.label_at(end)}")
        if not found:
            label = read_timecode(typed, self.rate.timecode)
            cure = "Give a timecode within the game" + (", after the clip's start" if flag == "--to" else "")
            raise Refused(f"{flag}: {label} is out of range. {cure}. The game runs {', and '.join(spans)}.")
        return found
