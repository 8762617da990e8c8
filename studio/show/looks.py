"""Which looks a live show has on air. Each game's first entry stores them, with all else that is carried over."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from studio.common.text import counted, listed
from studio.show.traits import HasTraits, Traits

DEFAULT_LOOK = "default"
"""The default theme is part of the program, and lies under every other. It is never copied, and this is its id."""


@dataclass(frozen=True, slots=True)
class AiredLook:
    theme: str  # its name in the settings
    look: str  # its id
    layouts: tuple[str, ...] = ()  # of the boards that show it


Looks = tuple[AiredLook, ...]
"""A look for each theme in use, the first board's first. With none, everything shows the default."""


@dataclass(frozen=True, slots=True)
class AirLooks(HasTraits):
    """Puts these looks on air, in place of all that were."""

    traits = Traits("look", "from the console", name="Look", changes="outputs", about="show", listed_in="day sheet")

    looks: Looks
    because: Literal["going live", "offered", "going back"]
    findings: int = 0  # how many the theme check had in those that are new, if it had finished

    @property
    def summary(self) -> str:
        lead = {"going live": "Look on air", "offered": "New look on air", "going back": "Back to the earlier look"}
        despite = f", with {counted(self.findings, 'finding')} of the theme check" if self.findings else ""
        return f"{lead[self.because]}: {describe_looks(self.looks)}{despite}"


def short_name(theme: str) -> str:
    """Gives the last part of a theme's path, on whichever system that was written."""
    return theme.replace("\\", "/").removesuffix("/theme.toml").rstrip("/").rpartition("/")[2]


def describe_look(theme: str, look: str) -> str:
    return DEFAULT_LOOK if look == DEFAULT_LOOK else f"{short_name(theme)} {look}"


def describe_looks(looks: Looks) -> str:
    names = dict.fromkeys(describe_look(one.theme, one.look) for one in looks)
    return listed(names) if names else DEFAULT_LOOK


def look_shown(looks: Looks, theme: str = "", layout: str = "") -> AiredLook:
    """Gives the look of a board with this theme and layout, or with no layout that of the console's monitors.

    The layout comes first, so a board that is given another theme keeps its look until that has been put on air.
    """
    with_layout = [one for one in looks if layout in one.layouts]
    candidates = (with_layout or looks[:1]) if layout else looks
    fallback = candidates[0] if candidates else AiredLook(DEFAULT_LOOK, DEFAULT_LOOK)
    return next((one for one in candidates if one.theme == theme), fallback)


def looks_turned_down(changes: Sequence[AirLooks]) -> set[str]:
    """Gives the ids of the looks that the operator has gone back from, and has not put on air again since."""
    turned_down: set[str] = set()
    for before, change in itertools.pairwise(changes):
        if change.because == "going back":
            turned_down |= {aired.look for aired in before.looks}
        turned_down -= {aired.look for aired in change.looks}
    return turned_down


def looks_to_go_back_to(changes: Sequence[AirLooks]) -> Looks | None:
    """Gives the looks that were on air before the present ones. Going back again and again retraces the changes."""
    trail: list[Looks] = [()] if changes and changes[0].because == "offered" else []
    for change in changes:
        trail = trail[:-1] if change.because == "going back" else [*trail, change.looks]
    return trail[-2] if len(trail) > 1 else None
