"""`studio init`: a new show folder."""

from pathlib import Path

import click

from studio.common.errors import Refused
from studio.failover.spare.show_series import make_next_show
from studio.rundown.importing import import_reading, plan_import
from studio.rundown.photos import PhotoReader
from studio.rundown.reading import read_rundown
from studio.settings.settings_file import new_show
from studio.show.for_operator.same_person import Answers
from ui.cli.shared import options
from ui.cli.shared.rundown_file import (
    choices_for,
    print_notes,
    second_line_answers,
    second_line_options,
    warn_of_missing_letters,
)
from ui.cli.shared.telling import progress_bar


@click.command()
@click.argument("folder", required=False, type=options.PATH, metavar="[DIR]")
@options.show
@click.option("--rundown", type=options.PATH, metavar="FILE", help="A rundown to import: xlsx, xls, ods or CSV.")
@options.spreadsheet_choices
@second_line_options
@click.option("--like", type=options.PATH, metavar="OLD", help="Copy this show's set-up, and none of its games.")
def init(
    folder: Path | None,
    show: Path | None,
    rundown: Path | None,
    sheet: str,
    encoding: str,
    skip: tuple[int, ...],
    like: Path | None,
    **second_lines: tuple[str, ...],
) -> None:
    """Make a show folder with a commented show.toml."""
    if folder and show:
        raise Refused("DIR and --show both name the folder. Give only one of them.")
    folder = options.show_folder(folder or show)
    choices = choices_for(rundown, sheet, encoding, skip)
    answers = Answers(second_lines=second_line_answers(second_lines))
    if answers.second_lines and not rundown:
        raise Refused("--leave-out, --two-people and --twice are answers for an import. Add --rundown and its file.")
    # It is read first, so that a bad rundown does not leave half a show behind.
    with progress_bar("The rundown") as note_steps:
        reading = read_rundown(rundown, folder, choices, PhotoReader(note_steps)) if rundown else None
    if reading and (question := plan_import(reading, folder, answers).matched.question):
        raise question
    if like:
        make_next_show(folder, like)
    else:
        new_show(folder)
    if reading:
        print_notes(import_reading(reading, folder, answers))
        warn_of_missing_letters(reading.bookings, folder)
    click.echo(f"Made {folder / 'show.toml'}. To set it up and play, run: studio console --show {folder}")
