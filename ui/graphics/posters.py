"""Chooses the one frame that stands for a clip: on the contact sheet, and when the preview opens a moment.

A poster is named by what it shows, and never by a number of seconds, because a theme has timings of its own. Each
falls where no amount is counting or landing. If a theme's timings leave no such place, the clip's end is used.
"""

from typing import Literal

from ui.graphics.clip import Clip
from ui.graphics.scenes.shared.moving_art import sting_seconds
from ui.graphics.scenes.shared.state import RESULT_SECONDS

Poster = Literal["rest", "before", "title", "move", "reveal", "result", "settled"]
"""What the frame shows of the clip's last view. config/gallery.toml explains each."""

_MARGIN_SECONDS = 0.05  # over a frame at any rate, since the preview goes to the nearest
_REVEAL_IS_READABLE = (0.5, 0.95)  # seconds after it: what was hidden is in plain sight, and has not been put back
_SETTLING_FADES_SECONDS = 0.4  # What a settling has put over the game goes within this time of its end.
_SHARE_OF_TITLE = 0.6
_SHARE_OF_MOVE = 1 / 3


def poster_time(clip: Clip, poster: Poster) -> float:
    """Gives the poster's time in the clip, in seconds."""
    seconds = _seconds_into_last_view(clip, poster)
    return clip.length if seconds is None else clip.starts[-1] + seconds


def _seconds_into_last_view(clip: Clip, poster: Poster) -> float | None:
    """Gives None for the clip's end, where all is at rest."""
    timings, moment = clip.timings, clip.moment(clip.length)
    if moment is None:
        return None
    state = moment.state
    counted = timings.count if state.moved_safely else 0.0
    match poster:
        case "rest":
            return None
        case "before":
            return -_MARGIN_SECONDS
        case "title":
            return timings.title_card * _SHARE_OF_TITLE
        case "move":
            return state.reveal * _SHARE_OF_MOVE
        case "reveal":
            earliest, latest = _REVEAL_IS_READABLE
            after_reveal = max(earliest, counted + _MARGIN_SECONDS)
            if after_reveal > latest:
                return None
        case "result":
            after_reveal = max(RESULT_SECONDS, counted) + _MARGIN_SECONDS
        case "settled":
            after_reveal = state.settling_seconds(timings) - _SETTLING_FADES_SECONDS
            if after_reveal < timings.climb + _MARGIN_SECONDS:
                return None
    is_under_a_sting = after_reveal < sting_seconds(state, timings)
    return None if is_under_a_sting else state.reveal + after_reveal
