"""Finds what sits on a panel, so that the two can be moved together."""

from collections.abc import Collection, Mapping

from ui.graphics.theme.layouts import Element
from ui.preview.editing.geometry import shared_area

_SHARE_ON_A_PANEL = 2 / 3  # A tag may hang over the panel's edge.


def sitting_on(name: str, elements: Mapping[str, Element], frames: Collection[str]) -> list[str]:
    """Lists the elements that sit on this one, whether or not they are in sight now. `elements` run from back to front.

    Any picture can be a panel, except an ornament: one that is not a frame, and sits on one that is.
    """
    picture = elements[name].picture
    if not picture:
        return []
    is_ornament = picture not in frames and any(
        name in _in_front_and_within(other, elements) for other in elements if elements[other].picture in frames
    )
    return [] if is_ornament else _in_front_and_within(name, elements)


def _in_front_and_within(name: str, elements: Mapping[str, Element]) -> list[str]:
    panel = elements[name]
    names = list(elements)
    return [other for other in names[names.index(name) + 1 :] if _is_within(elements[other], panel)]


def _is_within(element: Element, panel: Element) -> bool:
    are_ever_together = {element.during, panel.during} != {"play", "offer"}
    _, _, width, height = element.box
    return are_ever_together and shared_area(element.box, panel.box) >= _SHARE_ON_A_PANEL * width * height
