"""`studio rundown`: checks a rundown from the production office, and can import it into a show."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from studio.common.errors import Refused
from studio.common.text import one_line, to_json
from studio.games.registry import title_of
from studio.rundown.importing import import_rundown
from studio.rundown.reading import read_rundown
from studio.show.booking import MAX_CONTESTANT
from studio.show.for_operator.same_person import Answers
from ui.cli.shared import options
from ui.cli.shared.rundown_file import choices_for, print_notes, warn_of_missing_letters

_JSON_FIELDS = {"episode", "game", "contestant", "hometown"}


def _read_two_names(typed: str) -> tuple[str, str]:
    old, equals, new = typed.partition("=")
    if not equals:
        raise Refused('that is not two names. Give the old and the new, such as "Alex Exmaple=Alex Example".')
    return one_line(old, "The old name", MAX_CONTESTANT), one_line(new, "The new name", MAX_CONTESTANT)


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
def rundown(
    file: Path,
    sheet: str,
    encoding: str,
    as_json: bool,
    into: Path | None,
    same: tuple[tuple[str, str], ...],
    different: bool,
) -> None:
    """Check a rundown, in xlsx, xls, ods or CSV, and show how it reads.

    Its columns are Episode, Game, Contestant and Hometown, and perhaps Photo, Rules and Notes.
    """
    if (same or different) and not into:
        raise Refused("--same and --different are answers for an import. Add --into and the show folder.")
    choices = choices_for(file, sheet, encoding)
    if into:
        reading = import_rundown(file, into, Answers(dict(same), different), choices)
    else:
        reading = read_rundown(file, choices=choices)
    print_notes(reading)
    warn_of_missing_letters(reading.bookings, into)
    if as_json:
        click.echo(to_json([booking.model_dump(include=_JSON_FIELDS) for booking in reading.bookings]))
        return
    table = Table("Episode", "Game", "Contestant", "Hometown", "Rules", "Notes", box=None)
    has_photos = bool(reading.photos)
    if has_photos:
        table.add_column("Photo")
    for booking in reading.bookings:
        game_title = title_of(booking.game)
        cells = (booking.episode, game_title, booking.contestant, booking.hometown, booking.rules, booking.notes)
        table.add_row(*map(Text, (*cells, booking.photo) if has_photos else cells))
    Console().print(table)
