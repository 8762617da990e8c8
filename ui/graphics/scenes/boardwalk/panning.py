"""Which slice of the street a lower third shows: seven sections, as seen by a camera that pans along the seafront.

The street always runs from left to right. The token is at the left of the slice on its way out, and at the right on its
way back. The camera stands still through a roll, and follows once the token has landed. For a removal it goes as far as
it must to show that section, and then comes back.

Places along the street are in section widths, from the left edge of the start.
"""

import functools
from typing import NamedTuple

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box
from ui.graphics.engine.motion import ease, mix, ramp
from ui.graphics.scenes.boardwalk.cells import GAP
from ui.graphics.scenes.boardwalk.signs import sign_height
from ui.graphics.scenes.boardwalk.street import StreetState, removal_progress
from ui.graphics.scenes.shared.lighting import OFFER_FADE_SECONDS
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.model import Timings

SECTIONS_SHOWN = len(DIE_FACES) + 1
_BOARDWALK_WIDTH = 1.4  # as many times as wide as another section
_TALLEST_SECTION = 1.25  # as many times as tall as it is wide.
_STAGGERED_HEIGHT = 168  # of a section on one of two levels. Any taller, and its figures would grow to fill its sign.

_FOLLOW_DELAY_SECONDS = 0.55  # after the landing
_FOLLOW_SECONDS = 0.65
_VISIT_SHARE = 0.24  # of a removal, for the camera to get there


class Cell(NamedTuple):
    """A section in the picture. At either end it folds away, so that nothing leaves the street's box."""

    box: Box
    unfolded: float  # the share of its width that it has


def first_shown(moment: Moment[StreetState], timings: Timings) -> float:
    """Gives the section at the left of the slice. While the camera pans, it is a fraction."""
    state = moment.state
    home = _first_for(state, state.position)
    if state.moved:
        followed = 0.0 if state.phase == "over" else ramp(moment.since_reveal, _FOLLOW_DELAY_SECONDS, _FOLLOW_SECONDS)
        return mix(_first_for(state, state.origin), home, ease(followed))
    come_back = ramp(moment.time, timings.remove, OFFER_FADE_SECONDS)
    away = ease(ramp(removal_progress(moment, timings), 0, _VISIT_SHARE)) - ease(come_back)
    return mix(home, _first_for_removal(state), away) if state.settled else home


def _first_for(state: StreetState, position: int) -> int:
    return min(position, *state.ahead_of(position))


def _first_for_removal(state: StreetState) -> int:
    """Gives the nearest slice that shows the last removal. If the camera must pan, it shows the section beyond too."""
    home = _first_for(state, state.position)
    removed = state.removed[-1] if state.removed else home
    if removed < home:
        return max(0, removed - 1)
    return home if removed < home + SECTIONS_SHOWN else removed + 2 - SECTIONS_SHOWN


class Needs(NamedTuple):
    """What the street's figures and names need of its cells."""

    section_width: int = 0
    boardwalk_width: int = 0
    headroom: int = 0  # over a section's usual height


NO_NEEDS = Needs()


@functools.lru_cache(maxsize=16)  # The camera mostly stands still, and then the cells need not be worked out again.
def cells_shown(
    first: float, boardwalk: int, width: int, height: int, is_level: bool = False, needs: Needs = NO_NEEDS
) -> dict[int, Cell]:
    """Gives the cell of each section in a slice, measured from the centre of the street's box.

    A section is always of one size, so that one sprite serves. In a slice without Boardwalk the gaps are wider.
    Boardwalk has the box's whole height, unless the street `is_level`. Where the figures need more than a row can
    give, every other section stands higher by a sign's height, so that the signs can overlap.
    """
    plan = _plan(width, height, NO_NEEDS if is_level else needs)

    def place_of(section: float) -> float:
        return section + (plan.boardwalk_places - 1) * ramp(section, boardwalk, 1)

    left, right = place_of(first), place_of(first + SECTIONS_SHOWN)
    spacing = (width + GAP - plan.overlap) / (right - left)
    cells = {}
    for section in range(int(first), int(first) + SECTIONS_SHOWN + bool(first % 1)):
        start, end = place_of(section), place_of(section + 1)
        seen_from, seen_to = max(left, start), min(right, end)
        x = round((seen_from + seen_to - left - right) / 2 * spacing)
        cell_width = plan.boardwalk_width if section == boardwalk else plan.section_width
        cell_height = height if section == boardwalk and not is_level else plan.section_height
        lift = plan.lift if (section - boardwalk) % 2 else 0
        box = Box(x, (height - cell_height) // 2 - lift, cell_width, cell_height)
        cells[section] = Cell(box, (seen_to - seen_from) / (end - start))
    return cells


class _Plan(NamedTuple):
    section_width: int
    section_height: int
    boardwalk_width: int
    boardwalk_places: float = _BOARDWALK_WIDTH
    overlap: float = 0.0  # of one section's sign and the next one's, with their gap
    lift: int = 0


def _plan(width: int, height: int, needs: Needs) -> _Plan:
    """Sizes the cells for one row, or for two levels if the figures need them and the box has room."""
    spacing = (width + GAP) / (SECTIONS_SHOWN - 1 + _BOARDWALK_WIDTH)
    section, prize = (max(2, int(places * spacing - GAP) // 2 * 2) for places in (1, _BOARDWALK_WIDTH))
    low = max(2, min(height, round((spacing - GAP) * _TALLEST_SECTION / 2) * 2))
    row = _Plan(section, min(height, low + needs.headroom), prize)
    if needs.section_width <= section:
        return row
    section, prize = min(needs.section_width, width // 12 * 2), min(max(prize, needs.boardwalk_width), width // 10 * 2)
    low = min(low, _STAGGERED_HEIGHT)
    lift = sign_height(section, low)
    # Neither the box's ends nor Boardwalk can be overlapped, so two sections count in full.
    spacing = (width - prize - 2 * (section + GAP)) / (SECTIONS_SHOWN - 3)
    overlap = section + GAP - spacing
    if low + lift > height or overlap <= 0:
        return row
    return _Plan(section, low, prize, (prize + GAP + overlap) / spacing, overlap, lift)
