"""`studio restore`: a show folder from its backup."""

from pathlib import Path

import click

from studio.common.text import counted
from studio.failover.finding_doubts import find_doubts
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import restore as restore_backup
from ui.cli.shared import options
from ui.cli.shared.telling import progress_bar, tell_warning


@click.command()
@click.argument("archive", type=options.PATH, metavar="FILE.zip")
@click.argument("folder", type=options.PATH, metavar="DIR")
def restore(archive: Path, folder: Path) -> None:
    """Restore a backup into a new folder, and audit its record. It warns if the backup is not whole."""
    with progress_bar("Restoring") as note_steps:
        restored = restore_backup(archive, folder, note_steps)
    click.echo(f"Restored {counted(restored.files, 'file')} to {folder}.")
    if restored.head:
        click.echo(f"Head: {restored.head}")
    warnings = list(restored.warnings)
    if restored.head and not warnings:  # A backup from the first release says nothing, but its files may.
        with open_live_journal(folder) as journal:
            warnings = [f"IN DOUBT: {doubt.sentence}" for doubt in find_doubts(journal)]
    for sentence in warnings:
        tell_warning(sentence)
