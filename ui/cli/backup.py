"""`studio backup`: a whole show in one archive."""

from pathlib import Path

import click

from studio.common.text import counted
from studio.failover.comparing import compare_with_copies
from studio.journal.reader import journal_exists
from studio.journal.show_folder import journal_path
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import back_up
from studio.show.comparison import NO_MIRROR, Comparison
from ui.cli.shared import options
from ui.cli.shared.stale_papers import mark_stale_papers
from ui.cli.shared.telling import progress_bar, stop_tidily_when_asked, tell_warning
from ui.cli.shared.whole_record import lines_about, tell_of_mirror


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="FILE.zip", help="The archive to write.")
def backup(show: Path | None, out: Path) -> int:
    """Back a show folder up to one zip, which never holds the chests' key. It can run beside the console.

    It exits 1 if the record is in doubt, or if a theme or a rule file that the show names could not be found. The zip
    is written all the same, and says so. It replaces only an earlier backup of this show.
    """
    stop_tidily_when_asked()
    folder = options.show_folder(show)
    with progress_bar("Backing up") as note_steps:
        comparison = _compare(folder)
        stale_papers = mark_stale_papers(folder, comparison)  # first, so that the zip has them marked
        made = back_up(folder, out, comparison, note_steps)
    tell_of_mirror(comparison)
    if stale_papers:
        tell_warning(stale_papers)
    faults = [*lines_about(comparison.doubts), *made.lacking]
    for sentence in faults:
        tell_warning(sentence)
    verdict = "but the backup is not whole. Mend that, and back up again" if faults else "and read them back"
    click.echo(f"Backed up {counted(made.files, 'file')} to {out}, {verdict}.")
    if made.left_out:
        click.echo(f"Left out, because they could hold a key: {', '.join(made.left_out)}")
    return 1 if faults else 0


def _compare(folder: Path) -> Comparison:
    if not journal_exists(journal_path(folder, live=True)):
        return NO_MIRROR
    with open_live_journal(folder) as journal:
        journal.check_latest_rows()
        return compare_with_copies(folder, journal)
