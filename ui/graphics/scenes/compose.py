"""The registry of scenes, and the whole picture around them: backdrop, title card and finale."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from studio.show.view import View
from ui.graphics.drawlist import HEIGHT, WIDTH, Canvas
from ui.graphics.motion import ease, span
from ui.graphics.scenes import boardwalk_full, boardwalk_strip, cards, chest_full, chest_strip
from ui.graphics.scenes.chests import PUT_BACK, PUT_BACK_SECONDS, ChestState
from ui.graphics.scenes.parts import draw_marks
from ui.graphics.scenes.street import StreetState
from ui.graphics.state import BoardState, Moment
from ui.graphics.theme import Timings

Layout = Literal["full", "strip"]
LAYOUTS: tuple[Layout, ...] = ("full", "strip")

_AFTERMATH = PUT_BACK + PUT_BACK_SECONDS  # the longest that any scene goes on moving after a reveal
_WIN_HELD = 1.0  # seconds for which the winning move stays up, before the winner's card
_WIN_WIPE = 0.4


class Scene(NamedTuple):
    state: type[BoardState]
    layouts: dict[Layout, Callable[[Canvas, Moment[Any]], None]]


class Framing(NamedTuple):
    layout: Layout = "full"
    transparent: bool = False


SCENES = {
    "boardwalk": Scene(StreetState, {"full": boardwalk_full.draw, "strip": boardwalk_strip.draw}),
    "chest": Scene(ChestState, {"full": chest_full.draw, "strip": chest_strip.draw}),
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
    if state.event == "win":
        seconds = max(seconds, _WIN_HELD + _WIN_WIPE + timings.finale)
    elif state.event == "stop":
        seconds = max(seconds, 0.5, timings.finale / 3)
    return state.reveal + seconds


def compose(canvas: Canvas, moment: Moment[BoardState] | None, framing: Framing) -> None:
    if not framing.transparent:
        canvas.at(WIDTH // 2, HEIGHT // 2).art("backdrop", WIDTH, HEIGHT)
    if moment is None or not moment.presence:
        return
    state, design, strip = moment.state, canvas.theme.design, framing.layout == "strip"
    board = canvas.at(*design.offsets[framing.layout])
    if state.game is None:
        draw_marks(board.at(WIDTH // 2, 990, opacity=moment.presence), moment)
        return
    presence = 1.0
    if state.beat == "start":
        carded = span(moment.time, 0, design.timings.title_card)
        cards.draw_title_card(board.at(opacity=moment.presence), moment, carded, strip)
        presence = span(moment.time, design.timings.title_card, design.timings.build)
    celebrating = state.beat == "win"  # a demonstration's win gets no fanfare
    card_time = moment.after - _WIN_HELD - _WIN_WIPE
    scene = board
    if celebrating and not strip:
        scene = board.at(opacity=1 - ease(span(card_time, -_WIN_WIPE, _WIN_WIPE)))
        cards.draw_winner_card(board, moment, card_time)
    if presence and scene.seen:
        SCENES[state.game].layouts[framing.layout](scene, replace(moment, presence=min(presence, moment.presence)))
    if celebrating:
        cards.draw_confetti(
            canvas.at(opacity=moment.presence), moment.after if strip else card_time, 560 if strip else -30
        )
