"""The frame rates at which a clip can be exported, and how its timecode counts. A board has fewer rates."""

from fractions import Fraction
from typing import NamedTuple

from studio.common.timecode import RATES, frame_of, frames_in_day, label_of

_NON_DROP = " non-drop"
CLIP_RATES = ("23.976", "24", "25", "29.97", "30", "50", "59.94", "60", "50i", "59.94i")
_FRAME_RATE_OF_FIELDS = {"50i": "25", "59.94i": "29.97"}


class ClipRate(NamedTuple):
    timecode: str  # the name of a timecode rate, which counts whole frames
    interlaced: bool = False

    @property
    def per_second(self) -> Fraction:
        return RATES[self.timecode]

    @property
    def frames_in_day(self) -> int:
        return frames_in_day(self.timecode)

    def frame_of(self, label: str) -> int:
        """Counts the frames from midnight to that timecode."""
        return frame_of(label, self.timecode)

    def label_of(self, frame: int) -> str:
        return label_of(frame, self.timecode)

    def frame_nearest(self, label: str, labelled_at: "ClipRate") -> int:
        """Gives our frame for a timecode of another rate: the same hour, minute and second, with the frames scaled."""
        frames = int(label[9:]) * round(self.per_second) // round(labelled_at.per_second)
        return self.frame_of(f"{label[:8]}:{frames:02}")


def clip_rate(fps: str | None, shows_rate: str) -> ClipRate:
    """Chooses a clip's rate from `fps`, which is one of `CLIP_RATES`, or None for the show's own.

    A show with non-drop timecode gets a non-drop clip.
    """
    if fps is None:
        return ClipRate(shows_rate)
    rate = _FRAME_RATE_OF_FIELDS.get(fps, fps)
    if shows_rate.endswith(_NON_DROP) and rate + _NON_DROP in RATES:
        rate += _NON_DROP
    return ClipRate(rate, interlaced=fps in _FRAME_RATE_OF_FIELDS)
