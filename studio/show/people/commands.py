"""The recorded commands about who plays: an alternate, a photo, and the producer's two rulings on a second prize."""

from dataclasses import dataclass

from studio.show.booking import Booking
from studio.show.traits import HasReason, HasTraits, Traits


@dataclass(frozen=True, slots=True)
class ReplaceContestant(HasTraits):
    """Gives somebody's place to an alternate, who keeps their own photo, hometown and notes.

    An alternate with no id is looked up by name in the rundown.
    """

    traits = Traits(
        "alternate",
        "from the console",
        name="Alternate",
        changes_a_recap=True,
        changes_the_index=True,
        listed_in="notes",
    )

    replaced: Booking
    alternate: Booking
    game: int = 0  # the game's number, if it has begun


@dataclass(frozen=True, slots=True)
class ChangePhoto(HasTraits):
    """Gives the contestant of the game in hand a photo that the show already keeps, or takes theirs away."""

    traits = Traits("photo", "from the console", changes="record")

    game: int  # 0 is for a walk-on who is standing by, and has no line to hold a photo.
    photo: str = ""  # the file's name, for people to read
    photo_id: str = ""


@dataclass(frozen=True, slots=True)
class PlayTwice(HasReason):
    """Rules that one person may have more than one prize, before their second game or after it."""

    traits = Traits("twice", "as a ruling", name="Ruling", changes="record", about="show", needs_reason_first=True)

    person: str
    name: str
    prizes: int = 2  # in all, so that giving this ruling again allows no more
    by: str = ""
    why: str = ""


@dataclass(frozen=True, slots=True)
class DifferentPeople(HasReason):
    """Rules that games which seem to be one person's were each played by somebody else."""

    traits = Traits("apart", "as a ruling", name="Ruling", changes="record", about="show", needs_reason_first=True)

    games: tuple[int, ...]
    by: str = ""
    why: str = ""


PeopleCommand = ReplaceContestant | ChangePhoto | PlayTwice | DifferentPeople
"""All that reducers/people_reducer.py handles."""
