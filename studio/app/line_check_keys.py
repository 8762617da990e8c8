"""The keys of the line check's rows. A row's name is for people, and a user may call a destination "Spare"."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from studio.common.health import Health


class Part(Enum):
    """A kind of row. Waivers are stored under these values."""

    CONSOLE = "console"
    COPY = "copy"
    JOURNAL = "journal"
    RECORD = "record"
    PAPERS = "papers"
    JOB = "job"
    RUNDOWN = "rundown file"
    PORT = "port"
    PHOTOS = "photos"
    MIRROR = "mirror"
    LOOK = "look"
    SPARES_LOOKS = "themes for the spare"
    SETUP = "set-up"
    SPARE = "spare"
    OWN_BOARD = "own board"  # its process, by its address
    LISTENER = "board"  # a board or other gear that gets the state, by its address
    GALLERY = "gallery's page"
    DEVICE = "device"  # by its place in the settings
    TIMECODE = "timecode"
    DESTINATION = "destination"  # of cues or of levels, by its name in the settings

    def key(self, which: object = "") -> str:
        return f"{self.value} {which}".strip()

    def rows(self, rows: Iterable[Health]) -> list[Health]:
        """Puts this part's name before each row's key, which so far only tells the row from others of its kind."""
        return [replace(row, key=self.key(row.key)) for row in rows]
