"""What the commands that read a rundown share."""

from pathlib import Path

import click

from studio.common.errors import Refused
from studio.rundown.reading import Choices, Reading


def choices_for(rundown: Path | None, sheet: str, encoding: str) -> Choices:
    if (sheet or encoding) and not rundown:
        raise Refused("--sheet and --encoding say how to read a rundown. Add --rundown and its file.")
    return Choices(sheet, encoding)


def print_notes(reading: Reading) -> None:
    for note in reading.notes:
        click.echo(f"Note: {note}", err=True)
