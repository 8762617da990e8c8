"""Advance to Boardwalk as a lower third: the bank and the next six sections."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, mix, ramp
from ui.graphics.scenes.boardwalk import street
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared import strip_frame
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.state import Moment

_PITCH = (strip_frame.RIGHT - strip_frame.PLAY_LEFT + 8) / 6
_SLOTS = [
    Box.between(left, strip_frame.TOP, left + _PITCH - 8, strip_frame.BOTTOM)
    for left in (strip_frame.PLAY_LEFT + slot * _PITCH for slot in range(6))
]
_FLIP_AT = 0.6  # seconds after the landing


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state = moment.state
    strip_frame.draw_frame(canvas, moment, street.street_prompt(canvas, state))
    moves_on = state.moved and state.phase != "over"
    shut = state.shutters(street.shutting(canvas, moment))
    rows = zip(_SLOTS, state.ahead_of(state.origin), state.ahead_of(state.position), strict=True)
    for face, (box, old, new) in enumerate(rows, 1):
        # Once the token has landed, each tile turns over to show the next six.
        flip = ease(ramp(moment.since_reveal, _FLIP_AT + face * 0.04, 0.35)) if moves_on else 0.0
        tile = build_in(canvas, moment.visibility, box, face / 6, 60).at(scale_y=abs(1 - 2 * flip))
        if state.event == "lose" and old != state.position:
            tile = tile.at(opacity=1 - 0.55 * ease(ramp(moment.since_reveal, 0.2, 0.4)))
        number = new if flip > 0.5 else old
        tile.cached(street.draw_section, state.tiles[number], box, shut.get(number, 0))
        taken = state.moved and face == state.roll and flip <= 0.5
        if not state.ruled_over:
            street.draw_face(tile, box, face, 1 - ramp(street.hops_made(moment), face - 0.5, 0.4) if taken else 1)
    if state.moved and state.roll:
        stays = 1 - ramp(moment.since_reveal, _FLIP_AT - 0.15, 0.2) if moves_on else 1.0
        _draw_roll(canvas.at(opacity=stays * ramp(moment.visibility, 0.8, 0.2)), moment, state.roll)


def _draw_roll(canvas: Canvas, moment: Moment[StreetState], roll: int) -> None:
    box = _SLOTS[roll - 1]
    street.draw_landing(canvas.at(box.x, box.y), moment, box)
    whole, hop = divmod(street.hops_made(moment), 1)
    stops = [strip_frame.PLAY_LEFT - 10, *(slot.x for slot in _SLOTS)]
    x = mix(stops[min(6, int(whole))], stops[min(6, int(whole) + 1)], ease(hop))
    street.draw_token(canvas.at(x, strip_frame.BOTTOM + 8, opacity=ramp(moment.time, 0, 0.2)), moment, 86, hop)
    street.draw_thrown_die(
        canvas.at(strip_frame.BANK.x, 680, opacity=1 - ramp(moment.since_reveal, 0.3, 0.3)), moment, 150
    )
