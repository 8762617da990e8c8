"""Entries that go in the record beside the play, and change neither a game nor what TAKE would do."""

from dataclasses import dataclass

MAX_NOTE = 500


@dataclass(frozen=True, slots=True)
class Note:
    """For the editor and the as-run log. With no text it only stamps the time, and `NoteWords` can follow."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class NoteWords:
    """The words for the latest note that has only a time."""

    text: str
    note: int = 0  # its seq, which is read from the journal


@dataclass(frozen=True, slots=True)
class Incident:
    """Something went wrong by itself, such as a cocked die or a crash."""

    text: str
    holds: bool = False  # It also puts the show on hold.


@dataclass(frozen=True, slots=True)
class CorrectName:
    """Respells the contestant of any game. The game's first entry keeps the old spelling."""

    game: int
    name: str
    was: str = ""  # which is read from the journal


@dataclass(frozen=True, slots=True)
class CheckCard:
    """Whether the card in the physical chest that was opened last had the amount that the board showed."""

    matched: bool


Aside = Note | NoteWords | Incident | CorrectName | CheckCard
