"""Draws the whole picture for one moment: a game's own scene, and everything around it that all games share.

`read_state` turns a public view into the state class of its game, which it finds in `registry.SCENES`. `compose` then
draws from back to front: the backdrop, the title card if the game is starting, the prize card if it ended in a win or
a stop, the game's scene, and the confetti. The line-up pattern replaces all of that, and the host's monitor has no
cards.

`duration` says how long the animation of a beat lasts. The board stops painting after that time, so it must allow for
everything that `compose` and the scenes draw.
"""

from dataclasses import replace
from typing import Literal

from studio.show.public_view import View
from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.registry import SCENES
from ui.graphics.scenes.shared import cards, host_frame, moving_art
from ui.graphics.scenes.shared.parts import draw_marks
from ui.graphics.scenes.shared.stage import Framing as Framing
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import RESULT_SECONDS, BoardState, Moment
from ui.graphics.theme.model import Theme, Timings

Layout = Literal["full", "strip", "host"]
LAYOUTS: tuple[Layout, ...] = ("full", "strip")  # those that go on air
ALL_LAYOUTS: tuple[Layout, ...] = (*LAYOUTS, "host")

_BEATS_WITH_PRIZE_CARD = ("win", "stop")  # "demo-win" and "demo-stop" get no card
_SCENE_FADE_SECONDS = 0.4  # the scene fades out before the prize card fades in
_HOLD_AFTER_STOP_SECONDS = 0.5


def read_state(view: View) -> BoardState:
    """Raises ValueError for a state that could not be drawn."""
    state = BoardState.model_validate(view)
    if state.game is None or state.phase == "idle":
        return state.model_copy(update={"game": None})
    if state.game not in SCENES:
        raise ValueError(f"there is no scene for {state.game}")
    return SCENES[state.game].state.model_validate(view)


def duration(state: BoardState, timings: Timings) -> float:
    """Seconds from a beat until nothing moves."""
    return max(_scene_duration(state, timings), state.reveal + moving_art.sting_seconds(state, timings))


def _scene_duration(state: BoardState, timings: Timings) -> float:
    if state.beat == "start":
        return timings.title_card + timings.build
    if state.settled:
        return timings.longest_settling + timings.prompt
    after_reveal = max(timings.prompt, timings.count)
    if state.moved:
        after_reveal = max(after_reveal, RESULT_SECONDS)
    if state.beat in _BEATS_WITH_PRIZE_CARD:
        after_reveal = max(after_reveal, _final_position_seconds(state) + _SCENE_FADE_SECONDS + timings.finale)
    elif state.beat == "demo-start":
        after_reveal = max(after_reveal, timings.build)
    return state.reveal + after_reveal


def keeps_moving(theme: Theme, state: BoardState | None, stage: Stage) -> bool:
    """Whether the picture goes on changing once `duration` has passed."""
    return moving_art.backdrop_keeps_moving(theme, state, stage)


def compose(canvas: Canvas, moment: Moment[BoardState] | None, stage: Stage) -> None:
    """`moment` is None until the first state has arrived."""
    framing = stage.framing
    centre = canvas.at(WIDTH // 2, HEIGHT // 2)
    if _shows_lineup(moment, framing):
        centre.art("lineup", WIDTH, HEIGHT)
        centre.at(0, -240).text(f"{framing.name} · {framing.layout}", "rung", 110, 1320)
    elif framing.layout == "host":
        centre.art("host-backdrop", WIDTH, HEIGHT)
        if moment:
            _compose_for_host(canvas, moment)
    else:
        if not framing.transparent:
            canvas.cover("backdrop", stage.size)
            moving_art.draw_backdrop_video(canvas, moment, stage)
        if moment and moment.visibility:
            _compose_for_air(canvas, moment, framing)
            moving_art.draw_sting(canvas, moment, stage)


def _shows_lineup(moment: Moment[BoardState] | None, framing: Framing) -> bool:
    if moment is None:
        return framing.lineup
    return moment.state.lineup or (framing.lineup and not moment.state.game)


def _compose_for_host(canvas: Canvas, moment: Moment[BoardState]) -> None:
    """The host needs to see the game even while it is cleared from the air, so visibility is ignored."""
    if moment.state.game:
        SCENES[moment.state.game].layouts["host"](canvas, moment)
    host_frame.draw_notice(canvas, moment.state)
    draw_marks(canvas.at(WIDTH // 2, 28), moment)


def _compose_for_air(canvas: Canvas, moment: Moment[BoardState], framing: Framing) -> None:
    state = moment.state
    design = canvas.theme.design
    is_strip = framing.layout == "strip"
    board = canvas.at(*design.offsets[framing.layout])
    if state.game is None:
        draw_marks(board.at(WIDTH // 2, 990, opacity=moment.visibility), moment)
        return

    built_in = 1.0
    if state.beat == "start":
        title_progress = ramp(moment.time, 0, design.timings.title_card)
        cards.draw_title_card(board.at(opacity=moment.visibility), moment, title_progress, is_strip)
        built_in = ramp(moment.time, design.timings.title_card, design.timings.build)
    elif state.beat == "demo-start":
        built_in = ramp(moment.time, 0, design.timings.build)

    scene = board
    since_prize_card = moment.since_reveal - _final_position_seconds(state) - _SCENE_FADE_SECONDS
    if state.beat in _BEATS_WITH_PRIZE_CARD:
        faded = ease(ramp(since_prize_card, -_SCENE_FADE_SECONDS, _SCENE_FADE_SECONDS))
        scene = board.at(opacity=1 - faded)
        cards.draw_prize_card(board, moment, since_prize_card, is_strip)

    if built_in and scene.visible:
        scene_moment = replace(moment, visibility=built_in) if built_in < moment.visibility else moment
        SCENES[state.game].layouts[framing.layout](scene, scene_moment)
    if state.beat == "win":
        cards.draw_confetti(canvas.at(opacity=moment.visibility), since_prize_card, top=560 if is_strip else -30)


def _final_position_seconds(state: BoardState) -> float:
    """How long the game's final position stays up before it fades for the prize card."""
    return RESULT_SECONDS if state.moved else _HOLD_AFTER_STOP_SECONDS
