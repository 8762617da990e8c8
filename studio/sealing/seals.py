"""A sealed loading: a salted SHA-256 that anyone may see, and the text behind it, encrypted."""

import hashlib
from dataclasses import dataclass

from studio.games.interface import Loading


@dataclass(frozen=True, slots=True)
class Seal:
    digest: str
    box: str
    physical: bool = False  # its loading has been printed, to fill real chests


def digest_of(text: str) -> str:
    """As `echo TEXT | sha256sum` gives it."""
    return hashlib.sha256(f"{text}\n".encode()).hexdigest()


def loading_in(text: str) -> Loading:
    return tuple(map(int, text.partition(" loading=")[2].split(",")))
