"""Has a command that reads the record mark stale papers, as a console does. The console may have died too soon."""

from functools import partial
from pathlib import Path

from studio.common.errors import FileUnreachable
from studio.common.processes.in_time import read_in_time
from studio.common.processes.threads import run_in_daemon_thread
from studio.journal.show_folder import journal_path
from studio.paperwork.changes import RecordChanges
from studio.paperwork.out_of_date import WRITE_AGAIN, PaperSet, check_and_mark, out_of_reach, warning_of_stale_papers
from studio.paperwork.report_notes import ReportNote, folders_of_papers
from studio.paperwork.written_papers import manifest_for
from studio.show.comparison import Comparison
from ui.cli.shared.telling import tell_warning

_MARKING_SECONDS = 10.0


def mark_stale_papers(folder: Path, comparison: Comparison) -> str:
    """Marks the show's papers that are out of date, and gives a warning of them, or ""."""
    if not journal_path(folder, live=True).exists():
        return ""
    record = RecordChanges(folder, lambda journal: comparison.forked_hashes)
    found = (_look_in_time(place, note, record) for place, note in folders_of_papers(folder).items())
    warning = warning_of_stale_papers([papers for papers in found if papers])
    return f"{warning} {WRITE_AGAIN}" if warning else ""


def mark_and_tell_of_stale_papers(folder: Path, comparison: Comparison) -> None:
    if warning := mark_stale_papers(folder, comparison):
        tell_warning(warning)


def _look_in_time(place: Path, note: ReportNote | None, record: RecordChanges) -> PaperSet | None:
    try:
        read_in_time(place, partial(manifest_for, place))
        return run_in_daemon_thread(partial(check_and_mark, place, note, record)).result(_MARKING_SECONDS)
    except (FileUnreachable, OSError):  # A time-out is an OSError too.
        return out_of_reach(place, note, record)
