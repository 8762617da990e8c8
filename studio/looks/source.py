"""Decides which folder a board or a monitor draws from, so that it always has a picture, and on air a frozen one."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.looks.store import LookStore, looks_of
from studio.settings.theme_files import find_theme
from studio.show.looks import look_shown


def theme_or_its_look(theme: str, show: Path, store: LookStore | None = None) -> Path:
    """Finds a theme's folder. If that is not here, as on a spare or in a restored show, its latest look stands in."""
    store = store or looks_of(show)
    try:
        return find_theme(theme, show)
    except Refused:
        if look := store.latest().get(theme):
            return store.open(look)
        raise


def folder_to_draw(theme: str, show: Path, layout: str = "", store: LookStore | None = None) -> Path:
    """Gives the folder that should be drawn from now: the look on air in a live show, and otherwise the theme."""
    store = store or looks_of(show)
    on_air = store.on_air()
    if on_air is None:
        return theme_or_its_look(theme, show, store)
    return store.open(look_shown(on_air, theme, layout).look)


def last_good_look(theme: str, store: LookStore) -> list[Path]:
    """Lists the folder of a theme's latest sound look, if there is one."""
    with contextlib.suppress(KeyError, Refused):
        return [store.open(store.latest()[theme])]
    return []
