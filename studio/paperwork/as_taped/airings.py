"""Replays a game from the journal to find each view that the boards were sent, and when.

The views are public ones, so they cannot hold what is in an unopened chest. A game can come back on air after another
has begun, for a pick-up or if a ruling puts it back in play. While the other game has the boards, this one's graphics
are cleared.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from studio.common.timecode import timecode_at
from studio.journal.entries import Entry
from studio.journal.reader import JournalReader
from studio.journal.recaps import read_recap
from studio.journal.replay import replay_by_entry
from studio.show.card_view import card_fields, name_card_fields
from studio.show.cards import Recap
from studio.show.console_commands import PickUp, VisitGame
from studio.show.game_history import GameHistory
from studio.show.public_view import ShowIdentity, View, booking_fields, public_view
from studio.show.state import ShowState


class Airing(NamedTuple):
    """One entry, and the view that it gave."""

    at: datetime
    timecode: str
    rate: str
    view: View
    is_own: bool  # whether the boards had this game then, and not another or a pick-up of another
    unfinished: bool


def read_airings(journal: JournalReader, history: GameHistory, reveal_ms: int) -> list[Airing]:
    """Lists the views that aired for a game, with the contestant's name and photo as `history` gives them.

    `reveal_ms` serves for entries too old to have their own.
    """
    airings: list[Airing] = []
    for entry, state, is_on_air in _entries_around(journal, history):
        reveal_ms = entry.get("reveal_ms", reveal_ms)
        is_own = is_on_air and _shows_game(state, history)
        if is_on_air:
            view = _view_of(journal, state, reveal_ms, history, is_own)
        else:
            view = {**airings[-1].view, "visible": False, "card": ""}
        at = datetime.fromisoformat(entry["at"])
        timecode = timecode_at(at, entry["fps"], state.carried_over.jam)
        airings.append(
            Airing(at, timecode, entry["fps"], view, is_own, entry["game"] == history.number and state.unfinished)
        )
    return airings


def _shows_game(state: ShowState, history: GameHistory) -> bool:
    if state.pickup:
        return any(beat.seq == state.pickup.beat for beat in history.beats)
    return state.in_hand().number == history.number


def _entries_around(journal: JournalReader, history: GameHistory) -> Iterator[tuple[Entry, ShowState, bool]]:
    """Yields each entry that belongs in the game's clip, with True, and each that took the boards away, with False."""
    beats = {beat.seq for beat in history.beats}
    games = {row.game for row, pick_up in journal.actions_of(PickUp) if pick_up.beat in beats}
    games.add(history.number)
    steps = {state.seq: (entry, state) for game in games for entry, state in replay_by_entry(journal, game)}
    on_air = {
        seq
        for seq, (entry, state) in steps.items()
        if (entry["game"] == history.number or _shows_game(state, history)) and not state.away_from
    }
    for seq in sorted(on_air):
        entry, state = steps[seq]
        yield entry, state, True
        following = None if seq + 1 in on_air else journal.entry(seq + 1)
        if following and following["kind"] != VisitGame.traits.kind:
            after = next(later for _, later in replay_by_entry(journal, following["game"]) if later.seq == seq + 1)
            yield following, after, False


def _view_of(journal: JournalReader, state: ShowState, reveal_ms: int, history: GameHistory, is_own: bool) -> View:
    card = state.carried_over.card
    recap = read_recap(journal, card.game, up_to=state.seq) if card and card.kind == "recap" else Recap()
    view = public_view(state, ShowIdentity(journal.show, live=True, reveal_ms=reveal_ms))
    view = {**view, **card_fields(state, [history.booking] if history.booking.id else [], recap)}
    if is_own and view["game"]:
        view = {**view, **booking_fields(history.booking), "contestant": history.booking.contestant}
    if is_own and card and card.kind == "name" and card.booking is None:
        view = {**view, **name_card_fields(history.booking)}
    return view
