"""Decides which frame of the theme's backdrop video, and of a beat's sting, belongs to a moment."""

from studio.games.registry import GAMES
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.shared.lighting import has_idle_motion
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme, Timings
from ui.graphics.video.model import BACKDROP, STING_PREFIX


def draw_backdrop_video(canvas: Canvas, moment: Moment[BoardState] | None, stage: Stage) -> None:
    """Draws the backdrop video's frame over the still backdrop, which shows whenever the video does not.

    Without `idle_motion`, a board at rest must be the same picture whenever it is seen. So the video then plays only
    behind the title card, and dissolves to the still as the game builds in.
    """
    design = canvas.theme.design
    video = canvas.theme.videos.get(BACKDROP)
    if video is None or moment is None or stage.framing.rests:
        return
    if design.idle_motion:
        canvas.video(BACKDROP, video.index_at(moment.clock), stage.size)
    elif moment.state.beat == "start":
        dissolved = ease(ramp(moment.time, design.timings.title_card, design.timings.build))
        canvas.at(opacity=1 - dissolved).video(BACKDROP, video.index_at(moment.time), stage.size)


def has_moving_backdrop(theme: Theme, stage: Stage) -> bool:
    return BACKDROP in theme.videos and has_idle_motion(theme, stage) and not stage.framing.transparent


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
