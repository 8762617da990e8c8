"""Draws the whole picture for one moment.

`read_state` turns a public view into the state class of its game, which it finds in `registry.SCENES`. `compose` then
draws from back to front: the backdrop, the light and shade in the room, and each scene that `running_order` says is
showing. A scene is drawn element by element, in the boxes and the order that the theme's layout gives, and each in
the pose that `cues` gives it as it enters or leaves. A sting goes over them all. The line-up pattern replaces all that.
"""

from dataclasses import replace

from studio.show.public_view import View
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.entrances import posed_elements
from ui.graphics.scenes.registry import SCENES
from ui.graphics.scenes.running_order import OPERATORS_CARDS, Showing, scenes_shown
from ui.graphics.scenes.shared.backdrop import art_for_game, draw_backdrop, has_moving_backdrop, has_own_backdrop
from ui.graphics.scenes.shared.cards import CARD_ELEMENTS
from ui.graphics.scenes.shared.elements import EVERY_GAMES_ELEMENTS, draw_own
from ui.graphics.scenes.shared.endings import ENDING_ELEMENTS
from ui.graphics.scenes.shared.lighting import (
    draw_searchlights,
    fills_the_picture,
    has_idle_motion,
    left_in_the_dark,
    lights_out,
    offer_shown,
)
from ui.graphics.scenes.shared.lineup import draw_lineup, shows_lineup
from ui.graphics.scenes.shared.moving_art import draw_sting
from ui.graphics.scenes.shared.opens import OPEN_ELEMENTS
from ui.graphics.scenes.shared.scene import DrawElement, Shot, Slot, box_of
from ui.graphics.scenes.shared.stage import Framing as Framing
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import RESULT_SECONDS, BoardState, Moment
from ui.graphics.theme.layouts import EVERY_GAME, Element
from ui.graphics.theme.model import Theme, Timings

_CARDS = CARD_ELEMENTS | ENDING_ELEMENTS | {"title": OPEN_ELEMENTS}
_SEARCHLIGHTS_RETURN_SECONDS = 0.4
_MOST_PIXELS_TO_SHADE_FOR_A_MOVE = 1920 * 1200  # A wall could not be repainted in time while a move is drawn on it.

# How much of the backdrop the shade hides.
_SHADE_FOR_A_MOVE = 0.85
_SHADE_FOR_AN_OFFER = 0.7
_SHADE_FOR_A_LOSS = 1.0
_SHADE_FOR_A_STOP = 0.5


def read_state(view: View) -> BoardState:
    """Reads a public view as its game's state class. Raises ValueError for a state that could not be drawn."""
    state = BoardState.model_validate(view)
    if state.game is None or state.phase == "idle":
        return state.model_copy(update={"game": None})
    if state.game not in SCENES:
        raise ValueError(f"there is no scene for {state.game}")
    return SCENES[state.game].state.model_validate(view)


def keeps_moving(theme: Theme, state: BoardState | None, stage: Stage) -> bool:
    """Says whether the picture goes on changing once `duration` has passed."""
    if state is None:
        return False
    if shows_lineup(state, stage.framing):
        return not stage.framing.rests
    if not has_idle_motion(theme, stage):
        return False
    shows_something = state.card in OPERATORS_CARDS or (state.game is not None and state.visible)
    return shows_something or has_moving_backdrop(theme, state, stage)


def elements_shown(theme: Theme, moment: Moment[BoardState], stage: Stage) -> list[tuple[str, str, Element]]:
    """Lists the scene, name and settings of each element in the picture, hidden or not, from back to front."""
    timings = theme.design.timings
    return [
        (showing.scene, name, element)
        for showing in scenes_shown(moment, timings, stage.layout)
        for name, element, _ in posed_elements(showing, stage.layout)
    ]


def compose(canvas: Canvas, moment: Moment[BoardState] | None, stage: Stage) -> None:
    """Draws the whole picture for `moment`, which is None until the first state has arrived."""
    if shows_lineup(moment.state if moment else None, stage.framing):
        draw_lineup(canvas, moment.clock if moment else 0.0, stage)
        return
    draw_backdrop(canvas, moment, stage)
    if moment:
        _draw_scenes(canvas.at(stage.left, stage.top), moment, stage)
        draw_sting(canvas, moment, stage)


def _draw_scenes(canvas: Canvas, moment: Moment[BoardState], stage: Stage) -> None:
    theme = canvas.theme
    timings = theme.design.timings
    if moment.clock and not has_idle_motion(theme, stage):
        moment = replace(moment, clock=0.0)
    showings = scenes_shown(moment, timings, stage.layout)
    shots = [_shot(showing, timings, stage) for showing in showings]
    if fills_the_picture(stage):
        _draw_room(canvas, showings, shots, stage)
    board = canvas.at(*theme.design.offsets.get(stage.layout.name, (0, 0)))
    for showing, shot in zip(showings, shots, strict=True):
        place = board.in_currency(showing.moment.state.currency).at(opacity=showing.opacity)
        _draw_scene(place, showing, shot, stage)


def _shot(showing: Showing, timings: Timings, stage: Stage) -> Shot:
    if showing.scene not in SCENES or stage.layout.kind != "screen":
        return Shot()
    return SCENES[showing.scene].shot(showing.moment, timings, stage.layout.elements_of(showing.scene))


def _draw_room(canvas: Canvas, showings: list[Showing], shots: list[Shot], stage: Stage) -> None:
    """Draws the searchlights and the shade.

    The lights belong to the default's backdrop, and are left off a theme's own.
    """
    lit = shade = 0.0
    evening = 0.0 if canvas.theme.is_light else 1.0  # A light look's room is dark only for a move or a loss.
    is_vast = stage.layout.width * stage.layout.height > _MOST_PIXELS_TO_SHADE_FOR_A_MOVE
    for showing, shot in zip(showings, shots, strict=True):
        moment = showing.moment
        presence = showing.opacity * ease(showing.presence)
        if showing.scene == "win" and presence == 1:  # Its gold hides the room.
            return
        if _has_searchlights(canvas.theme, showing):
            off = max(shot.darkness, lights_out(moment), _searchlights_off_for_result(moment))
            lit = max(lit, presence * (1 - off))
        if showing.scene == "stop":
            shade = max(shade, presence * evening * _SHADE_FOR_A_STOP)
        elif showing.scene in SCENES:
            for_offer = evening * _SHADE_FOR_AN_OFFER * ease(offer_shown(moment, canvas.theme.design.timings))
            for_move = 0.0 if is_vast else _SHADE_FOR_A_MOVE * shot.darkness
            share = 1.0 if has_own_backdrop(canvas.theme, moment.state.game) else SCENES[showing.scene].shade
            for_play = share * max(for_move, for_offer)
            darkest = min(1.0, for_play + _SHADE_FOR_A_LOSS * lights_out(moment))  # One takes over from the other.
            shade = max(shade, presence * darkest)
    if lit and not has_own_backdrop(canvas.theme, showings[0].moment.state.game):
        draw_searchlights(canvas.at(opacity=lit), showings[0].moment.clock, stage, "backdrop.stars")
    canvas.at(opacity=shade).cover("shade", stage.size)


def _has_searchlights(theme: Theme, showing: Showing) -> bool:
    """The open, the two endings and a game's own backdrop have lights of their own."""
    if showing.scene in ("slate", "recap"):
        return True
    has_games_backdrop = art_for_game(theme, "backdrop", showing.moment.state.game) != "backdrop"
    return not has_games_backdrop and showing.scene not in (EVERY_GAME, "title", "win", "stop")


def _searchlights_off_for_result(moment: Moment[BoardState]) -> float:
    """Gives how far the searchlights are still off after the reveal.

    They come back only once the result has been counted, so that the busiest frames have less to paint.
    """
    if not moment.state.reveal or moment.since_reveal < 0:
        return 0.0
    return 1 - ramp(moment.since_reveal, RESULT_SECONDS - _SEARCHLIGHTS_RETURN_SECONDS, _SEARCHLIGHTS_RETURN_SECONDS)


def _draw_scene(canvas: Canvas, showing: Showing, shot: Shot, stage: Stage) -> None:
    elements = stage.layout.elements_of(showing.scene)
    whole = showing.moment if showing.moment.visibility == 1 else replace(showing.moment, visibility=1.0)
    goes_with_the_lights = SCENES[showing.scene].goes_with_the_lights if shot.darkness else ()
    for name, element, pose in posed_elements(showing, stage.layout):
        opacity = pose.opacity * (left_in_the_dark(shot.darkness) if name in goes_with_the_lights else 1)
        if element.hidden or not opacity or (stage.framing.transparent and not element.keyed):
            continue
        box = box_of(element.box)
        place = canvas.at(box.x + round(pose.x), box.y + round(pose.y), opacity=element.opacity * opacity)
        moment = whole if pose.built == 1 else replace(whole, visibility=pose.built)
        draw = draw_own if element.is_own else _way_to_draw(showing.scene, name)
        slot = Slot(element, box, elements, stage, shot.darkness, shot.pushed)
        if pose.turn or pose.scale != 1:
            place.turned(pose.turn, pose.scale, draw, moment, slot)
        else:
            draw(place, moment, slot)


def _way_to_draw(scene: str, element: str) -> DrawElement:
    if scene in SCENES and element in SCENES[scene].elements:
        return SCENES[scene].elements[element]
    return _CARDS.get(scene, EVERY_GAMES_ELEMENTS)[element]
