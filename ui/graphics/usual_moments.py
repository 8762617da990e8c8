"""Samples moments that any game is likely to show, so that their sprites can be baked before it is played."""

from collections.abc import Sequence
from dataclasses import replace

from studio.common.money import Currency
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Moments
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Timings

_STEP_SECONDS = 0.2


def usual_moments(timings: Timings, game: str | None, currency: Currency) -> Moments:
    """Samples the gallery, or one game's play in it, without the awkward cases.

    Play comes again after the endings, so that its sprites are the ones kept if the cache cannot hold them all.
    """
    items = [item for item in gallery_items() if not item.is_awkward_case]
    if game:
        items = [item for item in items if item.game == game and not item.then]
    play = [item for item in items if item.moves and item.played[-1]["phase"] != "over"]
    for item in (*items, *play):
        for moment in item.clip(timings).moments(_STEP_SECONDS, rehearsal_mark=True):
            yield moment and replace(moment, state=_in_currency(moment.state, currency))


def first_moments_of_each_game(currency: Currency, times: Sequence[float]) -> Moments:
    """Samples the start of each game's open. Its backdrop would take longer than a frame to bake once it is due."""
    for item in gallery_items():
        if not (item.moves or item.then or item.is_awkward_case):
            state = _in_currency(read_state(item.played[0]), currency)
            yield from (Moment(state, seconds) for seconds in times)


def _in_currency(state: BoardState, currency: Currency) -> BoardState:
    if state.currency == currency:
        return state
    fields = {name: getattr(state, name) for name in type(state).model_fields}  # and none of its cached values
    fields["currency"] = currency
    return type(state).model_construct(**fields)
