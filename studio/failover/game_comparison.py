"""Finds the games in which a branch differs from the record.

A game does not differ if the record's version of it has stood, at the fork or since, where the branch leaves it. That
covers a branch with nothing but a hold in it, and one whose moves the operator entered again after a take-over. A
finished game stands at its outcome and prize. One in play stands where its pieces are. But if only the
branch knows of a throw that was not taken, or of a card that differed, that is a doubt all the same.

The record's version of a game is the one with the same start. For a game that was started after the fork, it is one
that was also started after the fork, under the same name, or for the same booking under one that is alike.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from studio.common.money import Currency
from studio.failover.branches import Branch
from studio.games.game import Outcome
from studio.games.picture import currency_in
from studio.journal.entries import BadEntry, Entry, action_in
from studio.journal.kinds import kinds_that_begin_a_game, kinds_where
from studio.journal.played import questions_left_open
from studio.journal.reader import JournalReader, Row
from studio.show.commands import Propose, SealedStart
from studio.show.doubts import AdoptGame, Doubt, SettleDoubt
from studio.show.people.commands import ReplaceContestant
from studio.show.people.players import may_be_same_person
from studio.show.public_view import picture_in
from studio.show.questions import Kind

_MOVES_KEPT = 300


class _Position(NamedTuple):
    outcome: Outcome
    amount: int  # the prize, or the bank of a game in play
    currency: Currency
    pieces: str = ""  # a digest, for a game in play

    def __str__(self) -> str:
        return self.outcome.describe_standing(self.amount, self.amount, self.currency)


@dataclass
class _Version:
    """One copy's version of a game."""

    start_row: Row
    entries: list[Entry]  # from its start

    def __post_init__(self) -> None:
        start = action_in(self.entries[0])
        if not isinstance(start, SealedStart | AdoptGame):
            raise BadEntry
        self.start = start
        replacements = (action_in(entry) for entry in self.entries if entry["kind"] == ReplaceContestant.traits.kind)
        alternates = [new.alternate for new in replacements if isinstance(new, ReplaceContestant) and new.game]
        self.booking = alternates[-1] if alternates else start.booking
        self.origin = start.origin if isinstance(start, AdoptGame) else self.start_row.hash

    @property
    def subject(self) -> str:
        return f"{self.booking.contestant or 'A walk-on'}, {self.start.rules.title}"

    @property
    def position(self) -> _Position:
        return _position_after(self.entries[-1])

    @property
    def names(self) -> set[str]:
        """Gives every name that the contestant has had in this version, corrections included, ignoring case."""
        return {entry["result"]["contestant"].casefold() for entry in self.entries}

    def positions_since(self, fork: int) -> list[_Position]:
        before = [entry for entry in self.entries if entry["result"]["seq"] <= fork]
        return [_position_after(entry) for entry in self.entries[max(0, len(before) - 1) :]]


def _position_after(entry: Entry) -> _Position:
    result = entry["result"]
    if result["outcome"] is None:
        raise BadEntry
    outcome = Outcome(result["outcome"])
    if outcome is not Outcome.PLAYING:
        return _Position(outcome, result["winnings"] or 0, currency_in(result))
    pieces = json.dumps(picture_in(result), sort_keys=True)
    return _Position(outcome, result["bank"], currency_in(result), hashlib.sha256(pieces.encode()).hexdigest()[:8])


def games_that_differ(branch: Branch, journal: JournalReader) -> Iterator[Doubt]:
    """Yields a doubt for each game in which the branch differs from the record.

    Raises BadEntry or Damaged if the branch holds something that no console could have written.
    """
    starts = {row.game: row for row in journal.rows_of_kinds(kinds_that_begin_a_game())}
    theirs = _versions_in(branch, journal, starts)
    origins = {version.origin for version in theirs}
    ours = [
        _Version(row, journal.entries_of_game(number))
        for number, row in starts.items()
        if row.n > branch.fork or row.hash in origins or row.kind == AdoptGame.traits.kind
    ]
    # These may be a game that was entered again. Each can stand for only one of the branch's games.
    unclaimed = [version for version in ours if version.start_row.n > branch.fork and version.origin not in origins]
    for version in theirs:
        same_game = [own for own in ours if own.origin == version.origin]
        same_person = [own for own in unclaimed if _is_same_contestant(own, version)]
        surely_same = same_game + [own for own in same_person if _is_entered_alike(own, version)]
        agreeing = [own for own in surely_same if version.position in own.positions_since(branch.fork)]
        if version.booking != version.start.booking:  # An alternate played it there, and must have here too.
            agreeing = [own for own in agreeing if version.booking.contestant.casefold() in own.names]
        if not agreeing:
            yield _doubt_about(version, same_game or same_person[-1:], branch.copy)
            continue
        if agreeing[0] in unclaimed:
            unclaimed.remove(agreeing[0])
        yield from _doubts_about_the_floor(version, agreeing[0], branch)


def _versions_in(branch: Branch, journal: JournalReader, our_starts: dict[int, Row]) -> list[_Version]:
    rows_by_game: dict[int, list[Row]] = defaultdict(list)
    for row in branch.rows:
        if row.game:
            rows_by_game[row.game].append(row)
    versions = []
    for number, rows in rows_by_game.items():
        entries = [journal.parse(row) for row in rows]
        if rows[0].kind in kinds_that_begin_a_game():
            versions.append(_Version(rows[0], entries))
        elif number in our_starts:
            shared = [entry for entry in journal.entries_of_game(number) if entry["result"]["seq"] <= branch.fork]
            versions.append(_Version(our_starts[number], shared + entries))
        else:
            raise BadEntry
    return versions


def _is_same_contestant(ours: _Version, theirs: _Version) -> bool:
    one = ours.booking
    other = theirs.booking
    if one.id and one.id == other.id and may_be_same_person(one, other):
        return True
    if (one.contestant, one.game) != (other.contestant, other.game):
        return False
    # Two nameless walk-ons who won the same prize may well be two people.
    return bool(one.contestant) or theirs.position.outcome is Outcome.PLAYING


def _is_entered_alike(ours: _Version, theirs: _Version) -> bool:
    """Says whether our version is surely theirs, entered again.

    They must share a name, since one that is only alike may be another person's. A walk-on cannot stand for a booking's
    finished game, since that would leave the booking free to play again.
    """
    if theirs.booking.id and not ours.booking.id and theirs.position.outcome is not Outcome.PLAYING:
        return False
    return not ours.names.isdisjoint(theirs.names)


def _doubt_about(theirs: _Version, ours: list[_Version], copy: str) -> Doubt:
    start = theirs.start
    position = theirs.position
    doubt_id = f"game {theirs.origin[:16]} {position.outcome} {position.amount} {position.pieces}".strip()
    subject = theirs.subject
    here = _describe_ours(ours[-1], theirs) if ours else "No such game"
    summary = f"Left out the version in {copy} of {subject} ({position}). This record has {here[0].lower()}{here[1:]}"
    moves = _moves_of(theirs)[-_MOVES_KEPT:]
    adoption = None
    if position.outcome is not Outcome.PLAYING:
        adoption = AdoptGame(
            doubt=doubt_id,
            copy=copy,
            origin=theirs.origin,
            replaces=tuple(own.start_row.game for own in ours),
            rules=start.rules,
            booking=theirs.booking,
            outcome=position.outcome,
            prize=position.amount,
            began=start.began if isinstance(start, AdoptGame) else theirs.entries[0]["at"],
            moves=moves,
        )
    sentence = f"{copy} differs from this record. {subject}. There: {position}. Here: {here}."
    settlement = SettleDoubt(doubt=doubt_id, summary=summary)
    return Doubt(doubt_id, copy, subject, here, str(position), sentence, settlement, adoption, moves)


def _doubts_about_the_floor(theirs: _Version, ours: _Version, branch: Branch) -> Iterator[Doubt]:
    """Yields a doubt about a game that agrees, if only the branch has a question on a throw or a chest's card."""
    since_fork = (entry for entry in theirs.entries if entry["result"]["seq"] > branch.fork)
    kinds = (Kind.THROW, Kind.CHEST_CARD)
    found = [question.subject for question in questions_left_open(since_fork) if question.kind in kinds]
    found += _throw_left_pending(theirs, ours, branch.fork)
    if found:
        there = "; ".join(found)
        doubt_id = f"floor {theirs.origin[:16]} {hashlib.sha256(there.encode()).hexdigest()[:8]}"
        here = f"Game {ours.start_row.game} has no such entry"
        sentence = f"{branch.copy} has what this record lacks. {theirs.subject}. There: {there}."
        settlement = SettleDoubt(
            doubt=doubt_id, summary=f"Game {ours.start_row.game} stands, though {branch.copy} has: {there}"
        )
        yield Doubt(doubt_id, branch.copy, theirs.subject, here, there, sentence, settlement, None, _moves_of(theirs))


def _throw_left_pending(theirs: _Version, ours: _Version, fork: int) -> list[str]:
    """Describes the floor's move with which the branch ends, unless our version had that move there too."""
    proposals = [entry for entry in theirs.entries if entry["kind"] == Propose.traits.kind]
    last = theirs.entries[-1]["result"]
    if not proposals or last["pending"] is None or theirs.position.outcome is not Outcome.PLAYING:
        return []
    proposal = proposals[-1]
    is_the_floors = proposal["source"].kind == "hardware" and proposal["result"]["seq"] > fork
    given_here = [entry["result"]["pending"] for entry in ours.entries if _position_after(entry) == theirs.position]
    return [f"{proposal['text']}, from the floor"] if is_the_floors and last["pending"] not in given_here else []


def _describe_ours(ours: _Version, theirs: _Version) -> str:
    booking = ours.booking
    whose = ""
    if ours.names.isdisjoint(theirs.names):
        whose = f", of {booking.contestant}"
    elif theirs.booking.id and not booking.id:
        whose = ", as a walk-on"
    return f"Game {ours.start_row.game}{whose}: {ours.position}"


def _moves_of(version: _Version) -> tuple[str, ...]:
    earlier = version.start.moves if isinstance(version.start, AdoptGame) else ()
    kinds = kinds_where(lambda traits: traits.is_beat or traits.is_remembered)
    shown = [entry for entry in version.entries if entry["kind"] in kinds]
    return (*earlier, *(f"{datetime.fromisoformat(entry['at']):%H:%M:%S} {entry['text']}" for entry in shown))
