"""Reads from a journal who has played and which questions are open, and keeps that up to date as entries are made.

One class follows the entries, whether they are read back or have just been made, so a console, a restarted one and the
papers cannot disagree.
"""

import functools
import heapq
import json
from collections.abc import Iterable
from dataclasses import replace

from studio.common.errors import Refused
from studio.games.game import Outcome
from studio.games.interface import Rules
from studio.games.rule_files import rules_from
from studio.journal.entries import Entry, action_in
from studio.journal.kinds import kinds_that_begin_a_game, kinds_where
from studio.journal.reader import Damaged, JournalReader, Row
from studio.show.asides import CheckChestCard, CorrectName
from studio.show.booking import Booking
from studio.show.commands import Action, SealedStart
from studio.show.console_commands import GiveReason
from studio.show.doubts import AdoptGame, RulingOnDoubt
from studio.show.people.commands import DifferentPeople, PlayTwice, ReplaceContestant
from studio.show.people.names import is_a_name
from studio.show.people.players import People, Player, walk_on_id
from studio.show.played_index import PlayedIndex
from studio.show.questions import Kind, Question
from studio.show.rule_changes import ChangeRules, PlannedRules, RulesOnRecord, source_of
from studio.show.rulings import Ruling
from studio.show.throws import KeepThrow, SetAside, UseThrow
from studio.show.traits import HasReason

_DO_NOT_COUNT = [outcome for outcome in Outcome if not outcome.counts]
_BOOKING_PATHS = tuple(f"detail.booking.{field}" for field in ("id", "person", "contestant", "hometown"))
_START_PATHS = (
    "result.seq",
    "at",
    "detail.restart",
    "detail.rules",
    "detail.booking.rules",
    "detail.question",
    "detail.planned",
)


def read_played_index(journal: JournalReader, up_to: int | None = None) -> PlayedIndex:
    """Reads who has played and what is in question, in the whole record or as far as entry `up_to`."""
    start = SealedStart.traits.kind
    others = journal.rows_of_kinds(kinds_where(lambda traits: traits.is_remembered and traits.kind != start))
    # Starts are most of these entries, and are slow to parse, so SQLite picks out what is needed of them.
    starts = journal.fields_of_kinds([start], (*_START_PATHS, *_BOOKING_PATHS))
    follower = _Follower(PlayedIndex())
    game_before = 0
    for seq, stored in heapq.merge(((row.n, row) for row in others), ((fields[2], fields) for fields in starts)):
        if up_to is not None and seq > up_to:
            break
        if isinstance(stored, Row):
            entry = journal.parse(stored)
            try:
                follower.follow(entry, journal.action_in(entry), game_before)
            except KeyError as missing:
                raise Damaged(journal.path, f"an entry of game {entry['game']} has lost its {missing}") from None
        else:
            _, game, _, at, is_restart, rules, own_file, question, planned, *booking = stored
            follower.follow_start(game, at, game_before if is_restart else 0, *(field or "" for field in booking))
            try:
                follower.follow_plans(_parse_plans(planned))
                follower.follow_terms(seq, game, None if is_restart else _parse_rules(rules), own_file or "", question)
            except (Refused, TypeError, ValueError, AttributeError):
                raise Damaged(journal.path, f"entry {seq} has lost its rules") from None
        game_before = stored[1]
    return follower.index()


@functools.lru_cache(maxsize=64)
def _parse_rules(stored: str) -> Rules:
    """Parses a start's rules. Nearly every start has the same text as one before it, so few are parsed."""
    return rules_from(json.loads(stored), "its rules")


def _parse_plans(stored: str | None) -> list[PlannedRules]:
    plans = json.loads(stored) if stored and stored != "[]" else ()
    return [PlannedRules(own_file, rules_from(rules, "its rules"), lines) for own_file, rules, lines in plans]


def index_after(index: PlayedIndex, entry: Entry, action: Action, game_before: int) -> PlayedIndex:
    """Gives the index as it is after `entry`, whose action is `action`.

    `game_before` is the number of the game that was in hand before it.
    """
    if not action.traits.is_remembered:
        return index
    follower = _Follower(index)
    follower.follow(entry, action, game_before)
    return follower.index()


def questions_left_open(entries: Iterable[Entry]) -> list[Question]:
    """Lists the questions that some entries raise and do not settle, such as those of another copy's game."""
    follower = _Follower(PlayedIndex())
    for entry in entries:
        follower.follow_questions(entry, action_in(entry))
    return follower.index().questions


class _Follower:
    def __init__(self, before: PlayedIndex) -> None:
        self._people_before = people = before.people
        self._players = dict(people.players)
        self._thrown_out = set(people.thrown_out)
        self._prizes_allowed = dict(people.prizes_allowed)
        self._ruled_apart = list(people.ruled_apart)
        self._raised = dict(before.raised)
        self._replacements = list(before.replacements)
        self._latest_start = before.latest_start
        self._rules = dict(before.rules)
        self._planned_lines = dict(before.planned_lines)

    def index(self) -> PlayedIndex:
        people = People(self._players, frozenset(self._thrown_out), self._prizes_allowed, tuple(self._ruled_apart))
        if people == self._people_before:  # That one has worked out its second prizes already.
            people = self._people_before
        replacements = tuple(self._replacements)
        return PlayedIndex(people, self._raised, replacements, self._latest_start, self._rules, self._planned_lines)

    def follow(self, entry: Entry, action: Action, game_before: int) -> None:
        self._follow_people(entry, action, game_before)
        self.follow_questions(entry, action)

    def follow_start(self, game: int, at: str, restarts: int, *booking: str) -> None:
        """Notes a start. `restarts` is the game that it takes the place of, or 0. `booking` is as `_player` takes."""
        self._players[game] = self._players[restarts] if restarts else _player(game, at, *booking)
        self._latest_start = at

    def follow_plans(self, planned: Iterable[PlannedRules]) -> None:
        for own_file, rules, lines in planned:
            source = source_of(rules.game, own_file)
            self._rules.setdefault(source, RulesOnRecord(rules))
            self._planned_lines[source] = frozenset(lines)

    def follow_terms(self, seq: int, game: int, rules: Rules | None, own_file: str, question: str) -> None:
        """Notes a start's rules, and any question about its loading. A restart keeps its rules, and so gives none."""
        if question:
            self._raised[seq] = Question(Kind.LOADING, (game,), question, (seq,))
        if rules is None:
            return
        source = source_of(rules.game, own_file)
        on_record = self._rules.get(source)
        if on_record is None or not (on_record.rules is rules or on_record.rules == rules):
            self._rules[source] = RulesOnRecord(rules)
        elif (change := self._raised.get(on_record.ruling)) and change.is_open:
            self._raised[on_record.ruling] = replace(change, games=(*change.games, game))

    def _follow_people(self, entry: Entry, action: Action, game_before: int) -> None:
        game = entry["game"]
        match action:
            case SealedStart(booking=booking):
                self.follow_start(game, entry["at"], game_before if action.restart else 0, *_fields_of(booking))
            case AdoptGame(booking=booking):
                self._players[game] = _player(game, action.began, *_fields_of(booking))
            case CorrectName(number, name):
                player = self._players[number]
                hometown = "" if action.is_another_name else player.hometown  # That may be the other person's.
                first = player.first_spelling if is_a_name(player.first_spelling) else name
                self._players[number] = player._replace(name=name, hometown=hometown, first_spelling=first)
            case ReplaceContestant(replaced, alternate, number):
                self._replacements.append(action)
                for source, lines in self._planned_lines.items():
                    if replaced.id in lines:  # The rule file goes with the place.
                        self._planned_lines[source] = lines | {alternate.id}
                if number:
                    player = _player(number, entry["at"], *_fields_of(alternate))
                    self._players[number] = player._replace(in_place_of=self._players[number])
            case PlayTwice(person, _, prizes):
                self._prizes_allowed[person] = prizes
            case DifferentPeople(games):
                self._ruled_apart.append(frozenset(games))
        if isinstance(action, Ruling | AdoptGame):  # A later ruling can undo a throw-out.
            (self._thrown_out.add if entry["result"]["outcome"] in _DO_NOT_COUNT else self._thrown_out.discard)(game)

    def follow_questions(self, entry: Entry, action: Action) -> None:
        seq, text = entry["result"]["seq"], entry["text"]
        games = () if action.traits.about == "show" else (entry["game"],)
        if isinstance(action, ChangeRules):
            self._rules[action.source] = RulesOnRecord(action.after, seq)
        match action:
            case SealedStart(rules, booking, restart=restart):
                self.follow_plans(action.planned)
                self.follow_terms(seq, entry["game"], None if restart else rules, booking.rules, action.question)
            case KeepThrow(throw, is_before_start=False) | SetAside(throw) if throw:
                self._raised[throw.seq] = Question(Kind.THROW, games, text, (throw.seq,))
            case UseThrow(throw) if throw:
                self._raised.pop(throw.seq, None)
            case CheckChestCard(matched=False):
                self._raised[seq] = Question(Kind.CHEST_CARD, games, text, (seq,))
            case ReplaceContestant(game=number) if number and entry["result"]["beat"] != "start":
                self._raised[seq] = Question(Kind.ALTERNATE, games, f"{text}, after play had begun", (seq,))
            case CorrectName(number):
                self._forget_open_questions(Kind.OTHER_NAME, number)  # They are about a name that has gone.
                if action.is_another_name:
                    self._raised[seq] = Question(Kind.OTHER_NAME, (number,), text, (seq,))
            case GiveReason(about, by, why) if about in self._raised:
                question = self._raised[about]
                self._raised[about] = replace(question, by=by or question.by, why=why or question.why)
            case HasReason(by=by, why=why) if action.traits.is_ruling:
                self._raised[seq] = Question(Kind.RULING, games, entry.get("summary", text), (seq,), by, why)

    def _forget_open_questions(self, kind: Kind, game: int) -> None:
        for seq, question in list(self._raised.items()):
            if (question.kind, question.games, question.is_open) == (kind, (game,), True):
                del self._raised[seq]


def _fields_of(booking: Booking) -> tuple[str, ...]:
    return booking.id, booking.person, booking.contestant, booking.hometown


def _player(game: int, began: str, booking_id: str, person: str, name: str, hometown: str) -> Player:
    own_id = booking_id or walk_on_id(game, began)
    return Player(own_id, person or own_id, name, hometown, name, is_walk_on=not booking_id)


def time_of_latest_start(journal: JournalReader) -> str:
    return next((entry["at"] for entry in journal.latest_of_kinds([SealedStart.traits.kind], 1)), "")


def read_played_bookings(journal: JournalReader) -> list[Booking]:
    """Lists the bookings that have had their game, as they were when it began, and also under any corrected name.

    A walk-on is among them if they have a name, with the id that the record gives them.
    """
    index = read_played_index(journal)
    starts = journal.fields_of_kinds(kinds_that_begin_a_game(), ("detail.booking",))
    bookings = {game: Booking(**json.loads(stored)) for _, game, stored in starts}
    bookings |= {replacement.game: replacement.alternate for replacement in index.replacements}
    first, corrected = [], []
    for game, player in index.people.counting.items():
        ids = {"id": player.booking, "person": "" if player.person == player.booking else player.person}
        first.append(bookings[game].model_copy(update=ids))
        if player.name != first[-1].contestant:
            corrected.append(first[-1].model_copy(update={"contestant": player.name}))
    walk_ons = {player.booking for player in index.people.players.values() if player.is_walk_on}
    return [booking for booking in (*first, *corrected) if booking.contestant or booking.id not in walk_ons]


def corrected_names(journal: JournalReader) -> dict[int, str]:
    """Gives the name of each game that no longer has the one that it began with, by the game's number.

    A correction may have been made while another game was in hand.
    """
    names = [(row.n, change.game, change.name) for row, change in journal.actions_of(CorrectName)]
    names += [(row.n, new.game, new.alternate.contestant) for row, new in journal.actions_of(ReplaceContestant)]
    return {game: name for _, game, name in sorted(names) if game}


def settled_doubts(journal: JournalReader) -> set[str]:
    """Gives the ids of the doubts that the producer has ruled on."""
    return {ruling.doubt for _, ruling in journal.actions_of(RulingOnDoubt)}
