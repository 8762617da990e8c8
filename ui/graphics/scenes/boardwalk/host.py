"""Advance to Boardwalk on the host's monitor: which way the token is going, and what each roll would pay or do."""

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.host import draw_outcome_label
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_BOTH_ENDS_ASPECT = 7  # A box that is this many times as wide as it is tall has the bank in its middle.
_DIE_SHARE = 0.42  # of the height of the outcomes
_GAP = 10
_NOT_ROLLED_OPACITY = 0.25


def draw_direction(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws which way the token is going, as an arrow and a word. A long box has one at each end."""
    state = moment.state
    is_held_back = moment.since_reveal < 0
    if state.phase == "over" and not is_held_back:
        return
    going_back = heading(state.origin if is_held_back else state.position, state.boardwalk) < 0
    if slot.width < slot.height * _BOTH_ENDS_ASPECT:
        _draw_signpost(canvas, going_back, slot.width, slot.height)
        return
    width = slot.width // 10 * 2
    for side in (-1, 1):
        _draw_signpost(canvas.at(side * (slot.width - width) // 2), going_back, width, slot.height // 6 * 2)


def _draw_signpost(canvas: Canvas, going_back: bool, width: int, height: int) -> None:
    """Draws the word, with the arrow on the side to which it points."""
    words = canvas.theme.caption("host_back" if going_back else "host_on")
    side = -1 if going_back else 1
    size = round(height * 0.7)
    room = max(2, width - 2 * size)
    arrow_x = (canvas.width_of(words, "caption", size, room) + size // 3) // 2
    canvas.art("tag", width, height, "panel.face")
    canvas.at(-side * size // 2).text(words, "caption", size, room)
    canvas.at(side * arrow_x).art("arrow", size // 2 * 2, rotation=180 if going_back else 0)


def draw_outcomes(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws each face of the die, over what it would do and pay.

    All six stay as they were through a roll. At the reveal, those that were not rolled are dimmed.
    """
    state = moment.state
    if not (state.awaits_contestant or state.moved):
        return
    spacing = slot.width // 12 * 2
    die_size = round(slot.height * _DIE_SHARE / 2) * 2
    plate_height = max(2, slot.height - die_size - _GAP)
    is_revealed = state.moved and moment.since_reveal >= 0
    for face, section in enumerate(state.ahead_of(state.origin), 1):
        opacity = _NOT_ROLLED_OPACITY if is_revealed and face != state.roll else 1
        cell = canvas.at(round((face - 3.5) * spacing), opacity=opacity)
        kind = state.kind_of(section)
        words = " ".join(canvas.theme.words_beside(f"host_{kind}").values())  # There is nothing to count.
        amount = 0 if kind == "fatal" else state.tiles[section].amount
        cell.at(0, (die_size - slot.height) // 2).art(f"die-{face}", die_size)
        plate = cell.at(0, (slot.height - plate_height) // 2)
        plate.composite(draw_outcome_label, kind, words, max(2, spacing - _GAP), plate_height, amount)
