"""What each key of show.toml says about itself, in its `Annotated` type, so that no other file lists the keys."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from pydantic import BaseModel

Trait = TypeVar("Trait")


class ToSpare(Enum):
    """Says whether the spare takes this setting from the main console."""

    ALWAYS = auto()
    AS_EQUIPMENT = auto()  # The spare takes it, but for the monitors, ports and the like of its own machine.
    AS_FILES = auto()  # The spare is sent what the files hold, and saves them under names of its own.
    NEVER = auto()


class Applies(Enum):
    """What it takes for a change to this setting to come into use."""

    IN_PLACE = auto()
    ON_REOPENING = auto()  # The show is closed and opened again, so its devices reconnect.
    KEY_BY_KEY = auto()  # It is a table, and each of its keys has an `Applies` of its own.


@dataclass(frozen=True)
class Listed:
    """How the Studio page lists a table of settings, or each one of a list of tables.

    Plain keys at the top of the file that share one are listed together, apart from the show's own.
    """

    title: str
    summary: Callable[[Any], str] = lambda table: ""  # A table that has a name of its own is listed by that.
    add_button: str = ""  # for a list, with & before its Alt key
    only_with: str = ""  # It is left out while this other setting is empty.


def trait_of(model: type[BaseModel], key: str, kind: type[Trait]) -> Trait | None:
    return next((trait for trait in model.model_fields[key].metadata if isinstance(trait, kind)), None)


def differ_only_in_place(before: BaseModel, after: BaseModel) -> bool:
    """Says whether every change between two sets of settings can be applied to a show that is running."""

    def applies_in_place(key: str) -> bool:
        old, new = getattr(before, key), getattr(after, key)
        applies = trait_of(type(before), key, Applies)
        return (
            old == new
            or applies is Applies.IN_PLACE
            or (applies is Applies.KEY_BY_KEY and differ_only_in_place(old, new))
        )

    return all(map(applies_in_place, type(before).model_fields))
