"""What a check finds, and how many sightings become one finding for each cause."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

CHECKS = ("title-safe", "text size", "overflow", "flashes", "overlap", "contrast", "captions", "stings", "motion")

_MOST_NAMED = 5

_Sighting = TypeVar("_Sighting")
_Cause = TypeVar("_Cause", bound=Hashable)


@dataclass(frozen=True)
class Fault:
    check: str  # one of `CHECKS`
    key: str  # what to change: a key of theme.toml, or a file
    problem: str  # with its cure
    where: str = ""  # the place below, in words
    moment: str = ""  # the name of an item of the gallery, if one shows the fault
    layout: str = ""
    time: float = 0.0  # seconds into that item
    scene: str = ""
    element: str = ""  # of that scene


def by_cause(
    sightings: Iterable[_Sighting], suspects: Callable[[_Sighting], Sequence[_Cause]]
) -> Iterator[tuple[_Cause, list[_Sighting]]]:
    """Groups sightings under few causes, the one that explains most first.

    `suspects` lists what could have caused a sighting, with the likeliest first.
    """
    left = list(sightings)
    while left:
        counts = Counter(suspect for column in zip(*map(suspects, left), strict=True) for suspect in column)
        cause = max(counts, key=counts.__getitem__)
        yield cause, [sighting for sighting in left if cause in suspects(sighting)]
        left = [sighting for sighting in left if cause not in suspects(sighting)]


def few_of(names: Iterable[str]) -> str:
    """Joins names as "a, b and c", without repeats. A long list ends with a count, such as "and 4 more"."""
    shown = list(dict.fromkeys(names))
    if len(shown) > _MOST_NAMED + 1:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
    *others, last = shown
    return f"{', '.join(others)} and {last}" if others else last
