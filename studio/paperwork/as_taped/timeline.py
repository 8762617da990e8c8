"""Gives each view that aired its frame, counted from the game's start, and finds the frame of a timecode.

A view's frame follows from its entry's timecode, so a clip agrees with the as-run log and the markers. But a clip's
timecode cannot jump, and the show's can. Where it went back, or went forward by more than the time that passed, the
clip carries on by the computer's clock, and a new *stretch* begins. A clip that starts in a stretch has that stretch's
timecode.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from studio.common.clip_rates import ClipRate
from studio.common.errors import Refused
from studio.common.timecode import read_timecode
from studio.paperwork.as_taped.airings import Airing
from studio.show.public_view import View

_SMALL_CORRECTION_SECONDS = 2  # Timecode that gains or goes back no more than this is simply followed.
_UNKNOWN_WAIT_SECONDS = 5  # It stands for the time between two entries when both clocks have gone back.
_ANOTHER_SITTING_SECONDS = 1800  # What comes this long after a finished game is left out unless it is asked for.
_NOT_IN_THE_PICTURE = {"seq": 0}


class _Stretch(NamedTuple):
    frame: int
    since_midnight: int  # the timecode of that frame, as a count of frames


class Timeline:
    def __init__(self, airings: Sequence[Airing]) -> None:
        self.rate = ClipRate(airings[0].rate)
        self.views: list[View] = []
        self.frames: list[int] = []
        self._day = self.rate.frames_in_day
        self._stretches = [_Stretch(0, self._since_midnight(airings[0]))]
        self._sittings: list[list[int]] = []  # the indexes of the game's own views, split at long waits after its end
        self._is_unfinished = airings[-1].unfinished
        frame = 0
        was_unfinished = False
        for before, airing in zip([airings[0], *airings], airings, strict=False):
            frame = self._frame_after(frame, before, airing)
            if self.views and airing.view | _NOT_IN_THE_PICTURE == self.views[-1] | _NOT_IN_THE_PICTURE:
                continue
            if airing.is_own:
                waited = (frame - self.frames[self._sittings[-1][-1]]) / self.rate.per_second if self._sittings else 0
                if not self._sittings or (waited > _ANOTHER_SITTING_SECONDS and not was_unfinished):
                    self._sittings.append([])
                self._sittings[-1].append(len(self.views))
                was_unfinished = airing.unfinished
            self.views.append(airing.view)
            self.frames.append(max([frame, *self.frames[-1:]]))

    def label_at(self, frame: int) -> str:
        stretch = next(stretch for stretch in reversed(self._stretches) if stretch.frame <= frame)
        return self.rate.label_of(stretch.since_midnight + frame - stretch.frame)

    def choose_range(self, start: str | None, end: str | None, ends: Sequence[float]) -> tuple[int, int]:
        """The first frame, and the one after the last. `ends` has the second by which each view has been seen."""
        sitting_ends = [math.ceil(ends[sitting[-1]] * self.rate.per_second) for sitting in self._sittings]
        length = sitting_ends[-1]
        first = 0 if start is None else self._find("--from", start, range(length), length)
        if end is None:
            return first, next(frame for frame in sitting_ends if frame > first)
        return first, self._find("--to", end, range(first + 1, length + 1), length)

    def warnings(self, first: int, end: int, is_whole: bool) -> list[str]:
        found = []
        for stretch in self._stretches:
            if first < stretch.frame < end:
                before, after = self.label_at(stretch.frame - 1), self.label_at(stretch.frame)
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

    def spans_in_sync(self, ends: Sequence[float]) -> list[range]:
        """The frames of each sitting in which the game was seen, cut wherever the timecode jumped."""
        spans = []
        for sitting in self._sittings:
            if sitting is self._sittings[0] or any(self.views[index]["visible"] for index in sitting):
                first, end = self.frames[sitting[0]], math.ceil(ends[sitting[-1]] * self.rate.per_second)
                jumps = sorted({stretch.frame for stretch in self._stretches if first < stretch.frame < end})
                spans += [range(*edges) for edges in itertools.pairwise([first, *jumps, end])]
        return spans

    def _since_midnight(self, airing: Airing) -> int:
        return self.rate.frame_nearest(airing.timecode, ClipRate(airing.rate))

    def _frame_after(self, frame: int, before: Airing, airing: Airing) -> int:
        """`frame` is that of the entry before. This begins a new stretch if the timecode has jumped."""
        per_second = self.rate.per_second
        by_clock = round((airing.at - before.at).total_seconds() * per_second)
        since_midnight = self._since_midnight(airing)
        by_timecode = since_midnight - self._since_midnight(before)
        by_timecode += round((by_clock - by_timecode) / self._day) * self._day  # for each midnight between them
        leeway = _SMALL_CORRECTION_SECONDS * per_second
        if by_timecode >= -leeway and (by_clock < 0 or by_timecode <= by_clock + leeway):
            return frame + by_timecode
        frame += by_clock if by_clock >= 0 else round(_UNKNOWN_WAIT_SECONDS * per_second)
        self._stretches.append(_Stretch(frame, since_midnight))
        return frame

    def _find(self, flag: str, typed: str, allowed: range, length: int) -> int:
        """A timecode that came twice names the later frame for --from, which could not be reached otherwise."""
        label = read_timecode(typed, self.rate.timecode)
        stretches = [stretch for stretch in self._stretches if stretch.frame < length]
        ends = [*(stretch.frame for stretch in stretches[1:]), length]
        found = []
        spans = []
        for stretch, end in zip(stretches, ends, strict=True):
            earliest = stretch.frame + (self.rate.frame_of(label) - stretch.since_midnight) % self._day
            found += [frame for frame in range(earliest, end + 1, self._day) if frame in allowed]
            last_label = self.rate.label_of(stretch.since_midnight + end - stretch.frame)
            spans.append(f"from {self.rate.label_of(stretch.since_midnight)} to {last_label}")
        if not found:
            cure = "Give a timecode within the game" + (", after the clip's start" if flag == "--to" else "")
            raise Refused(f"{flag}: {label} is out of range. {cure}. The game runs {', and '.join(spans)}.")
        return found[-1] if flag == "--from" else found[0]
