"""Decides which frame of a beat's sting belongs to a moment."""

from studio.games.registry import GAMES
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Timings
from ui.graphics.video.model import STING_PREFIX


def draw_sting(canvas: Canvas, moment: Moment[BoardState], stage: Stage) -> None:
    """Draws the beat's sting. The host and the operator must always see the game, so their monitors get none."""
    if not canvas.theme.videos or stage.framing.rests or stage.layout.kind == "host":
        return
    if name := _sting_name(moment.state, canvas.theme.design.timings):
        number = canvas.theme.videos[name].index_at(moment.since_reveal)
        canvas.at(opacity=moment.visibility).video(name, number, stage.size)


def sting_seconds(state: BoardState, timings: Timings) -> float:
    """Gives how long this beat's sting lasts, from the reveal."""
    return timings.sting_seconds.get(_sting_name(state, timings), 0.0)


def _sting_name(state: BoardState, timings: Timings) -> str:
    """Names this beat's sting, or gives "" if the theme has none.

    An offer is also a settling, so it takes the settling's sting if it has none of its own.
    """
    if state.game is None or state.beat is None:
        return ""
    beats = [state.beat]
    if state.beat == "offer" and state.game in GAMES:
        beats.append(GAMES[state.game].settle_beat)
    return next((STING_PREFIX + beat for beat in beats if STING_PREFIX + beat in timings.sting_seconds), "")
