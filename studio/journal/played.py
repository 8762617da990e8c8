"""Reads from a journal who has played and what has been ruled, and keeps that up to date as entries are made."""

import json
from dataclasses import replace

from studio.games.game import Outcome
from studio.journal.entries import BEGINS_A_GAME, RULING_KINDS, Entry
from studio.journal.reader import Damaged, JournalReader
from studio.show.booking import Booking
from studio.show.played_index import RULINGS_LISTED, PlayedIndex, RulingMade, booking_ids_after_start


def read_played_index(journal: JournalReader) -> PlayedIndex:
    """Every game is counted, however long the record. Only the list of rulings is limited."""
    index = PlayedIndex()
    for entry in journal.latest_of_kinds(("explain", *RULING_KINDS), RULINGS_LISTED):
        try:
            index = _with_ruling_or_reason(index, entry)
        except KeyError as missing:
            raise Damaged(journal.path, f"an entry of game {entry['game']} has lost its {missing}") from None

    booking_ids: dict[int, str] = {}
    outcomes: dict[int, str] = {}  # as each game's start or its last ruling left it. Only a ruling throws a game out.
    game_before = 0
    paths = ("detail.booking.id", "detail.restart", "result.outcome")
    for kind, game, booking_id, is_restart, outcome in journal.fields_of_kinds(("start", *RULING_KINDS), paths):
        if kind in BEGINS_A_GAME:
            booking_ids |= booking_ids_after_start(booking_ids, game, booking_id, game_before if is_restart else 0)
        outcomes[game] = outcome
        game_before = game
    thrown_out = frozenset(game for game, outcome in outcomes.items() if outcome == Outcome.VOID)
    return replace(index, booking_ids=booking_ids, thrown_out=thrown_out, latest_start=time_of_latest_start(journal))


def time_of_latest_start(journal: JournalReader) -> str:
    return next((entry["at"] for entry in journal.latest_of_kinds(("start",), 1)), "")


def read_played_bookings(journal: JournalReader) -> list[Booking]:
    """The bookings that have had their game, as they were when it began, and also under any corrected name."""
    games_that_count = set(read_played_index(journal).played.values())
    starts = journal.fields_of_kinds(BEGINS_A_GAME, ("detail.booking",))
    bookings = {game: Booking(**json.loads(stored)) for _, game, stored in starts if game in games_that_count}
    corrected = [
        bookings[game].model_copy(update={"contestant": name})
        for game, name in corrected_names(journal).items()
        if game in bookings
    ]
    return [booking for booking in (*bookings.values(), *corrected) if booking.id]


def corrected_names(journal: JournalReader) -> dict[int, str]:
    """By game. A correction may have been made while another game was in hand."""
    return {game: name for _, _, game, name in journal.fields_of_kinds(("rename",), ("detail.game", "detail.name"))}


def settled_doubts(journal: JournalReader) -> set[str]:
    """The ids of the doubts that the producer has ruled on."""
    return {doubt for _, _, doubt in journal.fields_of_kinds(("settle", "adopt"), ("detail.doubt",))}


def index_after(index: PlayedIndex, entry: Entry, game_before: int) -> PlayedIndex:
    """`game_before` is the number of the game that was in hand before this entry."""
    detail = entry["detail"]
    if entry["kind"] in BEGINS_A_GAME:
        index = index.with_start(entry["game"], detail["booking"]["id"], game_before if detail.get("restart") else 0)
    if entry["kind"] == "start":
        return replace(index, latest_start=entry["at"])
    return _with_ruling_or_reason(index, entry)


def _with_ruling_or_reason(index: PlayedIndex, entry: Entry) -> PlayedIndex:
    kind = entry["kind"]
    detail = entry["detail"]
    if kind in RULING_KINDS:
        why = detail["why"] if detail["by"] else ""
        ruling = RulingMade(entry["game"], entry.get("summary", entry["text"]), why)
        return index.with_ruling(entry["result"]["seq"], ruling, entry["result"]["outcome"] == Outcome.VOID)
    if kind == "explain" and detail["by"] and detail["why"]:
        return index.with_reason(detail["ruling"], detail["why"])
    return index
