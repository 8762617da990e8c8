"""`studio key`: carries the key that seals the chests from a console to its spare."""

from pathlib import Path

import click

from studio.sealing.keys import SealKeys, fingerprint
from ui.cli.shared import options


@click.command()
@click.option("--export", "export_to", type=options.PATH, metavar="FILE", help="Write this machine's key to FILE.")
@click.option("--import", "import_from", type=options.PATH, metavar="FILE", help="Take the key in FILE as ours.")
def key(export_to: Path | None, import_from: Path | None) -> None:
    """Show the fingerprint of the key that seals live chests. A console and its spare must show the same."""
    keys = SealKeys()
    if import_from:
        keys.adopt(import_from)
    if export_to:
        keys.export(export_to)
    click.echo(f"Key {fingerprint(keys.own())}, kept in {keys.path}")
    if import_from or export_to:
        click.echo(f"Delete {import_from or export_to} once the spare has it. Never keep it beside the mirror.")
