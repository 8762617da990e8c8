"""`studio report`: the paperwork of a live record."""

from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.text import counted, dollars
from studio.paperwork import sheets
from studio.paperwork.audit import open_live_journal
from studio.paperwork.editor.marker_files import marker_files
from studio.paperwork.editor.markers import timelines_of
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.tables import plain_files
from studio.show.booking import names_to_be_drawn
from ui.cli.shared import options, qt
from ui.cli.shared.telling import progress_bar, tell_refusal, tell_warning
from ui.cli.shared.whole_record import describe_doubts


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="The folder to write the papers in.")
def report(show: Path | None, out: Path) -> int:
    """Write the as-run log, a sheet for each game, the prize totals, the opened seals and the editor's markers.

    It reads the live record only, and can run beside the console. If another copy is known to have
    something that this record lacks, it writes nothing and exits 1.
    """
    folder = options.show_folder(show)
    with open_live_journal(folder) as journal:
        ledger = read_ledger(journal)
        doubts = describe_doubts(folder, journal)
    if doubts:
        tell_refusal(" ".join(["No papers were written.", *doubts]))
        return 1
    qt.start_qt(windows=False)
    from ui.graphics.engine.missing_letters import describe_missing_letters, missing_letters
    from ui.widgets.printing import pdf_of, sheet_font

    for name in names_to_be_drawn(game.history.booking for game in ledger.games):
        if letters := missing_letters(name, sheet_font(10)):
            tell_warning(f"{describe_missing_letters(name, letters)} The CSV files have the name in full.")
    for name, text in (*plain_files(ledger), *marker_files(timelines_of(ledger.lines, ledger.games))):
        _write(out / name, text.encode())
    footer = sheets.footer(ledger)
    _write(out / "day.pdf", pdf_of(sheets.day_sheet(ledger), "Prizes and dice", footer))
    with progress_bar("Sheets") as progress:
        for game in ledger.games:
            number = game.history.number
            _write(out / f"game-{number:03}.pdf", pdf_of(sheets.game_sheet(game), f"Game {number}", footer))
            progress(number, len(ledger.games))
    click.echo(f"{counted(len(ledger.games), 'game')} and {dollars(ledger.total)} in prizes, written to {out}")
    flagged = [str(line.n) for line in ledger.lines if line.flag]
    if flagged:
        click.echo(f"Rulings without a name or a reason: entry {', '.join(flagged)}")
    for warning in ledger.warnings():
        click.echo(warning)
    return 0


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise Refused(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, or give another --out."
        ) from None
