"""Reads from a journal who has played and what has been ruled, and keeps that up to date as entries are made."""

import json
from dataclasses import replace

from studio.games.game import Outcome
from studio.journal.entries import Entry
from studio.journal.kinds import kinds_that_begin_a_game, kinds_where
from studio.journal.reader import Damaged, JournalReader
from studio.show.asides import CorrectName
from studio.show.booking import Booking
from studio.show.commands import Action, SealedStart
from studio.show.console_commands import GiveReason
from studio.show.doubts import AdoptGame, RulingOnDoubt
from studio.show.played_index import RULINGS_LISTED, PlayedIndex, RulingMade, booking_ids_after_start
from studio.show.traits import HasReason

_DO_NOT_COUNT = [outcome for outcome in Outcome if not outcome.counts]


def read_played_index(journal: JournalReader) -> PlayedIndex:
    """Reads who has played and what has been ruled.

    Every game is counted, however long the record. Only the list of rulings is limited.
    """
    index = PlayedIndex()
    rulings = kinds_where(lambda traits: traits.is_ruling)
    for entry in journal.latest_of_kinds([GiveReason.traits.kind, *rulings], RULINGS_LISTED):
        try:
            index = _with_ruling_or_reason(index, entry, journal.action_in(entry))
        except KeyError as missing:
            raise Damaged(journal.path, f"an entry of game {entry['game']} has lost its {missing}") from None

    booking_ids: dict[int, str] = {}
    outcomes: dict[int, str] = {}  # as each game's start or its last ruling left it. Only a ruling throws a game out.
    game_before = 0
    beginnings = kinds_that_begin_a_game()
    paths = ("detail.booking.id", "detail.restart", "result.outcome")
    for kind, game, booking_id, is_restart, outcome in journal.fields_of_kinds([*beginnings, *rulings], paths):
        if kind in beginnings:
            booking_ids |= booking_ids_after_start(booking_ids, game, booking_id, game_before if is_restart else 0)
        outcomes[game] = outcome
        game_before = game
    thrown_out = frozenset(game for game, outcome in outcomes.items() if outcome in _DO_NOT_COUNT)
    return replace(index, booking_ids=booking_ids, thrown_out=thrown_out, latest_start=time_of_latest_start(journal))


def time_of_latest_start(journal: JournalReader) -> str:
    return next((entry["at"] for entry in journal.latest_of_kinds([SealedStart.traits.kind], 1)), "")


def read_played_bookings(journal: JournalReader) -> list[Booking]:
    """Lists the bookings that have had their game, as they were when it began, and also under any corrected name."""
    games_that_count = set(read_played_index(journal).played.values())
    starts = journal.fields_of_kinds(kinds_that_begin_a_game(), ("detail.booking",))
    bookings = {game: Booking(**json.loads(stored)) for _, game, stored in starts if game in games_that_count}
    corrected = [
        bookings[game].model_copy(update={"contestant": name})
        for game, name in corrected_names(journal).items()
        if game in bookings
    ]
    return [booking for booking in (*bookings.values(), *corrected) if booking.id]


def corrected_names(journal: JournalReader) -> dict[int, str]:
    """Gives the latest corrected name of each game that has one, by the game's number.

    A correction may have been made while another game was in hand.
    """
    return {correction.game: correction.name for _, correction in journal.actions_of(CorrectName)}


def settled_doubts(journal: JournalReader) -> set[str]:
    """Gives the ids of the doubts that the producer has ruled on."""
    return {ruling.doubt for _, ruling in journal.actions_of(RulingOnDoubt)}


def index_after(index: PlayedIndex, entry: Entry, action: Action, game_before: int) -> PlayedIndex:
    """Gives the index as it is after `entry`, whose action is `action`.

    `game_before` is the number of the game that was in hand before it.
    """
    if isinstance(action, SealedStart):
        index = index.with_start(entry["game"], action.booking.id, game_before if action.restart else 0)
        return replace(index, latest_start=entry["at"])
    if isinstance(action, AdoptGame):
        index = index.with_start(entry["game"], action.booking.id, 0)
    return _with_ruling_or_reason(index, entry, action)


def _with_ruling_or_reason(index: PlayedIndex, entry: Entry, action: Action) -> PlayedIndex:
    if isinstance(action, GiveReason) and action.by and action.why:
        return index.with_reason(action.ruling, action.why)
    if isinstance(action, HasReason) and action.traits.is_ruling:
        ruling = RulingMade(entry["game"], entry.get("summary", entry["text"]), action.why if action.by else "")
        return index.with_ruling(entry["result"]["seq"], ruling, entry["result"]["outcome"] in _DO_NOT_COUNT)
    return index
