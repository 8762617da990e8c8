"""Reads which looks a record has aired."""

from studio.journal.entries import BadEntry, carried_over_in
from studio.journal.reader import JournalReader
from studio.show.looks import AirLooks, Looks


def looks_of_game(journal: JournalReader, number: int) -> Looks | None:
    """Gives the looks that were on air as a game began, or None if an earlier release taped it."""
    first = next(iter(journal.entries_of_game(number)), None)
    if first is None or "looks" not in first.get("standing", {}):
        return None
    try:
        carried_over = carried_over_in(first)
    except BadEntry:
        return None
    return carried_over.looks if carried_over else None


def is_from_before_looks(journal: JournalReader) -> bool:
    """Says whether an earlier release taped the game in hand, and no look has been put on air since."""
    number = journal.last().game
    return bool(number) and first_looks_aired(journal) is None and looks_of_game(journal, number) is None


def first_looks_aired(journal: JournalReader) -> Looks | None:
    return next((change.looks for _, change in journal.actions_of(AirLooks)), None)


def every_look_aired(journal: JournalReader) -> set[str]:
    return {aired.look for _, change in journal.actions_of(AirLooks) for aired in change.looks}
