"""Finds kinds of entry by what their commands say of themselves, in show/traits.py."""

from collections.abc import Callable

from studio.show.commands import Press
from studio.show.traits import CLASS_OF_KIND, NOT_STORED, Traits

PRESS_OF_KIND = {press.traits.kind: press for press in Press if press.traits.kind != NOT_STORED}


def traits_of(kind: str) -> Traits:
    """Gives the traits of a stored kind. A kind that no command has gets plain traits, and fails on replay."""
    command = CLASS_OF_KIND.get(kind) or PRESS_OF_KIND.get(kind)
    return command.traits if command else Traits(kind, "from the console")


def kinds_where(is_wanted: Callable[[Traits], bool]) -> list[str]:
    return [kind for kind in (*CLASS_OF_KIND, *PRESS_OF_KIND) if is_wanted(traits_of(kind))]


def kinds_that_begin_a_game() -> list[str]:
    return kinds_where(lambda traits: traits.game_in_hand == "is new")


def kinds_that_change_game_in_hand() -> list[str]:
    return kinds_where(lambda traits: traits.game_in_hand != "stays")
