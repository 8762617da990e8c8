"""`studio rundown`: checks a rundown from the production office, and can import it into a show."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from studio.common.errors import Refused
from studio.common.text import one_line, to_json
from studio.rundown.differences import shown_text
from studio.rundown.importing import import_reading
from studio.rundown.matching import give_ids
from studio.rundown.photos import PhotoReader
from studio.rundown.reading import read_rundown
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.for_operator.same_person import NO_ANSWERS, Answers
from ui.cli.shared import options
from ui.cli.shared.rundown_file import (
    choices_for,
    print_notes,
    second_line_answers,
    second_line_options,
    warn_of_missing_letters,
)
from ui.cli.shared.telling import progress_bar

_JSON_FIELDS = {"episode", "game", "contestant", "hometown"}


def _read_two_names(typed: str) -> tuple[str, str]:
    old, equals, new = typed.partition("=")
    if not equals:
        raise Refused('that is not two names. Give the old and the new, such as "Alex Exmaple=Alex Example".')
    return one_line(old, "The old name", MAX_CONTESTANT), one_line(new, "The new name", MAX_CONTESTANT)


def _as_json(booking: Booking) -> dict[str, object]:
    marks = booking.model_dump(include={"alternate", "did_not_play"}, exclude_defaults=True)
    return booking.model_dump(include=_JSON_FIELDS) | marks


@click.command()
@click.argument("file", type=options.PATH)
@options.spreadsheet_choices
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@click.option("--into", type=options.PATH, metavar="DIR", help="Also make it the rundown of this show folder.")
@click.option(
    "--same",
    type=options.Read("OLD=NEW", _read_two_names),
    multiple=True,
    help="With --into: someone who played as OLD is called NEW in this file.",
)
@click.option("--different", is_flag=True, help="With --into: no other new name is someone who has played.")
@click.option("--played", multiple=True, metavar="NAME", help="With --into: their line is their game as a walk-on.")
@second_line_options
def rundown(
    file: Path,
    sheet: str,
    encoding: str,
    skip: tuple[int, ...],
    as_json: bool,
    into: Path | None,
    same: tuple[tuple[str, str], ...],
    different: bool,
    played: tuple[str, ...],
    **second_lines: tuple[str, ...],
) -> None:
    """Check a rundown, in xlsx, xls, ods or CSV, and show how it reads.

    Its columns are Episode, Game, Contestant and Hometown, and perhaps Photo, Rules and Notes.
    """
    answers = Answers(dict(same) | {name: name for name in played}, different, second_line_answers(second_lines))
    if answers != NO_ANSWERS and not into:
        raise Refused("--same, --different and the like are answers for an import. Add --into and the show folder.")
    choices = choices_for(file, sheet, encoding, skip)
    with progress_bar(file.name) as note_steps:
        reading = read_rundown(file, into, choices, PhotoReader(note_steps))
        if into:
            reading = import_reading(reading, into, answers)
        else:
            reading.notes += give_ids(reading.bookings, (), (), NO_ANSWERS).notes
    print_notes(reading)
    warn_of_missing_letters(reading.bookings, into)
    if as_json:
        click.echo(to_json([_as_json(booking) for booking in reading.bookings]))
        return
    table = Table("Episode", "Game", "Contestant", "Hometown", "Rules", "Notes", box=None)
    has_photos = bool(reading.photos)
    if has_photos:
        table.add_column("Photo")
    for booking in reading.bookings:
        game_title = shown_text(booking, "game")
        cells = (booking.episode, game_title, booking.contestant, booking.hometown, booking.rules, booking.notes)
        table.add_row(*map(Text, (*cells, booking.photo) if has_photos else cells))
    Console().print(table)
