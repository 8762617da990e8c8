"""The registry of scenes, and the whole picture around them: backdrop, title card and finale."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from studio.show.public_view import View
from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.boardwalk import full as boardwalk_full
from ui.graphics.scenes.boardwalk import strip as boardwalk_strip
from ui.graphics.scenes.boardwalk.host import draw_boardwalk
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.chest import full as chest_full
from ui.graphics.scenes.chest import strip as chest_strip
from ui.graphics.scenes.chest.chests import PUT_BACK, PUT_BACK_SECONDS, ChestState
from ui.graphics.scenes.chest.host import draw_chests
from ui.graphics.scenes.shared import cards, host_frame
from ui.graphics.scenes.shared.parts import draw_marks
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Timings

Layout = Literal["full", "strip", "host"]
LAYOUTS: tuple[Layout, ...] = ("full", "strip")  # those that go on air
ALL_LAYOUTS: tuple[Layout, ...] = (*LAYOUTS, "host")

_AFTERMATH = PUT_BACK + PUT_BACK_SECONDS  # the longest that any scene goes on moving after a reveal
_CARDED = ("win", "stop")  # and not those of a demonstration, which get no fanfare
_WIPE = 0.4


class Scene(NamedTuple):
    state: type[BoardState]
    layouts: dict[Layout, Callable[[Canvas, Moment[Any]], None]]


class Framing(NamedTuple):
    layout: Layout = "full"
    transparent: bool = False
    name: str = ""  # for the line-up pattern
    lineup: bool = False  # show that pattern whenever there is no game


SCENES = {
    "boardwalk": Scene(
        StreetState, {"full": boardwalk_full.draw, "strip": boardwalk_strip.draw, "host": draw_boardwalk}
    ),
    "chest": Scene(ChestState, {"full": chest_full.draw, "strip": chest_strip.draw, "host": draw_chests}),
}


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
    if state.beat == "start":
        return timings.title_card + timings.build
    if state.settled:
        return max(timings.remove, timings.climb) + timings.prompt
    seconds = max(timings.prompt, timings.count)
    if state.moved:
        seconds = max(seconds, _AFTERMATH)
    if state.beat in _CARDED:
        seconds = max(seconds, _held(state) + _WIPE + timings.finale)
    elif state.beat == "demo-start":
        seconds = max(seconds, timings.build)
    return state.reveal + seconds


def compose(canvas: Canvas, moment: Moment[BoardState] | None, framing: Framing) -> None:
    centre = canvas.at(WIDTH // 2, HEIGHT // 2)
    if (moment and moment.state.lineup) or (framing.lineup and not (moment and moment.state.game)):
        centre.art("lineup", WIDTH, HEIGHT)
        centre.at(0, -240).text(f"{framing.name} · {framing.layout}", "rung", 110, 1320)
    elif framing.layout == "host":
        centre.art("host-backdrop", WIDTH, HEIGHT)
        if moment:
            _compose_for_host(canvas, moment)
    else:
        if not framing.transparent:
            centre.art("backdrop", WIDTH, HEIGHT)
        if moment and moment.visibility:
            _compose_for_air(canvas, moment, framing)


def _compose_for_host(canvas: Canvas, moment: Moment[BoardState]) -> None:
    """The host needs the game even while it is cleared from the air."""
    if moment.state.game:
        SCENES[moment.state.game].layouts["host"](canvas, moment)
    host_frame.draw_notice(canvas, moment.state)
    draw_marks(canvas.at(WIDTH // 2, 28), moment)


def _compose_for_air(canvas: Canvas, moment: Moment[BoardState], framing: Framing) -> None:
    state, design, strip = moment.state, canvas.theme.design, framing.layout == "strip"
    board = canvas.at(*design.offsets[framing.layout])
    if state.game is None:
        draw_marks(board.at(WIDTH // 2, 990, opacity=moment.visibility), moment)
        return
    visibility = 1.0
    if state.beat == "start":
        carded = ramp(moment.time, 0, design.timings.title_card)
        cards.draw_title_card(board.at(opacity=moment.visibility), moment, carded, strip)
        visibility = ramp(moment.time, design.timings.title_card, design.timings.build)
    elif state.beat == "demo-start":
        visibility = ramp(moment.time, 0, design.timings.build)
    card_time, scene = moment.since_reveal - _held(state) - _WIPE, board
    if state.beat in _CARDED:
        scene = board.at(opacity=1 - ease(ramp(card_time, -_WIPE, _WIPE)))
        cards.draw_prize_card(board, moment, card_time, strip)
    if visibility and scene.visible:
        built = replace(moment, visibility=visibility) if visibility < moment.visibility else moment
        SCENES[state.game].layouts[framing.layout](scene, built)
    if state.beat == "win":
        cards.draw_confetti(canvas.at(opacity=moment.visibility), card_time, 560 if strip else -30)


def _held(state: BoardState) -> float:
    """Seconds for which the final position stays up before the prize's card."""
    return _AFTERMATH if state.moved else 0.5
