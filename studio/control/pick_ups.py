"""Reads from the journal all that a pick-up needs, so that its entry replays with nothing left to look up."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.games.picture import Picture
from studio.journal.kinds import traits_of
from studio.journal.reader import JournalReader
from studio.journal.replay import history_of_game
from studio.show.console_commands import PickUp
from studio.show.public_view import picture_in, picture_with_no_game


def fill_in_pick_up(pick_up: PickUp, journal: JournalReader) -> PickUp:
    entry = journal.entry(pick_up.beat)
    if entry is None or not entry["game"]:
        raise Refused(f"Entry {pick_up.beat} is not a beat of any game. Pick one from the list.")
    history = history_of_game(journal, entry["game"])
    name = history.booking.contestant  # which may have been corrected since
    text = next((beat.text for beat in history.beats if beat.seq == pick_up.beat), "")
    picture: Picture = {**picture_in(entry["result"]), "contestant": name}
    pick_up = replace(pick_up, beat_text=text, picture=picture, booking=history.booking)

    if pick_up.waits:
        first_frame = picture_with_no_game()
        before = journal.entry(pick_up.beat - 1)
        if before and before["game"] == entry["game"]:
            first_frame = {**picture_in(before["result"]), "contestant": name, "pending": before["result"]["pending"]}
        pick_up = replace(pick_up, first_frame=first_frame)
    if pick_up.fires_cues and traits_of(entry["kind"]).is_beat:
        pick_up = replace(pick_up, cues=history.beats[history.index_of(pick_up.beat)].game.beats)
    return pick_up
