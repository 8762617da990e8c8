"""Draws one chest, shut or open, and the opening of the one that was chosen."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_in, ease_out, overshoot, ramp, shake
from ui.graphics.scenes.chest.chests import PUT_BACK_DELAY_SECONDS, Chest, ChestState
from ui.graphics.scenes.shared.lighting import breath, draw_dimmed
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.state import Moment

_VALUE_STYLES = {"gold": "money", "fatal": "money_lost", "spent": "spent"}  # for each tone of an opened chest


def draw_chest(
    canvas: Canvas, chest: Chest, size: int, openness: float, tone: str = "gold", darkness: float = 0.0
) -> None:
    """Draws a chest with its hinge on the canvas's centre. `openness` runs from 0 to 1.

    `tone` is "gold" for a safe pick, "fatal" for a losing one, or "spent" for an earlier one.
    """
    if openness == 0:  # the value and the tone are left out, so that a shut chest cannot give them away
        draw_dimmed(canvas, darkness, _draw_parts, chest.label, None, size, 0, "")
    elif openness == 1:
        draw_dimmed(canvas, darkness, _draw_parts, chest.label, chest.value, size, 1, tone)
    else:  # it differs in every frame, so a composite would never be reused
        _draw_parts(canvas, chest.label, chest.value, size, openness, tone)


def _draw_parts(canvas: Canvas, label: str, value: int | None, size: int, openness: float, tone: str) -> None:
    # The shut lid flattens towards the hinge, and then the open lid grows up from it.
    shut_lid_gone = ramp(openness, 0, 0.3)
    open_lid_height = overshoot(ramp(openness, 0.3, 0.7))
    canvas.at(scale_y=open_lid_height).composite(_draw_open_lid, size, tone == "gold")
    canvas.art("chest-body", size)
    canvas.at(scale_y=1 - ease_in(shut_lid_gone)).art("chest-lid", size)

    badge = canvas.at(0, round(size * 0.02), opacity=1 - shut_lid_gone)
    if len(label) < 3:
        badge.art("medal", round(size * 0.22) * 2)
        badge.text(label, "label", max(36, round(size * 0.26)), round(size * 0.3))
    else:
        badge.art("tag", round(size * 0.42) * 2, round(size * 0.15) * 2, "tile.ribbon")
        badge.text(label, "label", max(36, round(size * 0.2)), round(size * 0.76))

    if openness and value is not None:
        plate = canvas.at(0, round(size * 0.195), opacity=ramp(openness, 0, 0.2))
        width = round(size * 0.48) * 2
        plate.art("tag", width, max(54, round(size * 0.14) * 2), "fatal.plate" if tone == "fatal" else "panel.face")
        plate.amount(value, _VALUE_STYLES[tone], max(48, round(size * 0.24)), max(2, width - 10))


def _draw_open_lid(canvas: Canvas, size: int, with_gold: bool) -> None:
    canvas.art("chest-lid-open", size)
    if with_gold:
        canvas.art("chest-gold", size)


def draw_opening(canvas: Canvas, moment: Moment[ChestState], size: int, keeps_low: bool = False) -> None:
    """Draws the chosen chest being opened.

    It rattles harder and harder as light leaks from its lid, which flies up at the reveal. The same light leaks from
    every chest, whatever it holds. With `keeps_low`, no light rises above the chest.
    """
    state = moment.state
    since_reveal = moment.since_reveal
    tone = "fatal" if state.event == "lose" and since_reveal >= 0 else "gold"
    tension = ramp(moment.time / state.reveal, 0.25, 0.75) if state.reveal else 1.0
    light_width = size // 8 * 14
    light_height = size if keeps_low else light_width
    opened = ease_out(ramp(since_reveal, 0, 0.25))
    if tone == "gold":
        faded = ramp(since_reveal, PUT_BACK_DELAY_SECONDS - 0.3, 0.3)
        canvas.at(opacity=(0.3 * tension**2 + 0.7 * opened) * (1 - faded)).light("rays", light_width, light_height)
    else:
        brightness = opened * (0.45 + 0.15 * breath(moment.clock))
        canvas.at(opacity=brightness).light("glow", light_width, light_height, "fatal.line")
    rattle_x = round(shake(1 - tension, 7) * size * 0.02) if since_reveal < 0 else 0  # played backwards, a shake grows
    chest = canvas.at(rattle_x)
    darkness = 0.25 * ramp(since_reveal, 0.4, 0.6) if tone == "fatal" else 0.0
    draw_chest(chest, state.chests[state.opened[-1] - 1], size, ramp(since_reveal, 0, 0.4), tone, darkness)
    if since_reveal < 0:
        chest.at(opacity=tension).art("leak", size // 4 * 6, size // 4 * 2)
    if tone == "gold" and not state.demo:
        draw_sparks(canvas, ramp(since_reveal, 0.05, 0.9), size * 0.95, light_height * 0.38)
