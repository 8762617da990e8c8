"""The looks that a show's live record has put on air."""

from pathlib import Path

from studio.looks.store import looks_of


def looks_on_air(show: Path) -> dict[str, Path]:
    """Gives the folder of each look that is on air, by its theme's name. It is empty if the show is not live."""
    store = looks_of(show)
    return {theme: store.open(look) for theme, look in (store.read_list("on-air") or {}).items()}
