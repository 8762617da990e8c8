"""The light in the room: how dark it is, the searchlights behind the game, and the ways in which pieces are lit.

Whatever moves while a game waits is a function of `Moment.clock`. `compose` holds that clock at 0 for a theme or an
output that has no idle motion, and all of it then stands still.
"""

import math
from collections.abc import Callable, Hashable

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, ease, ease_out, ramp
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme, Timings

OFFER_FADE_SECONDS = 0.6
DIMMING = "dark.dimming"  # for a move and a loss
FADED = "dark.faded"  # for what is out of play while the lights are up. In a light look it pales, and does not darken.

_GONE_AT_DARKNESS = 0.8
_BREATH_SECONDS = 2.4
_SEARCHLIGHT_SECONDS = 19.0  # for one swing there and back
_SEARCHLIGHT_DEGREES = 17
_SEARCHLIGHT_STEPS_PER_SECOND = 30
_HORIZON = 0.88  # as a share of the picture's height
_GLINT_EVERY_SECONDS = 4.0
_GLINT_SECONDS = 1.1


def has_idle_motion(theme: Theme, stage: Stage) -> bool:
    return theme.design.idle_motion and not stage.framing.rests and stage.layout.kind != "host"


def fills_the_picture(stage: Stage) -> bool:
    """Says whether light and shade may cover everything. Over a camera they may not."""
    return stage.layout.kind == "screen" and not stage.framing.transparent


def offer_shown(moment: Moment[BoardState], timings: Timings) -> float:
    """Gives how far the picture of an offer has replaced that of play, from 0 to 1.

    It comes after the settling, and goes with the answer.
    """
    state = moment.state
    if state.phase == "offer":
        return ramp(moment.time, state.settling_seconds(timings), OFFER_FADE_SECONDS) if state.settled else 1.0
    if state.beat in ("continue", "stop") and not state.moved:
        return 1 - ramp(moment.time, 0, OFFER_FADE_SECONDS)
    return 0.0


def lights_out(moment: Moment[BoardState]) -> float:
    """Gives how far the lights have gone out after a loss. A demonstration loses nothing, so they stay on."""
    return ease_out(ramp(moment.since_reveal, 0, 0.5)) if moment.state.beat == "lose" else 0.0


def left_in_the_dark(darkness: float) -> float:
    """Gives the opacity of what leaves the picture as the lights go down. It has gone before they are quite out."""
    return 1 - ramp(darkness, 0, _GONE_AT_DARKNESS)


def breath(clock: float, lag: float = 0.0) -> float:
    """Gives a level that falls slowly from 1 to 0 and rises again. `lag` is a share of one breath."""
    return 0.5 + 0.5 * math.cos((clock / _BREATH_SECONDS - lag) * math.tau)


def draw_dimmed(
    canvas: Canvas, darkness: float, draw: Callable[..., None], *arguments: Hashable, colour: str = DIMMING
) -> None:
    """Draws a composite with less light on it. It stays solid, so nothing shows through."""
    canvas.composite(draw, *arguments)
    if darkness:
        canvas.at(opacity=darkness).composite_silhouette(colour, draw, *arguments)


def draw_glint(canvas: Canvas, clock: float, width: int, height: int) -> None:
    """Draws a band of light that crosses a box every few seconds."""
    crossed = ramp(clock % _GLINT_EVERY_SECONDS, 0, _GLINT_SECONDS)
    if 0 < crossed < 1:
        band_width = min(height, width // 2) // 2 * 2
        x = round((ease(crossed) - 0.5) * (width - band_width))
        canvas.at(x, opacity=arc(crossed)).art("glint", band_width, height)


def draw_searchlights(canvas: Canvas, clock: float, stage: Stage, tint: str, speed: float = 1) -> None:
    """Draws two beams that swing slowly from the horizon. `canvas` is at the layout's top left corner.

    All that lies over a beam is repainted when it moves, so they move in turn, in steps that are too small to see.
    """
    layout = stage.layout
    length = min(layout.height, 1400) * 9 // 20 * 2
    for side in (-1, 1):
        step = math.floor(clock * _SEARCHLIGHT_STEPS_PER_SECOND + side / 4)
        swing = math.sin((step / _SEARCHLIGHT_STEPS_PER_SECOND * speed / _SEARCHLIGHT_SECONDS + 0.14 * side) * math.tau)
        degrees = -side * 12 + swing * _SEARCHLIGHT_DEGREES
        angle = math.radians(degrees)
        x = layout.width * (0.5 + 0.27 * side) + math.sin(angle) * length / 2
        y = layout.height * _HORIZON - math.cos(angle) * length / 2
        # A soft beam looks the same slanted as turned, and takes a third of the time to paint.
        beam = Art("searchlight", length // 10 * 2, length, tint)
        canvas.at(x, y).slanted(beam, (1, 0), (-math.sin(angle), math.cos(angle)))
