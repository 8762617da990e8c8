"""The compliance officer: the one person who may see a loading early, in order to fill physical chests."""

import hmac
import secrets
import unicodedata
from dataclasses import dataclass

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

SHORTEST_PASSPHRASE = 10


@dataclass(frozen=True, slots=True)
class LoadingSheet:
    """What is printed for the officer."""

    officer: str
    contestant: str
    digest: str
    chests: tuple[tuple[str, int], ...]  # each chest's label and opening value


def hash_passphrase(passphrase: str) -> str:
    """What the journal keeps in the passphrase's place. Hashing is slow on purpose, to hinder guessing."""
    return _hash_with_salt(passphrase, secrets.token_hex(16))


def passphrase_matches(passphrase: str, stored_hash: str) -> bool:
    salt = stored_hash.partition(":")[0]
    return hmac.compare_digest(stored_hash, _hash_with_salt(passphrase, salt))


def _hash_with_salt(passphrase: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    return f"{salt}:{Scrypt(salt.encode(), 32, n=2**14, r=8, p=5).derive(typed).hex()}"
