"""Which part of a clip is exported, at what rate, and with what timecode."""

import math
from dataclasses import dataclass
from fractions import Fraction

from studio.common.clip_rates import ClipRate
from ui.graphics.clip import Clip


@dataclass(frozen=True)
class Reel:
    clip: Clip
    start: Fraction  # seconds into the clip
    seconds: Fraction
    rate: ClipRate
    first_label: int  # the first frame's timecode, as a count of frames since midnight
    burns_timecode: bool = False

    @property
    def frame_count(self) -> int:
        return math.ceil(self.seconds * self.rate.per_second)

    def time_of(self, frame: int | Fraction) -> float:
        return float(self.start + frame / self.rate.per_second)

    def timecode_of(self, frame: int) -> str:
        return self.rate.label_of(self.first_label + frame)

    def stop_downs(self) -> list[range]:
        """Lists the frames that lie wholly within each stop-down."""
        found = []
        for stop_down in self.clip.stop_downs:
            first = math.ceil((stop_down.start - self.start) * self.rate.per_second)
            end = math.floor((stop_down.end - self.start) * self.rate.per_second)
            found.append(range(max(first, 0), min(end, self.frame_count)))
        return [frames for frames in found if frames]
