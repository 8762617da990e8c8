"""What the floor did that is not the pending move: a throw or a pick that came early or second, or was typed over.

While a prize is at stake, every value from the floor is either taken or is a question. One that cannot be pending
*waits*, until the operator uses it or sets it aside. Nothing is taken by itself.
"""

from dataclasses import dataclass

from studio.games.game import Move
from studio.show.sources import Source
from studio.show.traits import HasTraits, Traits

MAX_WAITING = 5
"""How many throws may wait at once. Any more share one entry, so a noisy device cannot flood the journal."""


@dataclass(frozen=True, slots=True)
class Throw:
    """A value from the floor. It is a roll or a pick, or a stop or a continue that somebody else contradicted."""

    seq: int  # of the entry that first recorded it
    move: Move
    name: str  # such as "roll 3"
    source: Source

    def __str__(self) -> str:
        return f"{self.name[0].upper()}{self.name[1:]} from {self.source.name}"

    def is_of_a_kind_with(self, move: Move) -> bool:
        """Says whether both are moves, or both are answers to an offer."""
        return isinstance(move, str) == isinstance(self.move, str)


@dataclass(frozen=True, slots=True)
class KeepThrow(HasTraits):
    """Has a throw wait. It is a new one, or the pending one, which is about to lose its place."""

    traits = Traits("throw", "from the console", changes="record", changes_the_index=True, listed_in="moves")

    throw: Throw
    because: str  # It completes "Roll 3 from the tray ...".
    is_before_start: bool = False  # Its game is only standing by, so it is kept again once that has started.


@dataclass(frozen=True, slots=True)
class UseThrow(HasTraits):
    """Makes a waiting throw the pending move."""

    traits = Traits("use-throw", "from the console", name="Using the throw", changes_the_index=True, listed_in="moves")

    throw: Throw | None = None  # None asks for the first that is waiting, which is then filled in.


@dataclass(frozen=True, slots=True)
class SetAside(HasTraits):
    """Records that a throw is not to be played. It stays a question until it has a reason."""

    traits = Traits(
        "set-aside",
        "from the console",
        name="Setting aside",
        changes="record",
        changes_the_index=True,
        listed_in="moves",
    )

    throw: Throw | None = None  # None asks for the first that is waiting, which is then filled in.
    instead: str = ""  # the name of the move that is being taken in its place, and who gave that


ThrowCommand = KeepThrow | UseThrow | SetAside
"""All that reducers/throw_reducer.py handles."""
