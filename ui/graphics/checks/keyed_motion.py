"""Finds an entrance or an exit that takes an element of a lower third above the middle of the frame."""

import math
from collections.abc import Iterator

from ui.graphics.checks.faults import Fault
from ui.graphics.engine.motion import EASES
from ui.graphics.scenes.cues import IN_PLACE, towards
from ui.graphics.theme.layouts import EVERY_GAME, Element, Layout
from ui.graphics.theme.model import Theme
from ui.graphics.theme.motions import WAYS, Motion, Way

_STEPS = 60  # along a motion
_FAINTEST = 0.02  # the least opacity or scale that is seen


def motions_over_the_camera(theme: Theme, layout: Layout) -> Iterator[Fault]:
    """Yields a fault for each motion that takes an element's box above the middle of an overlay.

    An element that stands above the middle was put there on purpose, and is let be.
    """
    if layout.kind != "overlay":
        return
    middle = layout.height / 2 - theme.design.offsets.get(layout.name, (0, 0))[1]
    told = set()
    for scene, elements in layout.scenes.items():
        for name, element in elements.items():
            for way in WAYS:
                motion = getattr(element, way)
                if not motion or element.hidden or element.box[1] < middle or (name, way, motion) in told:
                    continue
                if (above := middle - _highest_edge(element, way, motion)) >= 1:
                    told.add((name, way, motion))
                    problem = (
                        f"As it {way}s, the {name} element reaches {above:.0f} px above the middle of the frame, "
                        "over the faces. Give it less move, scale or turn, or bring it from below or from the side."
                    )
                    key = f"layouts.{layout.name}.{scene}.{name}.{way}"
                    shown_in = "" if scene == EVERY_GAME else scene
                    yield Fault("motion", key, problem, layout.name, layout=layout.name, scene=shown_in, element=name)


def _highest_edge(element: Element, way: Way, motion: Motion) -> float:
    _, top, width, height = element.box
    highest = float(top)
    for step in range(_STEPS + 1):
        eased = EASES[motion.ease](step / _STEPS)
        pose = towards(IN_PLACE, motion, 1 - eased if way == "enter" else eased)
        if min(pose.opacity, pose.scale) >= _FAINTEST:
            angle = math.radians(pose.turn)
            reach = pose.scale * (abs(width * math.sin(angle)) + abs(height * math.cos(angle))) / 2
            highest = min(highest, top + height / 2 + pose.y - reach)
    return highest
