"""The public view as flat addresses with one int or string each, for surfaces that cannot read JSON."""

from collections.abc import Iterator

from studio.show.controller import Snapshot
from studio.words import dollars

Facts = dict[str, int | str]

_MONEY = ("bank", "bank_before", "winnings", "top_prize")


def facts_of(snapshot: Snapshot) -> Facts:
    """Keys are addresses below /studio/now/. Lists count from 1, and null is an empty string."""
    view = snapshot.view
    facts = dict(fact for key, value in view.items() for fact in _flatten(key, value))
    facts |= {f"{key}/text": "" if view[key] is None else dollars(view[key]) for key in _MONEY}
    return facts | {"take/text": snapshot.desk.take}


def _flatten(key: str, value: object) -> Iterator[tuple[str, int | str]]:
    if isinstance(value, list):
        yield f"{key}/count", len(value)
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten(f"{key}/{name}", inner)
    else:
        yield key, int(value) if isinstance(value, int) else "" if value is None else str(value)
