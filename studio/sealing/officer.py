"""The compliance officer's passphrase, and the loading that it unlocks for filling physical chests."""

import unicodedata
from dataclasses import dataclass

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

SHORTEST_PASSPHRASE = 10


@dataclass(frozen=True, slots=True)
class LoadingSheet:
    officer: str
    contestant: str
    digest: str
    chests: tuple[tuple[str, int], ...]


def _hashed(passphrase: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    return f"{salt}:{Scrypt(salt.encode(), 32, n=2**14, r=8, p=5).derive(typed).hex()}"
