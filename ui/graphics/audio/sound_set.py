"""The part of a theme that its sound is mixed from, which is small enough to send to another process."""

from pathlib import Path
from typing import NamedTuple


class SoundFile(NamedTuple):
    path: Path
    level_db: float
    as_loud_as: Path | None  # the default's sound, if this one is first brought to its loudness


class SoundSet(NamedTuple):
    files: dict[str, SoundFile]  # Those that the theme silences are left out.
    duck_db: float
    peak_db: float
