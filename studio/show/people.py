"""Who has played each game, and which games may be one person's.

A *person* has an id in the show. A booking gives its person's id, and a walk-on gets one from their first game. But an
id is only as good as whoever typed the rundown, so two games under one name are taken for one person's too, unless
their hometowns differ or the producer has ruled that they are two people.
"""

import difflib
import functools
import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from studio.show.booking import Booking

ALIKE = 0.85  # Two names that are this alike, from 0 to 1, may be one person's.
_WORDS_ALIKE = 0.8
_SHORTEST_SLIP = 3
_TOWNS_ALIKE = 0.75
_STATE_OR_NUMBER = re.compile(r"\b([A-Z]{2}|\d+)$")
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
    if any(map(str.isdigit, word + other)) or min(len(word), len(other)) < _SHORTEST_SLIP:
        return word == other
    return (word[0] == other[0] and sorted(word) == sorted(other)) or likeness(word, other) >= _WORDS_ALIKE


def towns_differ(one: str, other: str) -> bool:
    return bool(one and other) and name_key(one) != name_key(other)


def may_be_one_town(one: "Booking | Player", other: "Booking | Player") -> bool:
    """Says whether two hometowns are the same, or missing, or as near as "Erie" is to "Eire" or to "Erie, PA"."""
    return _may_be_one_town(one.hometown, other.hometown)


def _may_be_one_town(one: str, other: str) -> bool:
    if not towns_differ(one, other):
        return True
    endings = [_STATE_OR_NUMBER.search(town) for town in (one, other)]
    if endings[0] and endings[1] and towns_differ(endings[0][0], endings[1][0]):  # as the many Springfields do
        return False
    shorter, longer = sorted((name_key(one), name_key(other)), key=len)
    return longer.startswith(shorter) or likeness(shorter, longer) >= _TOWNS_ALIKE


def may_be_same_person(one: Booking, other: Booking) -> bool:
    """Says whether two bookings have names that are the same or alike, and are not from different towns."""
    is_alike = name_key(one.contestant) == name_key(other.contestant)
    is_alike = is_alike or likeness(one.contestant, other.contestant) >= ALIKE
    return is_alike and may_be_one_town(one, other)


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
    in_place_of: "Player | None" = None  # whose game it was, if an alternate took it over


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
            or (name in _names_of(player) and may_be_one_town(player, booking))
        ]

    def games_in_the_way(self, booking: Booking) -> list[int]:
        """Lists the games beside which another for this booking would open a question. Mostly there are none."""
        games = self.games_like(booking)
        persons = (booking.person_id, *(self.players[game].person for game in games))
        return games if len(games) >= self.allowed_to(persons) else []


def _names_of(player: Player) -> set[str]:
    return {name_key(player.name), name_key(player.first_spelling)} - {""}


def _linked_games(players: Mapping[int, Player]) -> list[tuple[int, ...]]:
    """Sorts games into sets that may each be one person's, comparing towns only among those of one name.

    A name with no hometown could be anybody of that name, so it links them all.
    """
    towns_of: dict[str, set[str]] = defaultdict(set)
    for player in players.values():
        for name in _names_of(player):
            towns_of[name].add(player.hometown)

    @functools.cache
    def towns_like(name: str, town: str) -> list[str]:
        return [other for other in towns_of[name] if _may_be_one_town(town, other)]

    def marks_of(player: Player) -> Iterator[Hashable]:
        yield from (player.person, player.booking)
        for name in _names_of(player):
            yield from ((name, town) for town in towns_like(name, player.hometown))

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
