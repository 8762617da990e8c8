"""The public view's fields for the card that is on air, and how they are cut down to keep the state in one datagram."""

import copy
from collections.abc import Iterator, Sequence

from studio.common.text import to_json
from studio.show.booking import Booking
from studio.show.cards import Recap
from studio.show.public_view import View
from studio.show.state import ShowState
from studio.show.view_fields import CardFields, WinnerFields

MAX_WINNERS_LISTED = 6
MAX_DATAGRAM_BYTES = 1400
_MAX_JSON_BYTES = MAX_DATAGRAM_BYTES - 21  # The OSC address and type take 20, and a zero ends the text.


def card_fields(state: ShowState, rundown: Sequence[Booking], recap: Recap) -> CardFields:
    """Gives the view's field for the card that is on air, if it has one.

    The field is there only while the card is on air. Otherwise a recap would give each result away.
    """
    card = state.carried_over.card
    if card is None or card.kind == "slate":
        return {}
    if card.kind == "recap":
        fields = recap_fields(recap)
        return {"recap": fields["recap"]} if recap.currency == state.in_hand().game.currency else fields
    if card.booking is None:
        return name_card_fields(state.in_hand().booking)
    as_corrected = (booking for booking in rundown if booking.id == card.booking.id)
    return name_card_fields(next(as_corrected, card.booking))


def name_card_fields(booking: Booking) -> CardFields:
    return {"name_card": {"name": booking.contestant, "hometown": booking.hometown, "photo": booking.photo_id}}


def recap_fields(recap: Recap) -> CardFields:
    """Gives the recap, with its currency, which may not be that of the game under it."""
    listed = [WinnerFields(name=name, amount=amount) for name, amount, _ in recap.winners[:MAX_WINNERS_LISTED]]
    others = len(recap.winners) - len(listed)
    fields = CardFields(recap={"episode": recap.episode, "winners": listed, "others": others, "total": recap.total})
    return {**fields, "currency": recap.currency.as_fields()}


def fits_one_datagram(view_json: str) -> bool:
    return len(view_json.encode()) <= _MAX_JSON_BYTES


def cut_to_fit(view: View) -> View:
    """Gives a shorter copy of a view that does not fit one datagram.

    With unusual rules the game's own fields may be too long. Cutting would then gain nothing, so nothing is cut.
    """
    shorter = copy.deepcopy(view)
    for _ in _cut_by_steps(shorter):
        if fits_one_datagram(to_json(shorter)):
            return shorter
    return view


def _cut_by_steps(view: View) -> Iterator[None]:
    """Cuts the view down, and yields after each cut. What matters least goes first, and no amount is changed."""
    view["hometown"] = ""
    yield
    if "name_card" in view:
        name_card = view["name_card"]
        name_card["hometown"] = ""
        yield
        for shorter in _ever_shorter(name_card["name"]):
            name_card["name"] = shorter
            yield
    if "recap" in view:
        recap = view["recap"]
        while recap["winners"]:
            recap["winners"].pop()
            recap["others"] += 1
            yield
        for shorter in _ever_shorter(recap["episode"]):
            recap["episode"] = shorter
            yield


def _ever_shorter(text: str) -> Iterator[str]:
    return (text[:length].rstrip() + "…" for length in range(len(text) - 1, 0, -1))
