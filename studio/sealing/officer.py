"""The compliance officer: the one person who may see a loading early, in order to fill physical chests."""

import hmac
import secrets
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from studio.common.money import DOLLARS, Currency

SHORTEST_PASSPHRASE = 10


class ChestAmounts(NamedTuple):
    label: str
    amounts: tuple[int, ...]  # at each pick, from the first


class ChestCard(NamedTuple):
    label: str
    pick: int
    amount: int


@dataclass(frozen=True, slots=True)
class LoadingSheet:
    """What is printed for the officer."""

    officer: str
    contestant: str
    rules_version: str
    digest: str
    chests: tuple[ChestAmounts, ...]
    with_cards: bool = False
    officer_was_replaced: bool = False
    currency: Currency = DOLLARS

    @property
    def picks(self) -> int:
        return len(self.chests[0].amounts)

    @property
    def cards(self) -> list[ChestCard]:
        """Lists the chests' cards to print. Each chest has one for every pick, so changing them gives nothing away."""
        picks = range(self.picks if self.with_cards else 0)
        return [ChestCard(chest.label, pick + 1, chest.amounts[pick]) for pick in picks for chest in self.chests]


def hash_passphrase(passphrase: str) -> str:
    """Gives the hash that the journal keeps in the passphrase's place. It is slow on purpose, to hinder guessing."""
    return _hash_with_salt(passphrase, secrets.token_hex(16))


def passphrase_matches(passphrase: str, stored_hash: str) -> bool:
    salt = stored_hash.partition(":")[0]
    return hmac.compare_digest(stored_hash, _hash_with_salt(passphrase, salt))


def stretch_passphrase(passphrase: str, salt: str) -> bytes:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    return Scrypt(salt.encode(), 32, n=2**14, r=8, p=5).derive(typed)


def _hash_with_salt(passphrase: str, salt: str) -> str:
    return f"{salt}:{stretch_passphrase(passphrase, salt).hex()}"
