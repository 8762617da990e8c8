"""Who has played each game, and which games may be one person's.

A *person* has an id in the show. A booking gives its person's id, and a walk-on gets one from their first game. But an
id is only as good as whoever typed the rundown, so two games under one name are taken for one person's too, unless
their hometowns differ or the producer has ruled that they are two people.
"""

import difflib
import functools
import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from studio.show.booking import Booking

ALIKE = 0.85  # Two names that are this alike, from 0 to 1, may be one person's.
_WORDS_ALIKE = 0.75
_ACCENTS = range(0x300, 0x370)


@functools.lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """Reduces a name or a town to what is the same however it is typed: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (letter for letter in letters if unicodedata.category(letter)[0] in "LMN" and ord(letter) not in _ACCENTS)
    return "".join(kept) or name


def likeness(one: str, other: str) -> float:
    return difflib.SequenceMatcher(None, one.casefold(), other.casefold()).ratio()


def is_misspelling(one: str, other: str) -> bool:
    """Says whether two names differ by no more than a slip in each word. "Guest 1" and "Guest 2" differ by more."""
    words, other_words = one.split(), other.split()
    return len(words) == len(other_words) > 0 and all(map(_is_a_slip, words, other_words))


def _is_a_slip(word: str, other: str) -> bool:
    word, other = name_key(word), name_key(other)
    return word == other or (not any(map(str.isdigit, word + other)) and likeness(word, other) >= _WORDS_ALIKE)


def towns_differ(one: str, other: str) -> bool:
    return bool(one and other) and name_key(one) != name_key(other)


def may_be_same_person(one: Booking, other: Booking) -> bool:
    """Says whether two bookings have names that are the same or alike, and are not from different towns."""
    is_alike = name_key(one.contestant) == name_key(other.contestant)
    is_alike = is_alike or likeness(one.contestant, other.contestant) >= ALIKE
    return is_alike and not towns_differ(one.hometown, other.hometown)


def walk_on_id(game: int, began: str) -> str:
    """Makes the id of a walk-on, which stands for both their booking and their person."""
    return hashlib.sha256(f"{game} {began}".encode()).hexdigest()[:12]


class Player(NamedTuple):
    """The contestant of one game."""

    booking: str  # its id
    person: str
    name: str
    hometown: str
    first_spelling: str  # A corrected name must not hide whose game it was when it began.
    is_walk_on: bool = False


@dataclass(frozen=True)
class People:
    players: Mapping[int, Player] = field(default_factory=dict)  # by game number
    thrown_out: frozenset[int] = frozenset()  # game numbers
    prizes_allowed: Mapping[str, int] = field(default_factory=dict)  # by person, for those who may have more than one
    ruled_apart: tuple[frozenset[int], ...] = ()  # Each is a set of games that were ruled to be different people's.

    @cached_property
    def counting(self) -> Mapping[int, Player]:
        """Gives the players of the games that were not thrown out."""
        return {game: player for game, player in self.players.items() if game not in self.thrown_out}

    @cached_property
    def played(self) -> Mapping[str, int]:
        """Gives the latest game that counts for each booking, by the booking's id."""
        return {player.booking: game for game, player in self.counting.items()}

    @cached_property
    def second_prizes(self) -> list[tuple[int, ...]]:
        """Lists each set of games that may be one person's, and has more of them than the producer has allowed."""
        return [
            games
            for games in _linked_games(self.counting)
            if len(games) > self.allowed_to(self.players[game].person for game in games)
            and not any(apart.issuperset(games) for apart in self.ruled_apart)
        ]

    def allowed_to(self, persons: Iterable[str]) -> int:
        """Gives how many prizes someone may have who is known by these ids."""
        return max((self.prizes_allowed.get(person, 1) for person in persons), default=1)

    def games_like(self, booking: Booking) -> list[int]:
        """Lists the games that count and may be this booking's person's."""
        name = name_key(booking.contestant)
        return [
            game
            for game, player in self.counting.items()
            if player.person == booking.person_id
            or player.booking == booking.id
            or (name in _names_of(player) and not towns_differ(player.hometown, booking.hometown))
        ]

    def games_in_the_way(self, booking: Booking) -> list[int]:
        """Lists the games beside which another for this booking would open a question. Mostly there are none."""
        games = self.games_like(booking)
        persons = (booking.person_id, *(self.players[game].person for game in games))
        return games if len(games) >= self.allowed_to(persons) else []


def _names_of(player: Player) -> set[str]:
    return {name_key(player.name), name_key(player.first_spelling)} - {""}


def _linked_games(players: Mapping[int, Player]) -> list[tuple[int, ...]]:
    """Sorts games into sets that may each be one person's, in time that grows only with their number.

    A name with no hometown could be anybody of that name, so it links them all.
    """
    without_a_town = {name for player in players.values() if not player.hometown for name in _names_of(player)}

    def marks_of(player: Player) -> Iterator[Hashable]:
        yield from (player.person, player.booking)
        for name in _names_of(player):
            yield name, "" if name in without_a_town else name_key(player.hometown)

    games_with: dict[Hashable, list[int]] = defaultdict(list)
    for game, player in players.items():
        for mark in marks_of(player):
            games_with[mark].append(game)
    sets = []
    for first in players:
        found: set[int] = set()
        to_visit = [first]
        while to_visit:
            linked = {game for mark in marks_of(players[to_visit.pop()]) for game in games_with.pop(mark, ())}
            to_visit += linked - found
            found |= linked
        if found:
            sets.append(tuple(sorted(found)))
    return sets
