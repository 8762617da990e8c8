"""Community Chest's scene: its elements, and how the lights and the camera follow an opening."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ease_out, mix, overshoot, ramp
from ui.graphics.scenes.chest import host, rows
from ui.graphics.scenes.chest.bank import draw_bank
from ui.graphics.scenes.chest.chests import (
    LID_SECONDS,
    ChestState,
    forward_progress,
    is_lid_open,
    jump_darkness,
    jump_stay,
)
from ui.graphics.scenes.chest.jump import draw_jump
from ui.graphics.scenes.chest.ladder import draw_ladder
from ui.graphics.scenes.chest.one_chest import ChestLook, draw_open, draw_shut, look_of
from ui.graphics.scenes.chest.shelf import draw_shelf
from ui.graphics.scenes.shared.bar import is_in_a_bar
from ui.graphics.scenes.shared.elements import draw_label
from ui.graphics.scenes.shared.lighting import breath, left_in_the_dark, lights_out
from ui.graphics.scenes.shared.parts import Prompt, draw_prompt, usual_prompt
from ui.graphics.scenes.shared.scene import Elements, Scene, Shot, Slot
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.graphics.theme.model import Theme, Timings

_PLAQUE_MARGIN = 36


def _shot(moment: Moment[ChestState], timings: Timings, elements: Elements) -> Shot:
    """Gives the lights and the camera for this moment of an opening or a jump.

    The room goes dark round the chest, and the camera creeps in until the lid opens.
    """
    state = moment.state
    if not state.moved:
        return Shot(jump_darkness(moment, timings) if "jump" in elements and not elements["jump"].hidden else 0.0)
    darkness = forward_progress(moment) * (1 - lights_out(moment))
    if not state.reveal:
        return Shot(darkness)
    return Shot(
        darkness, ease(ramp(moment.time / state.reveal, 0.15, 0.85)) - ease(ramp(moment.since_reveal, 0.5, 0.8))
    )


def _prompt(theme: Theme, moment: Moment[ChestState]) -> Prompt | None:
    state = moment.state
    is_opening = not is_lid_open(moment)
    chosen = state.opened[-1] if is_opening else state.pending_chest
    if chosen and (is_opening or state.phase != "offer"):
        # This prompt is already up when the TAKE comes, so it must not appear again with the new beat.
        return Prompt(theme.caption("chosen", label=state.chests[chosen - 1].label), appears_at=-AT_REST)
    if state.phase == "reveal" and state.opened:
        return Prompt(theme.caption(_safe_pick_caption(state.opened_values)), "safe.plate", state.reveal + LID_SECONDS)
    prompt = usual_prompt(theme, state)
    return prompt._replace(appears_at=state.reveal + LID_SECONDS) if prompt and state.moved else prompt


def _safe_pick_caption(opened_values: list[int]) -> str:
    if len(opened_values) == 1:
        return "first"
    return "tie" if opened_values[-1] == opened_values[-2] else "traded_up"


def _draw_prompt(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    theme, state = canvas.theme, moment.state
    is_raising = state.settled and moment.time < state.settling_seconds(theme.design.timings)
    leaves_for_the_offer = state.settled and state.phase == "offer" and slot.element.during == "play"
    if (is_raising or leaves_for_the_offer) and state.last_raise.turning and slot.stage.layout.kind == "screen":
        draw_prompt(canvas, moment, slot, Prompt(theme.caption("raising")))
    else:
        draw_prompt(canvas, moment, slot, _prompt(theme, moment))


def _draw_multiplier(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws how many times their opening values the chests hold, from ×2 up. A flat box has no room for the medal."""
    state = moment.state
    if state.multiplier == 1:
        return
    shown = ramp(moment.time, 0, canvas.theme.design.timings.prompt) if state.settled else 1.0
    size = min(slot.width, slot.height)
    medal = canvas.at(opacity=left_in_the_dark(slot.darkness + lights_out(moment)))
    medal = medal.at(scale=mix(1.7, 1, overshoot(shown)), opacity=ease_out(shown))
    words = canvas.theme.caption("multiplier", multiplier=state.multiplier)
    if slot.width > 1.5 * slot.height:
        medal.text(words, "money", round(size * 0.8), slot.width)
    else:
        medal.art("medal", size)
        medal.text(words, "label", round(size * 0.46), round(size * 0.64))


def _draw_safe_count(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws how many of the shut chests are safe. Given a tint, it has a plaque that comes and goes with it."""
    state = moment.state
    if not state.opened or not state.awaits_contestant:
        return
    timings = canvas.theme.design.timings
    odds = state.odds()
    words = canvas.theme.caption("safe_count", safe=odds.top + odds.safe, left=len(state.board))
    shown = canvas.at(
        opacity=ramp(moment.time, state.settling_seconds(timings), timings.prompt) if state.settled else 1.0
    )
    if slot.element.tint:
        shown.art("chest-plaque", slot.width + 2 * _PLAQUE_MARGIN, slot.height + _PLAQUE_MARGIN, slot.element.tint)
    elif slot.stage.layout.kind == "overlay" and not is_in_a_bar(slot):
        shown.art("tag", slot.width, slot.height, "panel.face")
    draw_label(shown, moment, slot, words, "caption")


def _draw_held_chest(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chest that the contestant has, for an offer."""
    state = moment.state
    if state.opened:
        size = min(slot.width, slot.height)
        canvas.at(opacity=0.6).art("glow", size // 4 * 6, tint="light.beam")
        draw_open(canvas, look_of(canvas, state, state.opened[-1], size), "gold")


def _draw_unknown_chest(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws a chest that stands for any of the shut ones, for an offer."""
    size = min(slot.width, slot.height)
    draw_shut(canvas, ChestLook("?", size))
    canvas.at(opacity=0.25 + 0.75 * breath(moment.clock)).art("leak", size // 4 * 6, size // 4 * 2)


CHEST_SCENE = Scene(
    ChestState,
    {
        "chests": rows.draw_rows,
        "opening": rows.draw_chosen_chest,
        "shelf": draw_shelf,
        "ladder": draw_ladder,
        "multiplier": _draw_multiplier,
        "safe_count": _draw_safe_count,
        "held": _draw_held_chest,
        "unknown": _draw_unknown_chest,
        "jump": draw_jump,
        "bank": draw_bank,
        "prompt": _draw_prompt,
        "outcomes": host.draw_outcomes,
    },
    _shot,
    {"chests": lambda _theme, state, chests: rows.chest_boxes(chests, len(state.chests))},
    frozenset({"panel", "lintel", "keystone", "title", "name", "photo", "prompt"}),
    signs={"jump": jump_stay},
)
