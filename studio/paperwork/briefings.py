"""Chooses the briefings to write before a taping: whose, and under which rules. A live record is not needed."""

from pathlib import Path

from studio.common.errors import Refused, quoted
from studio.common.files.saving import save_bytes
from studio.games.interface import Rules
from studio.games.registry import GAMES
from studio.journal.played import read_played_index
from studio.journal.reader import journal_exists
from studio.journal.show_folder import journal_path
from studio.paperwork.audit import open_live_journal
from studio.paperwork.written_papers import is_our_untouched_pdf
from studio.rundown.store import load_rundown
from studio.settings.show_settings import load_settings
from studio.show.booking import Booking
from studio.show.people.running_order import running_order
from studio.show.played_index import PlayedIndex

TITLE = "Briefings"


def blank_bookings() -> list[Booking]:
    return [Booking(game=game) for game in GAMES]


def bookings_to_brief(folder: Path, episode: str | None = None) -> list[Booking]:
    """Lists the bookings that are still to play, in their order. Refuses an episode that has none."""
    index = PlayedIndex()
    if journal_exists(journal_path(folder, live=True)):
        with open_live_journal(folder) as journal:
            index = read_played_index(journal)
    order = running_order(load_rundown(folder), index.replacements)
    waiting = [line for line in order if line.is_in_the_order and line.id not in index.played]
    if episode is None:
        return waiting
    chosen = [line for line in waiting if line.episode.casefold() == episode.strip().casefold()]
    if not chosen:
        others = ", ".join(dict.fromkeys(line.episode for line in waiting if line.episode))
        cure = f"Use one of: {others}." if others else "Leave --episode out."
        raise Refused(f"Nobody is still to play in episode {quoted(episode)}. {cure}")
    return chosen


def rules_in_force(folder: Path, bookings: list[Booking]) -> list[Rules]:
    """Gives the rules that each booking would be played under if it began now."""
    rule_files = load_settings(folder).rule_files(folder)
    needed = [(booking.game, booking.rules) for booking in bookings]
    rules = {file: rule_files.load(*file) for file in dict.fromkeys(needed)}
    return [rules[file] for file in needed]


def save_briefings(out: Path, pdf: bytes) -> None:
    """Saves the PDF. It replaces earlier briefings that nobody has signed, and no other file."""
    try:
        may_replace = not out.exists() or (out.is_file() and is_our_untouched_pdf(out.read_bytes(), TITLE))
    except OSError as error:
        raise Refused(f"{out} cannot be read: {error.strerror}. Give another --out.") from None
    if not may_replace:
        raise Refused(f"{out} is not briefings as this program wrote them, so it was left as it is. Give a new name.")
    save_bytes(out, pdf)
