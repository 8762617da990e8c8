"""What the open theme can be compared with, and finding the looks that are on air."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.processes.in_time import read_in_time
from studio.looks.aired import looks_on_air


class OtherSide(NamedTuple):
    folder: Path  # It is only ever read.
    name: str
    about: str  # such as "a shipped theme"
    show: Path | None = None  # the show in which it is on air
    theme: str = ""  # its theme's name in that show's settings


def on_air_in(show: Path) -> list[OtherSide]:
    """Lists a show's looks on air. It reads the disk, and refuses if that does not answer."""
    looks = read_in_time(show, lambda: looks_on_air(show))
    return [
        OtherSide(folder, Path(theme).name or show.name, f"on air in {show.name}", show, theme)
        for theme, folder in looks.items()
    ]


def on_air_anywhere(theme: Path, known_shows: Iterable[Path]) -> list[OtherSide]:
    """Lists the looks on air in a show that the theme lies in, and then in the known shows."""
    sides = []
    for show in dict.fromkeys((theme, *theme.parents, *known_shows)):
        with contextlib.suppress(Refused):
            sides += on_air_in(show)
    return sides


def as_it_is_now(side: OtherSide) -> OtherSide:
    """Gives the look that is now on air in this one's place. With none, this one says that it has left the air."""
    if side.show is None:
        return side
    try:
        on_air = on_air_in(side.show)
    except Refused:
        return side._replace(about=f"last seen on air in {side.show.name}, which cannot be read")
    left_the_air = side._replace(about=f"no longer on air in {side.show.name}")
    return next((look for look in on_air if look.theme == side.theme), on_air[0] if on_air else left_the_air)
