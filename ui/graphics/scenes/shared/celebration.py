"""What moves round a win: turning rays, a shock ring, glints, fireworks and confetti.

The card builds in stages, which are timed from the reveal, as the win's sound is. What goes on afterwards follows
`Moment.clock`. With no idle motion it follows the reveal too, and dies away with the finale.
"""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, ease_out, fixed_random, ramp
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.shared.lighting import has_idle_motion
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

# Seconds after the reveal.
SLAM_AT = 0.45
_GLINTS_AT = 1.3
_CANNONS_AT = 1.8
_SALVO_AT = (2.3, 2.7, 3.1)
_HOLD_AT = 3.6

_COMING_SECONDS = 0.2
_DYING_SECONDS = 0.4
_RING_SECONDS = 0.55
_RING_STREAKS = 28
_RAYS = 3  # above the sign, and as many below
_RAY_STEPS_PER_SECOND = 30
_RAY_SECONDS = 7.0  # to cross from one side to the other
_RAY_DEGREES = 58  # to each side of upright
_GLINT_SECONDS = 0.9
_FIREWORK_SECONDS = 1.2
_FIREWORK_COLOURS = ("light.beam", "light.sparkle", "light.core")
_LARGEST_FIREWORK = 560
_CONFETTI_SPEED = 300  # pixels a second, for a piece in the middle distance
_CONFETTI_FADE = 60  # pixels, at the top and the bottom of its box
_CANNON_SECONDS = 1.8


def _fading_in(canvas: Canvas, moment: Moment[BoardState], slot: Slot, begins: float) -> tuple[Canvas, float]:
    """Gives the canvas and the clock for something that fades in when it `begins`, and then goes on."""
    come = ramp(moment.since_reveal, begins, _COMING_SECONDS)
    if has_idle_motion(canvas.theme, slot.stage):
        return canvas.at(opacity=come), moment.clock
    return _until_the_finale(canvas, moment).at(opacity=come), moment.since_reveal


def _until_the_finale(canvas: Canvas, moment: Moment[BoardState]) -> Canvas:
    finale = canvas.theme.design.timings.finale
    return canvas.at(opacity=1 - ramp(moment.since_reveal, finale - _DYING_SECONDS, _DYING_SECONDS))


def draw_rays(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws rays that turn about the middle of the box, above and below the sign that hides their roots."""
    canvas, clock = _fading_in(canvas, moment, slot, SLAM_AT + _RING_SECONDS / 2)
    if not canvas.visible:
        return
    sign = slot.neighbour("marquee")
    root = min(sign.height // 2 - 40, slot.height // 4) if sign else 0
    length = max(6, (slot.height // 2 - root) // 6 * 6)
    ray = Art("shaft", length // 3, length)
    for way in (1, -1):  # The two halves move in turn, which saves repainting both in every frame.
        stepped = math.floor(clock * _RAY_STEPS_PER_SECOND + way / 4) / _RAY_STEPS_PER_SECOND
        middle = way * (root + length / 2)
        for index in range(_RAYS):
            crossed = (stepped / _RAY_SECONDS + index / _RAYS) % 1
            slope = math.tan(math.radians((2 * crossed - 1) * _RAY_DEGREES))
            # A soft ray looks the same slanted as turned, and is far quicker to paint.
            canvas.at(slope * middle, -middle, opacity=arc(crossed)).slanted(ray, (1, 0), (-way * slope, way))


def draw_shock(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the ring that flies out to the edge of the box as the amount lands."""
    flown = ramp(moment.since_reveal, SLAM_AT, _RING_SECONDS)
    if not 0 < flown < 1:
        return
    canvas = _until_the_finale(canvas, moment)
    reach = 0.4 + 0.6 * flown * (2 - flown)
    radius_x, radius_y = reach * slot.width / 2, reach * slot.height / 2
    for index in range(_RING_STREAKS):
        angle = math.tau * index / _RING_STREAKS
        along_x, along_y = -radius_x * math.sin(angle), radius_y * math.cos(angle)
        stretch = math.hypot(along_x, along_y) * math.tau / _RING_STREAKS / 130
        streak = canvas.at(radius_x * math.cos(angle), radius_y * math.sin(angle), opacity=1 - flown**2)
        streak.at(scale_x=stretch).art("streak", 250, 40, rotation=math.degrees(math.atan2(along_y, along_x)))


def draw_glints(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws a star of light that runs along the tops of the figures, and one that runs back along their feet."""
    canvas, clock = _fading_in(canvas, moment, slot, _GLINTS_AT)
    if not canvas.visible:
        return
    for way, lag in ((1, 0.0), (-1, 0.5)):
        turn, progress = divmod(clock / _GLINT_SECONDS + lag, 1)
        along = (turn % 5 - 2 + 0.5 * fixed_random(int(turn) % 20, 1) - 0.25) / 6
        if size := round(arc(progress) * slot.height / 32) * 12:  # in steps, so that a few sprites serve
            canvas.at(round(way * along * slot.width), round(-way * slot.height * 0.32)).art("spark", size)


def draw_fireworks(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws a salvo of three, and afterwards one after another, to the left and the right of the box in turn."""
    for shell, fired_at in enumerate(_SALVO_AT):
        burst = ramp(moment.since_reveal, fired_at, _FIREWORK_SECONDS)
        _draw_firework(_until_the_finale(canvas, moment), shell, burst, slot)
    canvas, clock = _fading_in(canvas, moment, slot, _HOLD_AT)
    turn, burst = divmod(clock / _FIREWORK_SECONDS, 1)
    _draw_firework(canvas, int(turn) % 12, burst, slot)


def _draw_firework(canvas: Canvas, shell: int, burst: float, slot: Slot) -> None:
    if 0 < burst < 1:
        size = min(_LARGEST_FIREWORK, slot.height, slot.width) // 2 * 2
        x = (shell % 2 * 2 - 1) * (slot.width - size) / 2 * (1 - 0.1 * fixed_random(shell, 1))
        y = (fixed_random(shell, 2) - 0.5) * (slot.height - size) + size * 0.1 * burst**2
        shell_canvas = canvas.at(x, y, 0.15 + 0.85 * ease_out(burst), 1 - burst**4)
        shell_canvas.art("firework", size, tint=_FIREWORK_COLOURS[shell % len(_FIREWORK_COLOURS)])


def draw_confetti(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws confetti that two cannons fire from the box's lower corners, and then more that falls through it."""
    count = canvas.theme.design.finale.confetti
    flown = ramp(moment.since_reveal, _CANNONS_AT, _CANNON_SECONDS)
    if 0 < flown < 1:
        _draw_cannons(_until_the_finale(canvas, moment), flown, count, slot)
    canvas, clock = _fading_in(canvas, moment, slot, _CANNONS_AT + _CANNON_SECONDS - _COMING_SECONDS)
    if not canvas.visible:
        return
    for index in range(count):
        nearness = _nearness(index)
        fallen = (clock * _CONFETTI_SPEED * nearness / slot.height + fixed_random(index, 4)) % 1
        opacity = min(1.0, min(fallen, 1 - fallen) * slot.height / _CONFETTI_FADE)
        x = (fixed_random(index, 8) - 0.5) * slot.width
        _draw_piece(canvas.at(x, (fallen - 0.5) * slot.height, nearness, opacity), index, clock)


def _draw_cannons(canvas: Canvas, flown: float, count: int, slot: Slot) -> None:
    thrown = 1 - (1 - flown) ** 5  # The air soon stops paper.
    opacity = 1 - ramp(flown, 0.88, 0.12)
    for index in range(count):
        x = (index % 2 * 2 - 1) * slot.width * (0.5 - thrown * (0.03 + 0.36 * fixed_random(index, 11)))
        y = slot.height * (0.45 - thrown * (0.35 + 0.6 * fixed_random(index, 12)) + 0.22 * flown**2)
        _draw_piece(canvas.at(x, y, _nearness(index) + 0.45, opacity), index, flown * _CANNON_SECONDS * 1.6)


def _nearness(index: int) -> float:
    """Gives a piece's scale. A few are close to the camera, and so are larger and fall faster."""
    return 0.6 + 1.3 * fixed_random(index, 9) ** 3


def _draw_piece(canvas: Canvas, index: int, clock: float) -> None:
    colours = canvas.theme.design.finale.confetti_colours
    spin = (clock * (0.5 + 0.7 * fixed_random(index, 6)) + fixed_random(index, 7)) * math.tau
    piece = canvas.at(30 * math.sin(spin / 2), scale_y=math.cos(spin))
    piece.art("confetti", 34, 22, colours[index % len(colours)], rotation=spin * 20 % 360)
