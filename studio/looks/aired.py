"""The looks that a show has on air, for a program that is not its console."""

import contextlib
from pathlib import Path

from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.show_folder import journal_path
from studio.looks.store import looks_of
from studio.show.looks import look_shown


def looks_on_air(show: Path) -> dict[str, Path]:
    """Gives the folder of each look that the show's record has on air, by its theme's name.

    That is so while it rehearses too. It is empty if the show has never been live.
    """
    path, store = journal_path(show, live=True), looks_of(show)
    if not journal_exists(path):
        return {}
    with contextlib.closing(JournalReader(path)) as journal:
        looks = replay(journal).carried_over.looks
    return {aired.theme: store.open(aired.look) for aired in looks or [look_shown(looks)]}
