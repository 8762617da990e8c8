"""Entries that go in the record beside the play, and change neither a game nor what TAKE would do."""

from dataclasses import dataclass

from studio.show.traits import HasTraits, Traits

MAX_NOTE = 500


@dataclass(frozen=True, slots=True)
class Note(HasTraits):
    """A note for the editor and the as-run log. With no text it only stamps the time, and `NoteWords` can follow."""

    traits = Traits("note", "from anyone", changes="record", listed_in="notes")

    text: str = ""


@dataclass(frozen=True, slots=True)
class NoteWords(HasTraits):
    """The words for the latest note that has only a time."""

    traits = Traits("note-words", "from the console", name="Note", changes="record")

    text: str
    note: int = 0  # its seq, which is read from the journal


@dataclass(frozen=True, slots=True)
class Incident(HasTraits):
    """Records that something went wrong by itself, such as a cocked die or a crash."""

    traits = Traits("incident", "from the console", changes="record", listed_in="notes")

    text: str
    holds: bool = False  # It also puts the show on hold.


@dataclass(frozen=True, slots=True)
class CorrectName(HasTraits):
    """Respells the contestant of any game. The game's first entry keeps the old spelling."""

    traits = Traits(
        "rename", "from the console", changes="record", changes_a_recap=True, changes_the_index=True, listed_in="notes"
    )

    game: int
    name: str
    was: str = ""  # the old spelling, which is read from the journal
    is_another_name: bool = False  # It is unlike the name that a live game began with, and so raises a question.


@dataclass(frozen=True, slots=True)
class CheckChestCard(HasTraits):
    """Records whether the chest's card had the amount that the board showed, for the physical chest opened last."""

    traits = Traits("card", "from the console", changes="record", changes_the_index=True)

    matched: bool


Aside = Note | NoteWords | Incident | CorrectName | CheckChestCard
"""What reducers/aside_reducer.py handles, so that the type checker sees a missing case."""
