"""Reads an episode's winners from the journal.

A game's prize is what its latest entry recorded. So every ruling counts, and a demonstration, which leaves the prize
alone, does not.
"""

from collections.abc import Sequence

from studio.games.picture import currency_in
from studio.journal.entries import Entry, action_in
from studio.journal.episodes import GameStart, episode_of_each_game, read_starts
from studio.journal.played import corrected_names
from studio.journal.reader import JournalReader
from studio.show.asides import CorrectName
from studio.show.cards import Recap, Winner
from studio.show.commands import SealedStart
from studio.show.doubts import AdoptGame
from studio.show.people.commands import ReplaceContestant
from studio.show.state import ShowState


def recap_on_air(state: ShowState, journal: JournalReader, unwritten: Sequence[Entry] = ()) -> Recap:
    card = state.carried_over.card
    return read_recap(journal, card.game, unwritten) if card and card.kind == "recap" else Recap()


def read_recap(journal: JournalReader, game: int, unwritten: Sequence[Entry] = (), up_to: int = 0) -> Recap:
    """Reads the winners of that game's episode. `unwritten` are entries that are about to follow the journal's.

    Given the number of an entry as `up_to`, the prizes are as they stood then.
    """
    starts = read_starts(journal)
    names = corrected_names(journal)
    for entry in unwritten:
        match action_in(entry):
            case SealedStart(booking=booking) | AdoptGame(booking=booking):
                starts.append(GameStart(entry["game"], entry["at"], booking.episode))
            case CorrectName(number, name):
                names[number] = name
            case ReplaceContestant(_, alternate, number):
                names[number] = alternate.contestant
    episodes = episode_of_each_game(starts)
    games = [number for number, episode in episodes.items() if episode == episodes[game]]

    last_entries = journal.last_entries_of(games, up_to or journal.last().n)
    results = {entry["game"]: entry["result"] for entry in (*last_entries, *unwritten)}
    players = (
        Winner(names.get(number, result["contestant"]), result["winnings"] or 0, currency_in(result))
        for number in games
        if (result := results.get(number))
    )
    return Recap.of(episodes[game].name, players)
