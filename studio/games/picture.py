"""The *picture*: the part of the public view that shows a game. Its keys are stored and sent, so none may change."""

import functools
from collections.abc import Callable
from typing import Any, NotRequired, TypeVar

from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict  # Before Python 3.12, pydantic cannot check the standard library's.

from studio.common.money import DOLLARS, Currency, CurrencyFields


@with_config(ConfigDict(extra="allow"))  # Otherwise pydantic would drop the game's own fields.
class Picture(TypedDict):
    """The fields that every game has. The game's own follow them, and `own_fields` reads those."""

    game: str | None
    title: str
    top_prize: int
    contestant: str
    phase: str
    beat: str | None
    pending: int | str | None
    bank: int
    bank_before: int
    outcome: str | None
    winnings: int | None
    demo: bool
    currency: NotRequired[CurrencyFields]  # It is left out for dollars.


class CurrencyField(TypedDict):
    currency: NotRequired[CurrencyFields]


class OwnFields(TypedDict):
    """What a game adds to the picture. Each game has a TypedDict of its own, which fits wherever this one does."""


Fields = TypeVar("Fields", bound=OwnFields)

_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def own_fields(of_game: type[Fields], picture: Picture) -> Fields:
    """Gives a game's own fields from a picture of that game, with their types."""
    fields: Fields = _adapter(of_game).validate_python(picture)
    return fields


def currency_field(currency: Currency) -> CurrencyField:
    return {} if currency is DOLLARS or currency == DOLLARS else {"currency": currency.as_fields()}


def currency_in(picture: Picture) -> Currency:
    """Gives the currency in which a picture's amounts are written."""
    return Currency.model_construct(None, **picture["currency"]) if "currency" in picture else DOLLARS


def read_picture(stored: object) -> Picture:
    """Checks that a mapping is a picture, and raises ValueError if it is not."""
    picture: Picture = _adapter(Picture).validate_python(stored)
    return picture
