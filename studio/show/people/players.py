"""Who has played each game, and which games may be one person's.

A *person* has an id in the show. A booking gives its person's id, and a walk-on gets one from their first game. But an
id is only as good as whoever typed the rundown, so two games under what may be one name are taken for one person's too,
unless their hometowns differ or the producer has ruled that they are two people.
"""

import functools
import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from studio.show.booking import Booking
from studio.show.people.names import ALIKE, NameBook, is_a_name, likeness, may_be_one_name, may_be_one_town, name_key


def may_be_from_one_town(one: "Booking | Player", other: "Booking | Player") -> bool:
    return may_be_one_town(one.hometown, other.hometown)


def may_be_same_person(one: Booking, other: Booking) -> bool:
    """Says whether two bookings have names that are the same or alike, and are not from different towns."""
    is_alike = name_key(one.contestant) == name_key(other.contestant)
    is_alike = is_alike or likeness(one.contestant, other.contestant) >= ALIKE
    return is_alike and may_be_from_one_town(one, other)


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

    def games_of_line(self, booking_id: str) -> list[int]:
        return [game for game, player in self.counting.items() if player.booking == booking_id]

    def has_had_all_games(self, booking_id: str, person: str) -> bool:
        return len(self.games_of_line(booking_id)) >= self.allowed_to([person])

    def allowed_to(self, persons: Iterable[str]) -> int:
        """Gives how many prizes someone may have who is known by these ids."""
        return max((self.prizes_allowed.get(person, 1) for person in persons), default=1)

    def games_like(self, booking: Booking) -> list[int]:
        """Lists the games that count and may be this booking's person's."""
        return [
            game
            for game, player in self.counting.items()
            if player.person == booking.person_id
            or player.booking == booking.id
            or (
                any(may_be_one_name(name, booking.contestant) for name in _names_of(player))
                and may_be_from_one_town(player, booking)
            )
        ]

    def games_in_the_way(self, booking: Booking) -> list[int]:
        """Lists the games beside which another for this booking would open a question. Mostly there are none."""
        games = self.games_like(booking)
        persons = (booking.person_id, *(self.players[game].person for game in games))
        return games if len(games) >= self.allowed_to(persons) else []


def _names_of(player: Player) -> list[str]:
    return [name for name in dict.fromkeys((player.name, player.first_spelling)) if is_a_name(name)]


def _linked_games(players: Mapping[int, Player]) -> list[tuple[int, ...]]:
    """Sorts games into sets that may each be one person's, comparing towns only among those whose names are alike.

    A name with no hometown could be anybody of that name, so it links them all.
    """
    book = NameBook()
    towns_of: dict[str, set[str]] = defaultdict(set)  # by the key of a name

    @functools.cache
    def marks_of_name(name: str, town: str) -> list[Hashable]:
        """Gives a mark for this name and town, and one for each that came before and may be the same."""
        book.add(name)
        towns_of[name_key(name)].add(town)
        keys = book.keys_like(name)
        return [(key, other) for key in keys for other in towns_of[key] if may_be_one_town(town, other)]

    def marks_of(player: Player) -> Iterator[Hashable]:
        yield from (player.person, player.booking)
        for name in _names_of(player):
            yield from marks_of_name(name, player.hometown)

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
