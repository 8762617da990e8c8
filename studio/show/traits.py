"""What each command says about itself, so that no other file keeps a list of commands.

A command is a frozen dataclass that inherits from `HasTraits` and sets `traits`. Defining the class is what tells the
journal how to read that kind of entry back. `Press` has the commands with no value, and each member has traits too.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

NOT_STORED = ""
"""The kind of a command that is never an entry."""

ListedIn = Literal["moves", "notes", "day sheet", "log only"]


@dataclass(frozen=True, slots=True)
class Traits:
    """What is true of one kind of command. Each must give the first two fields, and the defaults suit most."""

    kind: str
    """The kind of its entries. It is stored in users' shows, so it may never change."""

    admitted: Literal["from anyone", "urgently", "from the console", "as a ruling"]
    """Who may give it, and how.

    An urgent command is for anyone, and needs no disk. A ruling is for the console, and needs a who and a why.
    """

    name: str = ""
    """What the log calls it when it is refused, if its kind would not be understood."""

    changes: Literal["play", "outputs", "record"] = "play"
    """What it changes. Only a change to play can alter what TAKE would do. One to the record alone is an *aside*."""

    game_in_hand: Literal["stays", "is new", "is recalled", "is swapped"] = "stays"
    """A game that is new or recalled comes with a new picture for the boards. One that is swapped does not."""

    is_beat: bool = False
    """True if it plays a beat, with its cues."""

    changes_a_recap: bool = False
    """True if it can change a recap although it is no ruling. Every ruling can."""

    changes_the_index: bool = False
    """True if it can change who has played or what is in question, although it is no ruling and no start."""

    needs_reason_first: bool = False
    """True for a ruling that is refused without its who and its why. Others can be given them afterwards."""

    about: Literal["game", "pick-up", "show"] = "game"
    """What the papers file it under."""

    listed_in: ListedIn = "log only"
    """Where the papers list it, besides the as-run log. A ruling is always among its game's moves."""

    @property
    def is_urgent(self) -> bool:
        return self.admitted == "urgently"

    @property
    def is_ruling(self) -> bool:
        return self.admitted == "as a ruling"

    @property
    def is_console_only(self) -> bool:
        return self.admitted in ("from the console", "as a ruling")

    @property
    def is_remembered(self) -> bool:
        """Says whether journal/played.py follows it."""
        return self.changes_the_index or self.is_ruling or self.game_in_hand == "is new"

    @property
    def is_aside(self) -> bool:
        return self.changes == "record"


class HasTraits:
    """The base of every command's class."""

    __slots__ = ()
    traits: ClassVar[Traits]

    def __init_subclass__(cls) -> None:
        if "traits" not in vars(cls) or cls.traits.kind == NOT_STORED:
            return
        earlier = CLASS_OF_KIND.get(cls.traits.kind, cls)
        # A dataclass with slots is made twice, from the same traits, and the second class is the one that is used.
        if earlier.traits is not cls.traits:
            raise TypeError(f"{earlier.__name__} and {cls.__name__} are both stored as {cls.traits.kind!r}")
        CLASS_OF_KIND[cls.traits.kind] = cls


class HasReason(HasTraits):
    """The base of a command that says who decided it, and why, as every ruling must.

    Each declares the two fields itself, because their place among its others is stored.
    """

    __slots__ = ()
    by: str
    why: str


CLASS_OF_KIND: dict[str, type[HasTraits]] = {}
"""Every class of command that the journal stores. Each adds itself as it is defined."""
