"""`studio briefing`: the page that each contestant reads and signs before playing."""

from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.progress import noting_steps
from studio.common.text import counted
from studio.paperwork.briefings import TITLE, blank_bookings, bookings_to_brief, rules_in_force, save_briefings
from studio.paperwork.sheets import briefing_sheet
from ui.cli.shared import options, qt
from ui.cli.shared.sheet_letters import warn_of_missing_letters
from ui.cli.shared.telling import progress_bar, stop_tidily_when_asked


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="FILE.pdf", help="The file to write.")
@click.option("--episode", metavar="NAME", help="Only this episode's contestants, as the rundown names it.")
@click.option("--blank", is_flag=True, help="One page with no name for each game, for walk-ons and alternates.")
def briefing(show: Path | None, out: Path, episode: str | None, blank: bool) -> None:
    """Write a one-page briefing for each contestant who is still to play, from the rules in force.

    If nobody is, it writes a blank one for each game. It needs no live record, and can run beside the console.
    """
    folder = options.show_folder(show)
    if show and not folder.is_dir():
        raise Refused(f"{folder} is not a folder. Give --show the folder of a show.")
    if out.suffix.lower() != ".pdf":
        raise Refused(f"The briefings are a PDF, and {out} is not named as one. End --out with .pdf.")
    if blank and episode is not None:
        raise Refused("--blank and --episode each say whose briefings to write. Give only one of them.")
    booked = [] if blank else bookings_to_brief(folder, episode)
    bookings = booked or blank_bookings()
    pages = list(map(briefing_sheet, bookings, rules_in_force(folder, bookings)))
    qt.start_qt(windows=False)
    from ui.widgets.printing import pdf_of_single_pages

    stop_tidily_when_asked()
    with progress_bar("Briefings") as note_steps:
        save_briefings(out, pdf_of_single_pages(noting_steps(pages, note_steps), TITLE))
    warn_of_missing_letters(bookings, "Write it in by hand.")
    click.echo(f"{counted(len(pages), 'briefing' if booked else 'blank briefing')} written to {out}")
