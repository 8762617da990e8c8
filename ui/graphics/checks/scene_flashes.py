"""Counts the flashes in a moment of the gallery.

Painting every frame is slow, and most moments come nowhere near flashing. So the glances are measured first, by a far
more nervous rule. If that finds anything, every frame is measured by the real one.

A burst that is over in a few frames could hide between glances. Only a win's pulsing light, a very short timing or a
theme's own `enter` or `leave` can make one. So every frame of a win is always measured, and so is every frame of a
theme that has such a timing, and of a layout that has such a motion.
"""

from collections.abc import Iterable

from ui.graphics.checks.faults import Fault
from ui.graphics.checks.flashes import MAX_FLASHING_SHARE, SMALLEST_SWING, FlashMeter
from ui.graphics.checks.playthrough import FPS, Frame, Playthrough
from ui.graphics.renderer import Renderer

SUSPECT_SWING = SMALLEST_SWING / 3
SUSPECT_SWINGS = 3  # in a second, where a fault has seven
SUSPECT_SHARE = MAX_FLASHING_SHARE / 2

_BRIEF_SECONDS = 0.25


def scene_flashes(renderer: Renderer, playthrough: Playthrough) -> Fault | None:
    has_brief_timing = min(renderer.timings.model_dump().values()) < _BRIEF_SECONDS
    has_own_motion = renderer.layout.has_own_motion
    if not (has_brief_timing or has_own_motion or playthrough.glances[-1].moment.state.beat == "win"):
        nervous = _measured(renderer, playthrough.glances, FlashMeter(SUSPECT_SWING, SUSPECT_SWINGS))
        if nervous.worst <= SUSPECT_SHARE:
            return None
    meter = _measured(renderer, playthrough.every_frame(), FlashMeter())
    if meter.worst <= MAX_FLASHING_SHARE:
        return None
    problem = f"{meter.worst:.0%} of the picture flashes over three times a second, at {meter.worst_at:.1f} s."
    key = f"layouts.{renderer.layout.name}, finale, timings" if has_own_motion else "finale, timings"
    fault = Fault("flashes", key, f"{problem} Slow it down, or dim the art.")
    return playthrough.frame(round(meter.worst_at * FPS)).locate(fault)


def _measured(renderer: Renderer, frames: Iterable[Frame], meter: FlashMeter) -> FlashMeter:
    for index, frame in enumerate(frames):
        if renderer.paint_draws(frame.draws) or index == 0:
            meter.add(renderer.image, frame.time)
    return meter
