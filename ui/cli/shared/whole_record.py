"""What `verify`, `report`, `deliver` and `backup` share: finding out, and saying, whether a record lacks anything."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from studio.common.processes.parent_process import parent
from studio.common.processes.wire import Findings
from studio.failover.comparing import compare_with_copies
from studio.journal.reader import JournalReader
from studio.paperwork.ledger import Ledger
from studio.paperwork.ledger_reader import read_ledger
from studio.show.comparison import Comparison
from studio.show.doubts import Doubt
from studio.show.for_operator.wrap import UNCOMPARED
from ui.cli.shared.telling import is_child, progress_bar, tell_warning


def audit_and_compare(folder: Path, journal: JournalReader) -> tuple[Ledger, Comparison]:
    """Audits the live record, and then compares it with its other copies. Raises Damaged if the audit fails."""
    with progress_bar("Checking the record") as note_steps:
        ledger = read_ledger(journal, note_steps)
        comparison = compare_with_copies(folder, journal)
        if journal.last() != ledger.head:  # A console has added entries, perhaps the very ones that the record lacked.
            ledger = read_ledger(journal, note_steps)
            if comparison.fault:
                comparison = replace(comparison, compared_at=None)
    return ledger, comparison


def lines_about(doubts: Sequence[Doubt]) -> list[str]:
    """Gives a line for each doubt, and one for the cure. With no doubts, there are no lines."""
    if not doubts:
        return []
    cure = "A live console that runs on this folder, with the mirror within reach, catches up from every copy."
    if all(doubt.settle for doubt in doubts):
        cure += " The producer rules on what is left, on the Settle page of whichever console is on air."
    return [*(f"IN DOUBT: {doubt.sentence}" for doubt in doubts), cure]


def tell_of_mirror(comparison: Comparison) -> None:
    """Warns of a mirror that could not be compared. Call it after the last refusal, which must be one line alone."""
    if comparison.fault and comparison.compared_at:
        tell_warning(
            f"The mirror {comparison.mirror} was not compared again: {comparison.fault}. "
            f"It had nothing that this very record lacks on {comparison.compared_at:%d %B at %H:%M}."
        )
    elif comparison.fault:
        tell_warning(f"The mirror {comparison.mirror} was not compared with this record: {comparison.fault}.")
    if comparison.is_uncompared and is_child():
        parent().tell(Findings(UNCOMPARED))
    if not comparison.is_remembered:
        tell_warning("What the mirror showed could not be saved, so it will be forgotten. Free some disk space.")
