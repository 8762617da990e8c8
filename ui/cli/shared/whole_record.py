"""What `verify` and `report` share: finding out whether a live record is known to lack anything."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.common.processes.threads import run_in_daemon_thread
from studio.failover.copy_notes import read_notes
from studio.failover.finding_doubts import find_doubts
from studio.failover.kept_copies import is_mirror_of
from studio.journal.reader import JournalReader
from studio.settings.show_settings import load_settings
from studio.show.doubts import Doubt
from ui.cli.shared.telling import tell_warning

_MIRROR_SECONDS = 60.0


def describe_doubts(folder: Path, journal: JournalReader) -> list[str]:
    """Gives lines that say what is in doubt and what to do, or none. An unreachable mirror gets a warning."""
    mirror = read_notes(journal.path, journal.show).mirror
    if mirror is None:
        with contextlib.suppress(Refused):  # The record must be checkable whatever has become of the settings.
            in_settings = load_settings(folder).mirror
            mirror = folder / in_settings if in_settings else None

    def compare_with_mirror() -> list[Doubt]:
        with contextlib.closing(JournalReader(journal.path)) as own:
            if mirror and not is_mirror_of(mirror, own):
                tell_warning(f"The mirror {mirror} was not compared with this record: it is blank, or another show's.")
            return find_doubts(own, mirror)

    try:
        doubts = run_in_daemon_thread(compare_with_mirror).result(_MIRROR_SECONDS)
    except OSError as error:  # A time-out is an OSError too.
        cause = error.strerror or "it does not answer"
        tell_warning(f"The mirror {mirror} was not compared with this record: {cause}.")
        doubts = find_doubts(journal)
    if not doubts:
        return []
    cure = "A live console that runs on this folder, with the mirror within reach, catches up from every copy."
    if all(doubt.settle for doubt in doubts):
        cure += " The producer rules on what is left, on the Copies page of whichever console is on air."
    return [*(f"IN DOUBT: {doubt.sentence}" for doubt in doubts), cure]
