"""Finds an `enter` or a `leave` that will not play as it is written, or that keeps the viewer waiting."""

from collections.abc import Iterator

from ui.graphics.theme.layouts import Element, Layout
from ui.graphics.theme.model import Theme, Timings
from ui.graphics.theme.motions import GAMES_OWN_MOVES, LONGEST_LEAVE_SECONDS, Motion, Way

_LONGEST_WAIT_SECONDS = 1.0
_FAINTEST = 0.1  # the least opacity or scale at which words can be made out
_AWAITED = {"amount": "the amount that is won", "marks": "the Demonstration tag"}  # by the element's name


def motion_warnings(theme: Theme) -> Iterator[str]:
    for layout in theme.layouts.values():
        if layout.kind == "host" or not layout.has_own_motion:
            continue
        told = set()  # A line of the `game` table is in several scenes.
        for scene, elements in layout.scenes.items():
            for name, element in elements.items():
                for way, problem in _problems(layout, scene, name, element, theme.design.timings):
                    if (name, way, problem) not in told and not element.hidden:
                        told.add((name, way, problem))
                        yield f"layouts.{layout.name}.{scene}.{name}.{way}: {problem}"


def _problems(layout: Layout, scene: str, name: str, element: Element, timings: Timings) -> Iterator[tuple[Way, str]]:
    enter, leave = element.enter, element.leave
    if name in GAMES_OWN_MOVES and not element.is_own:
        if enter or leave:
            yield "enter" if enter else "leave", "it is not seen, since the game times this move itself. Take it out."
        return
    if enter and scene == "title" and enter.delay >= timings.title_card:
        yield (
            "enter",
            f"the title card leaves after {timings.title_card:g} s, before this begins. "
            "Shorten the delay, or lengthen timings.title_card.",
        )
    elif enter and name in _AWAITED and not element.is_own and _keeps_it_unseen(enter, element, layout):
        yield "enter", f"{_AWAITED[name]} cannot be seen for {enter.delay:g} s. Shorten the delay."
    if leave and leave.end > max(LONGEST_LEAVE_SECONDS, timings.out):
        yield (
            "leave",
            f"it takes {leave.end:g} s with its delay, and is sped up to end within {LONGEST_LEAVE_SECONDS:g} s. "
            "Shorten it.",
        )


def _keeps_it_unseen(enter: Motion, element: Element, layout: Layout) -> bool:
    left, top, width, height = element.box
    is_on_canvas = -width < left + enter.move[0] < layout.width and -height < top + enter.move[1] < layout.height
    is_seen = is_on_canvas and min(enter.opacity, enter.scale) >= _FAINTEST
    return enter.delay > _LONGEST_WAIT_SECONDS and not is_seen
