"""Community Chest's scene: its elements, and how the lights and the camera follow an opening."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ease_in, ease_out, mix, overshoot, ramp
from ui.graphics.scenes.chest import host, rows
from ui.graphics.scenes.chest.chests import JUMP_LANDS, Chest, ChestState, forward_progress, jump_shown
from ui.graphics.scenes.chest.ladder import draw_ladder
from ui.graphics.scenes.chest.one_chest import draw_chest
from ui.graphics.scenes.shared.elements import draw_label
from ui.graphics.scenes.shared.lighting import breath, lights_out
from ui.graphics.scenes.shared.parts import Prompt, draw_prompt, draw_sparks, in_the_dark, usual_prompt
from ui.graphics.scenes.shared.scene import Elements, Scene, Shot, Slot
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.graphics.theme.model import Theme, Timings


def _shot(moment: Moment[ChestState], timings: Timings, elements: Elements) -> Shot:
    """Gives the lights and the camera for this moment of an opening or a jump.

    The room goes dark round the chest, and the camera creeps in until the lid opens.
    """
    state = moment.state
    if not state.moved:
        return Shot(jump_shown(moment, timings) if "jump" in elements and not elements["jump"].hidden else 0.0)
    darkness = forward_progress(moment) * (1 - lights_out(moment))
    if not state.reveal:
        return Shot(darkness)
    return Shot(
        darkness, ease(ramp(moment.time / state.reveal, 0.15, 0.85)) - ease(ramp(moment.since_reveal, 0.5, 0.8))
    )


def _prompt(theme: Theme, moment: Moment[ChestState]) -> Prompt | None:
    state = moment.state
    is_opening = state.moved and moment.since_reveal < 0
    chosen = state.opened[-1] if is_opening else state.pending_chest
    if chosen and (is_opening or state.phase != "offer"):
        # This prompt is already up when the TAKE comes, so it must not appear again with the new beat.
        return Prompt(theme.caption("chosen", label=state.chests[chosen - 1].label), appears_at=-AT_REST)
    if state.phase == "reveal" and state.opened:
        return Prompt(theme.caption(_safe_pick_caption(state.opened_values)), "safe.plate", state.reveal)
    return usual_prompt(theme, state)


def _safe_pick_caption(opened_values: list[int]) -> str:
    if len(opened_values) == 1:
        return "first"
    return "tie" if opened_values[-1] == opened_values[-2] else "traded_up"


def _draw_prompt(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    draw_prompt(canvas, moment, slot, _prompt(canvas.theme, moment))


def _draw_multiplier(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    state = moment.state
    shown = ramp(moment.time, 0, canvas.theme.design.timings.prompt) if state.settled else 1.0
    size = min(slot.width, slot.height)
    medal = in_the_dark(canvas, max(slot.darkness, lights_out(moment)))
    medal = medal.at(scale=mix(1.7, 1, overshoot(shown)), opacity=ease_out(shown))
    medal.art("medal", size)
    words = canvas.theme.caption("multiplier", multiplier=state.multiplier)
    medal.text(words, "label", round(size * 0.46), round(size * 0.64))


def _draw_safe_count(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    state = moment.state
    if not state.opened or not state.awaits_contestant:
        return
    timings = canvas.theme.design.timings
    odds = state.odds()
    words = canvas.theme.caption("safe_count", safe=odds.top + odds.safe, left=len(state.board))
    shown = canvas.at(
        opacity=ramp(moment.time, state.settling_seconds(timings), timings.prompt) if state.settled else 1.0
    )
    if slot.stage.layout.kind == "overlay":
        shown.art("tag", slot.width, slot.height, "panel.face")
    draw_label(shown, moment, slot, words, "caption")


def _draw_held_chest(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chest that the contestant has, for an offer."""
    state = moment.state
    if state.opened:
        size = min(slot.width, slot.height)
        canvas.at(opacity=0.6).art("glow", size // 4 * 6, tint="light.beam")
        draw_chest(canvas, Chest(state.chests[state.opened[-1] - 1].label), size, 1)


def _draw_unknown_chest(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws a chest that stands for any of the shut ones, for an offer."""
    size = min(slot.width, slot.height)
    draw_chest(canvas, Chest("?"), size, 0)
    canvas.at(opacity=0.25 + 0.75 * breath(moment.clock)).art("leak", size // 4 * 6, size // 4 * 2)


def _draw_jump(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws a jump: the amount is shown as it was, shrinks back, and becomes the top prize."""
    state = moment.state
    timings = canvas.theme.design.timings
    shown = jump_shown(moment, timings)
    if not shown or state.jumped_from is None:
        return
    canvas = canvas.at(opacity=shown)
    since_jump = moment.time - timings.climb * JUMP_LANDS
    beside = canvas.theme.words_beside("jump")
    has_two_ribbons = len(beside) == 2
    width, height = round(slot.width * 0.4) * 2, round(slot.height * (0.21 if has_two_ribbons else 0.28)) * 2
    plate = canvas.at(0, -sum(beside) * (slot.height // 6))
    if since_jump < 0:
        plate = plate.at(scale=mix(0.72, 0.56, ease_in(ramp(since_jump, -0.5, 0.5))))
        plate.composite(_draw_jump_plate, "plain", state.jumped_from, width, height)
        return
    landed = ramp(since_jump, 0, 0.35)
    if slot.stage.layout.kind == "screen":
        plate.at(opacity=ease_out(landed)).art("rays", slot.width, slot.height * 2)
    plate.at(scale=mix(0.56, 1, overshoot(landed))).composite(
        _draw_jump_plate, "top", state.top_prize or 0, width, height
    )
    draw_sparks(plate, ramp(since_jump, 0, 1.0), slot.width * 0.6, slot.height * 0.5, count=18)
    for side, words in beside.items():
        heading = canvas.at(0, side * round(slot.height * (0.37 if has_two_ribbons else 0.3)), opacity=landed)
        heading.art("ribbon", width, round(slot.height * 0.13) * 2, "panel.face")
        heading.text(words, "prompt", round(slot.height * 0.17), width - 60)


def _draw_jump_plate(canvas: Canvas, kind: str, amount: int, width: int, height: int) -> None:
    canvas.art("tile-boardwalk" if kind == "top" else "tile-plain", width, height)
    canvas.amount(amount, "tile" if kind == "top" else "rung", round(height * 0.84), max(2, width - 90))


CHEST_SCENE = Scene(
    ChestState,
    {
        "chests": rows.draw_rows,
        "opening": rows.draw_chosen_chest,
        "ladder": draw_ladder,
        "multiplier": _draw_multiplier,
        "safe_count": _draw_safe_count,
        "held": _draw_held_chest,
        "unknown": _draw_unknown_chest,
        "jump": _draw_jump,
        "prompt": _draw_prompt,
        "outcomes": host.draw_outcomes,
    },
    _shot,
    {"chests": lambda state, chests: rows.chest_boxes(chests, len(state.chests))},
)
