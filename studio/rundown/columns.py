"""The columns that a rundown may have, and the headings by which offices know them.

To add one, give `Booking` a field and add a `Column` with the same key. It is then read, offered in the console's
preview and compared with the present rundown.
"""

import re
from typing import NamedTuple


class Column(NamedTuple):
    key: str
    title: str
    headings: str  # Each is reduced to its letters. If a sheet has several, the earliest here is used.
    is_a_name: bool = False  # of a person or a place, so that every letter matters


def _of_a_contestant(headings: str) -> str:
    owners = ("contestant", "contestants", "player", "players", "")
    return " ".join(owner + heading for owner in owners for heading in headings.split())


COLUMNS = (
    Column("episode", "Episode", "episode episodenumber episodeno episodenum ep epno eps show shownumber"),
    Column("game", "Game", "game gamename gametitle gametype games"),
    Column(
        "contestant",
        "Contestant",
        "contestant contestantname contestants player playername fullname name contestantsname contestantfullname",
        is_a_name=True,
    ),
    Column(
        "first_name",
        "First name",
        _of_a_contestant("firstname firstnames first namefirst givenname givennames forename forenames fname given"),
    ),
    Column("last_name", "Last name", _of_a_contestant("lastname last namelast surname familyname lname family")),
    Column("hometown", "Hometown", "hometown homecity town city citystate from", is_a_name=True),
    Column("pronunciation", "Pronunciation", "pronunciation pronounced pronounce sayit phonetic", is_a_name=True),
    Column("photo", "Photo", _of_a_contestant("photo photos photofile photograph headshot portrait picture")),
    Column("rules", "Rules", "rules rulefile rulesfile"),
    Column("notes", "Notes", "notes note comments comment remarks"),
    Column("status", "Status", _of_a_contestant("status role type")),  # It only says who is an alternate.
)
TITLES = {column.key: column.title for column in COLUMNS}
NAME_PARTS = ("first_name", "last_name")  # These are joined, and are not fields of a booking.
BOOKING_COLUMNS = tuple(column for column in COLUMNS if column.key not in (*NAME_PARTS, "status"))


class Meaning(NamedTuple):
    key: str
    preference: int  # The lowest is the best.


_MEANINGS = {
    heading: Meaning(column.key, preference)
    for column in COLUMNS
    for preference, heading in enumerate(column.headings.split())
}
_LONGEST_HEADING = 200


def meaning_of(heading: str) -> Meaning | None:
    """Finds which column a heading names, if any.

    What is in brackets is ignored, as in "Hometown (city, state)", unless it names the column, as in "Name (last)".
    """
    heading = heading[:_LONGEST_HEADING]
    return _MEANINGS.get(letters_of(heading)) or _MEANINGS.get(letters_of(re.sub(r"\(.*\)", "", heading, flags=re.S)))


def letters_of(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()
