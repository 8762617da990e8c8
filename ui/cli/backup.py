"""`studio backup`: a whole show in one archive."""

from pathlib import Path

import click

from studio.common.text import counted
from studio.paperwork.backup import back_up
from ui.cli.shared import options


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="FILE.zip", help="The archive to write.")
def backup(show: Path | None, out: Path) -> None:
    """Back a show folder up to one zip, which never holds the chests' key. It can run beside the console."""
    made = back_up(options.show_folder(show), out)
    click.echo(f"Backed up {counted(made.files, 'file')} to {out}, and read them back.")
    if made.left_out:
        click.echo(f"Left out, because they could hold a key: {', '.join(made.left_out)}")
