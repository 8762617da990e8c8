"""`studio backup`: a whole show in one archive."""

from pathlib import Path

import click

from studio.common.text import counted
from studio.paperwork.backup import back_up
from ui.cli.shared import options
from ui.cli.shared.telling import tell_warning


@click.command()
@options.show
@click.option("--out", type=options.PATH, required=True, metavar="FILE.zip", help="The archive to write.")
def backup(show: Path | None, out: Path) -> int:
    """Back a show folder up to one zip, which never holds the chests' key. It can run beside the console.

    It exits 1 if a theme or a rule file that the show names could not be found. The zip is written all the same.
    """
    made = back_up(options.show_folder(show), out)
    for sentence in made.lacking:
        tell_warning(sentence)
    verdict = "but the backup is not whole. Mend that, and back up again" if made.lacking else "and read them back"
    click.echo(f"Backed up {counted(made.files, 'file')} to {out}, {verdict}.")
    if made.left_out:
        click.echo(f"Left out, because they could hold a key: {', '.join(made.left_out)}")
    return 1 if made.lacking else 0
