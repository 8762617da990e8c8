"""Decides which frame of a sting, and of a moving picture, belongs to a moment."""

from collections.abc import Sequence

from studio.games.registry import GAMES
from studio.settings.theme_files import STING_PREFIX
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.lighting import has_idle_motion
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme, Timings
from ui.graphics.video.model import JUMP_STING, SLATE_STING


def picture_seconds(theme: Theme, moment: Moment[BoardState], stage: Stage) -> float | None:
    """Gives how far the moving pictures have played, or None if they stand still.

    They all start with a game's title card, and loop from there. With no idle motion, they play only in the open.
    """
    if has_idle_motion(theme, stage):
        return moment.clock - moment.clock_at_start
    timings = theme.design.timings
    is_opening = moment.state.beat == "start" and moment.time < timings.title_card + timings.build
    return moment.time if is_opening and _plays_videos(stage) else None


def _plays_videos(stage: Stage) -> bool:
    """The host and the operator must always see the game, so nothing moves over it on their monitors."""
    return not stage.framing.rests and stage.layout.kind != "host"


def draw_sting(canvas: Canvas, moment: Moment[BoardState], stage: Stage) -> None:
    """Draws the stings that are playing."""
    theme, state = canvas.theme, moment.state
    if not theme.videos or not _plays_videos(stage):
        return
    with_game = canvas.at(opacity=moment.visibility)
    if name := next((name for name in _stings_of_beat(state) if theme.key_of(name) in theme.videos), ""):
        with_game.video(name, moment.since_reveal, stage.size)
    if (jumps_at := state.jump_lands_at(theme.design.timings)) is not None:
        with_game.video(JUMP_STING, moment.time - jumps_at, stage.size)
    if state.card == "slate":
        canvas.video(SLATE_STING, moment.card_time, stage.size)


def sting_starts(state: BoardState, timings: Timings) -> dict[str, float]:
    """Gives each sting that this state could play, with the seconds from its arrival until the sting starts."""
    starts = dict.fromkeys(_stings_of_beat(state), state.reveal)
    if (jumps_at := state.jump_lands_at(timings)) is not None:
        starts[JUMP_STING] = jumps_at
    return {SLATE_STING: 0.0} if state.card == "slate" else starts


def sting_seconds(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from the reveal until this beat's stings have ended in every layout."""
    seconds = _longest(_stings_of_beat(state), timings)
    of_jump = _longest([JUMP_STING], timings)
    if of_jump and (jumps_at := state.jump_lands_at(timings)) is not None:
        return max(seconds, jumps_at - state.reveal + of_jump)
    return seconds


def card_sting_seconds(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from the coming of the operator's card until its sting has ended in every layout."""
    return _longest([SLATE_STING], timings) if state.card == "slate" else 0.0


def _longest(names: Sequence[str], timings: Timings) -> float:
    """Gives the longest that any layout plays. Each plays the first of these stings that it has."""
    played = (next((lengths[name] for name in names if name in lengths), 0.0) for lengths in timings.sting_seconds)
    return max(played, default=0.0)


def _stings_of_beat(state: BoardState) -> list[str]:
    """Names the stings that would do for this beat, the best first. An offer is also a settling."""
    if state.game is None or state.beat is None:
        return []
    if state.beat == "offer" and state.game in GAMES:
        return [STING_PREFIX + state.beat, STING_PREFIX + GAMES[state.game].settle_beat]
    return [STING_PREFIX + state.beat]
