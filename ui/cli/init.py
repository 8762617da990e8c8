"""`studio init`: a new show folder."""

from pathlib import Path

import click

from studio.common.errors import Refused
from studio.rundown.importing import import_rundown
from studio.rundown.reading import read_rundown
from studio.settings.settings_file import new_show
from studio.settings.show_like import new_show_like
from ui.cli import options


@click.command()
@click.argument("folder", required=False, type=options.PATH, metavar="[DIR]")
@options.show
@click.option("--rundown", type=options.PATH, metavar="FILE", help="A CSV or xlsx rundown to import.")
@click.option("--like", type=options.PATH, metavar="OLD", help="Copy this show's set-up, and none of its games.")
def init(folder: Path | None, show: Path | None, rundown: Path | None, like: Path | None) -> None:
    """Make a show folder with a commented show.toml."""
    if folder and show:
        raise Refused("DIR and --show both name the folder. Give only one of them.")
    folder = options.show_folder(folder or show)
    if rundown:
        read_rundown(rundown, folder)  # Check it first, so that a bad rundown does not leave half a show behind.
    if like:
        new_show_like(folder, like)
    else:
        new_show(folder)
    if rundown:
        for note in import_rundown(rundown, folder).notes:
            click.echo(f"Note: {note}", err=True)
    click.echo(f"Made {folder / 'show.toml'}. To set it up and play, run: studio console --show {folder}")
