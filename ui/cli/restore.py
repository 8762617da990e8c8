"""`studio restore`: a show folder from its backup."""

from pathlib import Path

import click

from studio.common.text import counted
from studio.paperwork.backup import restore as restore_backup
from ui.cli.shared import options


@click.command()
@click.argument("archive", type=options.PATH, metavar="FILE.zip")
@click.argument("folder", type=options.PATH, metavar="DIR")
def restore(archive: Path, folder: Path) -> None:
    """Restore a backup into a new folder, and audit its record."""
    restored = restore_backup(archive, folder)
    click.echo(f"Restored {counted(restored.files, 'file')} to {folder}.")
    if restored.head:
        click.echo(f"Head: {restored.head}")
