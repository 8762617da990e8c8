"""A seal: proof of what the chests held, made before the first pick.

The loading is written as a line of text with a random salt. The seal holds that text encrypted, and its SHA-256. The
hash is public from the start. Once the game is closed the text is published too, and anyone can check it against the
hash and against the values that were found. That is called opening the seal, and `Dealer.open_seals` does it.
"""

import hashlib
import secrets
from dataclasses import dataclass

from studio.games.interface import Loading


@dataclass(frozen=True, slots=True)
class Seal:
    digest: str
    box: str  # the text, encrypted
    physical: bool = False  # its loading has been printed, to fill real chests


def salted_text(loading: Loading) -> str:
    """Writes a loading as the text to seal. Its salt stops anyone from finding it by hashing every order of values."""
    return f"salt={secrets.token_hex(16)} loading={','.join(map(str, loading))}"


def loading_in(text: str) -> Loading:
    return tuple(map(int, text.partition(" loading=")[2].split(",")))


def digest_of(text: str) -> str:
    """Gives the hash of a seal's text, the same as `echo TEXT | sha256sum` gives."""
    return hashlib.sha256(f"{text}\n".encode()).hexdigest()
