"""What a board or the preview tells its sound process, and what that answers.

`sent_at` is by `time.perf_counter`, which processes share.
"""

from typing import NamedTuple

from ui.graphics.audio.score import Score, StateSound
from ui.graphics.audio.sound_set import SoundSet


class FollowState(NamedTuple):
    sound: StateSound
    sent_at: float


class PlayScore(NamedTuple):
    """An order to play a score, in place of whatever was playing."""

    score: Score
    from_seconds: float
    sent_at: float


Order = SoundSet | FollowState | PlayScore


class SoundReport(NamedTuple):
    fault: str  # why the sound is not playing, or empty if it is
