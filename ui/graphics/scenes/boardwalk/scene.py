"""Advance to Boardwalk's scene: its elements, and how the lights follow a roll."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_out, ramp
from ui.graphics.scenes.boardwalk import ahead, die, host, street_map
from ui.graphics.scenes.boardwalk.captioned import draw_caption, figures_place
from ui.graphics.scenes.boardwalk.place_names import name_of
from ui.graphics.scenes.boardwalk.signs import CAPTION_SIZE
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.boardwalk.whole_street import cells_of, draw_whole_street, in_steps
from ui.graphics.scenes.shared.bar import is_in_a_bar
from ui.graphics.scenes.shared.elements import EVERY_GAMES_ELEMENTS, draw_name
from ui.graphics.scenes.shared.lighting import left_in_the_dark, lights_out
from ui.graphics.scenes.shared.parts import Prompt, draw_prompt, usual_prompt
from ui.graphics.scenes.shared.scene import Elements, Scene, Shot, Slot
from ui.graphics.scenes.shared.state import AT_REST, IMPACT_SECONDS, Moment
from ui.graphics.theme.layouts import Element
from ui.graphics.theme.model import Theme, Timings

_CALL_FADE_SECONDS = 0.08


def _shot(moment: Moment[StreetState], timings: Timings, elements: Elements) -> Shot:
    """Takes the lights down for a roll. The camera stays still, so that only the token says where it is going."""
    state = moment.state
    if not state.reveal:
        return Shot()
    lights_return = 2 * IMPACT_SECONDS if state.beat == "win" else 0.0  # Boardwalk blazes in the dark.
    lowered = ease_out(ramp(moment.time, 0, min(0.2, state.reveal)))  # Words are dim before the die crosses them.
    darkness = lowered - ease(ramp(moment.since_reveal, lights_return, 0.3))
    return Shot(in_steps(darkness))


def _draw_street(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    draw = ahead.draw_sections_ahead if slot.element.shape == "ahead" else draw_whole_street
    draw(canvas, moment, slot)


def _boxes_of_cells(theme: Theme, state: StreetState, street: Element) -> tuple[Box, ...]:
    return cells_of(theme, state, street).boxes


def _lit_through_a_throw(slot: Slot) -> Slot:
    """Keeps the lights up on an element, unless the die is thrown across it."""
    throw = slot.neighbour("throw")
    is_crossed = (
        throw and abs(throw.x) < (throw.width + slot.width) / 2 and abs(throw.y) < (throw.height + slot.height) / 2
    )
    return slot if is_crossed else slot._replace(darkness=0.0)


def _draw_bank(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the bank, which stays lit through a roll because it is what the roll risks."""
    EVERY_GAMES_ELEMENTS["bank"](canvas, moment, _lit_through_a_throw(slot))


def _draw_name(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the bank's heading: the name, or the word that says that this is a demonstration."""
    slot = _lit_through_a_throw(slot)
    draw_name(canvas.at(opacity=left_in_the_dark(slot.darkness)), moment, slot)


def _draw_prompt(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the prompt. The call to roll fades as the die is thrown."""
    if moment.since_reveal < 0 and slot.stage.layout.kind != "host":
        call = Prompt(canvas.theme.caption(moment.state.move_caption), appears_at=-AT_REST)
        draw_prompt(canvas.at(opacity=1 - ramp(moment.time, 0, _CALL_FADE_SECONDS)), moment, slot, call)
    else:
        draw_prompt(canvas, moment, slot, _prompt(canvas, moment, slot))


def _prompt(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> Prompt | None:
    """Gives the usual prompt, unless there is a turn, a place that the token has come to, or a removal to name."""
    state, theme = moment.state, canvas.theme
    if state.passed_boardwalk:
        return Prompt(theme.caption("turn_back"), appears_at=state.reveal)
    if state.moved_safely:
        return Prompt(name_of(theme, state.position), appears_at=state.reveal)
    is_removing = state.settled and state.removed and moment.time < theme.design.timings.remove
    if is_removing and not slot.neighbour("removal"):
        amount = theme.money(state.tiles[state.removed[-1]].amount)
        named = theme.caption("gone", amount=f"{name_of(theme, state.removed[-1])} {amount}".strip())
        fits = _can_be_read(canvas, named, slot)
        return Prompt(named if fits else theme.caption("gone", amount=amount), "fatal.plate")
    return usual_prompt(theme, state)


def _can_be_read(canvas: Canvas, words: str, slot: Slot) -> bool:
    return canvas.width_of(words, "prompt", CAPTION_SIZE, slot.width) < slot.width - slot.height


def _draw_distance(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws how many sections there are to Boardwalk: on a medal, or in one line if the box is wide."""
    state = moment.state
    distance = abs(state.boardwalk - (state.origin if moment.since_reveal < 0 else state.position))
    if not distance:
        return
    sections = str(distance)
    canvas = canvas.at(opacity=1 - lights_out(moment))  # After a loss there is nowhere to go.
    if slot.width > 2 * slot.height:
        if not is_in_a_bar(slot):
            canvas.art("tag", slot.width, slot.height, "panel.face")
        words = canvas.theme.caption_with_figure("to_go", sections)
        canvas.text(words, "label", round(slot.height * 0.68), slot.width - 24)
        return
    canvas = canvas.at(opacity=left_in_the_dark(slot.darkness))  # The die may be thrown across it.
    y, room = figures_place(canvas.theme, "to_go", slot.width, slot.height)
    size = max(8, round(room * 0.5) * 2)
    swell = arc(ramp(moment.since_reveal, 0, 0.3)) if state.moved else 0.0
    medal = canvas.at(0, y, scale=1 + 0.15 * swell)
    medal.art("medal", size)
    medal.text(sections, "label", round(size * 0.52), round(size * 0.6))
    canvas.cached(draw_caption, "to_go", slot.width, slot.height)


BOARDWALK_SCENE = Scene(
    StreetState,
    {
        "street": _draw_street,
        "name": _draw_name,
        "bank": _draw_bank,
        "map": street_map.draw_map,
        "removal": ahead.draw_removal,
        "throw": die.draw_throw,
        "die": die.draw_last_roll,
        "distance": _draw_distance,
        "prompt": _draw_prompt,
        "direction": host.draw_direction,
        "outcomes": host.draw_outcomes,
    },
    _shot,
    {"street": _boxes_of_cells},
    frozenset({"title", "photo"}),
    shade=0.0,
    signs={"removal": ahead.removal_stay},
)
