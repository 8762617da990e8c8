"""`studio report`: the paperwork of a live record."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from studio.common.processes.in_time import ANSWER_SECONDS
from studio.common.processes.threads import run_in_daemon_thread
from studio.common.progress import NoteSteps, noting_steps
from studio.common.text import counted
from studio.failover.homes import is_a_copy
from studio.paperwork import sheets
from studio.paperwork.audit import open_live_journal
from studio.paperwork.editor.marker_files import marker_files
from studio.paperwork.editor.markers import timelines_of
from studio.paperwork.ledger import Ledger, Payout
from studio.paperwork.papers_folder import replace_papers
from studio.paperwork.report_notes import exchange_notes, note_report
from studio.paperwork.tables import plain_files
from studio.paperwork.unplayed import read_unplayed
from studio.show.comparison import Comparison
from ui.cli.shared import options, qt
from ui.cli.shared.sheet_letters import warn_of_missing_letters
from ui.cli.shared.sheet_printers import Sheet, pdfs_of
from ui.cli.shared.stale_papers import mark_and_tell_of_stale_papers, mark_stale_papers
from ui.cli.shared.telling import progress_bar, stop_tidily_when_asked, tell_refusal
from ui.cli.shared.whole_record import audit_and_compare, lines_about, tell_of_mirror


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="The folder to write the papers in.")
def report(show: Path | None, out: Path) -> int:
    """Write the as-run log, a sheet for each game, the prize totals, the opened seals and the editor's markers.

    It reads the live record only, and can run beside the console. If another copy is known to have
    something that this record lacks, it writes nothing and exits 1. It replaces this show's earlier papers as a
    whole, and refuses a folder that has another show's, or a later record's.
    """
    folder = options.show_folder(show)
    with open_live_journal(folder) as journal:
        ledger, comparison = audit_and_compare(folder, journal)
        is_copied = is_a_copy(journal)
    if comparison.doubts:
        mark_stale_papers(folder, comparison)
        tell_of_mirror(comparison)
        tell_refusal(" ".join(["No papers were written.", *lines_about(comparison.doubts)]))
        return 1
    qt.start_qt(windows=False)
    stop_tidily_when_asked()
    with progress_bar("Sheets") as progress:
        write_papers(folder, out, ledger, comparison, progress)
    tell_of_mirror(comparison)
    mark_and_tell_of_stale_papers(folder, comparison)  # Others may be, and so may these, if a console has just ruled.
    if comparison.mirror and not comparison.fault and not is_copied:
        with contextlib.suppress(TimeoutError):
            run_in_daemon_thread(partial(exchange_notes, folder, comparison.mirror)).result(ANSWER_SECONDS)
    warn_of_missing_letters((game.history.booking for game in ledger.games), "The CSV files have the name in full.")
    click.echo(f"{counted(len(ledger.games), 'game')} and {ledger.total} in prizes, written to {out}")
    if not_payable := Payout.of(ledger.games).flag:
        click.echo(not_payable)
    if comparison.is_uncompared:
        click.echo("The papers are marked NOT COMPARED. Write them again with the mirror within reach.")
    for warning in ledger.warnings():
        click.echo(warning)
    return 0


def write_papers(folder: Path, out: Path, ledger: Ledger, comparison: Comparison, progress: NoteSteps) -> None:
    """Writes the show's papers in `out`, and has the show remember that they are there. Qt must have been started."""
    remember = partial(note_report, folder, out, ledger.head.n, ledger.head.hash)
    replace_papers(out, _papers(folder, ledger, comparison, progress), ledger, comparison, before_swap=remember)


def _papers(folder: Path, ledger: Ledger, comparison: Comparison, progress: NoteSteps) -> Iterator[tuple[str, bytes]]:
    """Yields each paper's name and content."""
    for name, text in (*plain_files(ledger, comparison), *marker_files(timelines_of(ledger.lines, ledger.games))):
        yield name, text.encode()
    footer = sheets.footer(ledger, comparison)
    day_sheet = sheets.day_sheet(ledger, comparison, read_unplayed(folder, ledger.index))
    to_print = {"day.pdf": Sheet(day_sheet, "Prizes and dice", footer, sheets.day_heading(ledger))}
    for game in ledger.games:
        number = game.history.number
        sheet = sheets.game_sheet(game, comparison)
        to_print[f"game-{number:03}.pdf"] = Sheet(sheet, f"Game {number}", footer, sheets.game_heading(game))
    yield from zip(noting_steps(to_print, progress), pdfs_of(list(to_print.values())), strict=True)
