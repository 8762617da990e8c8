"""Advance to Boardwalk as a lower third: the bank, and the six sections that the next roll could reach."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, mix, ramp
from ui.graphics.scenes.boardwalk import street
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared import strip_frame
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.state import Moment

_GAP = 8
_SLOT_SPACING = (strip_frame.RIGHT - strip_frame.GAME_LEFT + _GAP) / 6
_SLOT_LEFTS = [strip_frame.GAME_LEFT + index * _SLOT_SPACING for index in range(6)]
_SLOTS = [Box.between(left, strip_frame.TOP, left + _SLOT_SPACING - _GAP, strip_frame.BOTTOM) for left in _SLOT_LEFTS]
_TOKEN_XS = [strip_frame.GAME_LEFT - 10, *(slot.x for slot in _SLOTS)]  # after 0 to 6 hops
_FLIP_DELAY_SECONDS = 0.6  # after the landing


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state = moment.state
    strip_frame.draw_frame(canvas, moment, street.street_prompt(canvas, state))
    # Once the token has landed, each tile flips over to show one of the six sections that are now ahead.
    tiles_flip = state.moved and state.phase != "over"
    shutters = state.shutters(street.removal_progress(canvas, moment))
    slots = zip(_SLOTS, state.ahead_of(state.origin), state.ahead_of(state.position), strict=True)
    for face, (box, old_section, new_section) in enumerate(slots, 1):
        flip = ease(ramp(moment.since_reveal, _FLIP_DELAY_SECONDS + face * 0.04, 0.35)) if tiles_flip else 0.0
        flipped = flip > 0.5
        tile = build_in(canvas, moment.visibility, box, order=face / 6, rise=60).at(scale_y=abs(1 - 2 * flip))
        if state.event == "lose" and old_section != state.position:
            tile = tile.at(opacity=1 - 0.55 * ease(ramp(moment.since_reveal, 0.2, 0.4)))
        section = new_section if flipped else old_section
        tile.cached(street.draw_section, state.tiles[section], box, shutters.get(section, 0))
        if not state.ended_by_ruling:
            token_lands_here = state.moved and face == state.roll and not flipped
            hint_shown = 1 - ramp(street.hops_made(moment), face - 0.5, 0.4) if token_lands_here else 1
            street.draw_die_hint(tile, box, face, hint_shown)
    if state.moved and state.roll:
        faded = ramp(moment.since_reveal, _FLIP_DELAY_SECONDS - 0.15, 0.2) if tiles_flip else 0.0
        _draw_roll(canvas.at(opacity=(1 - faded) * ramp(moment.visibility, 0.8, 0.2)), moment, state.roll)


def _draw_roll(canvas: Canvas, moment: Moment[StreetState], roll: int) -> None:
    """The token hops along the tiles, and the die is thrown above the bank."""
    box = _SLOTS[roll - 1]
    street.draw_landing(canvas.at(box.x, box.y), moment, box)
    whole_hops, hop_progress = divmod(street.hops_made(moment), 1)
    from_x = _TOKEN_XS[min(6, int(whole_hops))]
    to_x = _TOKEN_XS[min(6, int(whole_hops) + 1)]
    token = canvas.at(mix(from_x, to_x, ease(hop_progress)), strip_frame.BOTTOM + 8, opacity=ramp(moment.time, 0, 0.2))
    street.draw_token(token, moment, 86, hop_progress)
    die = canvas.at(strip_frame.BANK.x, 680, opacity=1 - ramp(moment.since_reveal, 0.3, 0.3))
    street.draw_thrown_die(die, moment, 150)
