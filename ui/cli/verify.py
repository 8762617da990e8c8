"""`studio verify`: the audit of a live record."""

import re
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.text import counted
from studio.journal.reader import Damaged
from studio.paperwork.audit import audit, live_record
from ui.cli import show_options


@click.command()
@show_options.show
@click.option("--head", metavar="HASH", help="The head printed on a sheet. The record must reach it.")
def verify(show: Path | None, head: str | None) -> int:
    """Recheck the live record's chain, its seals and every result. Exits 1 on a mismatch."""
    if head is not None and not re.fullmatch(r"[0-9a-f]{12,64}", head := "".join(head.lower().split())):
        raise Refused("--head: that is not a hash. Copy it from the foot of a sheet; its first 12 characters will do.")
    reached = []
    try:
        with live_record(show_options.folder_of(show)) as record:
            found = audit(record, lambda row, *_: reached.append(row.n) if head and row.hash.startswith(head) else None)
    except Damaged as damage:
        click.echo(f"MISMATCH: {damage.cause}.")
        return 1
    if head and not reached:
        click.echo(f"MISMATCH: no entry has that head. The record was cut short at entry {found.head.n}, or rewritten.")
        return 1
    digests = [digest for each in found.seals.values() for digest in each]
    opened = sum(digest in found.openings for digest in digests)
    entries, games = counted(found.head.n, "entry", "entries"), counted(len(found.plays), "game")
    click.echo(
        f"Sound: {entries}, {games} replayed, and {opened} of {counted(len(digests), 'seal')} opened and checked."
    )
    if reached:
        click.echo(f"The head that you gave is entry {reached[0]}.")
    click.echo(f"Head: {found.head.hash}")
    return 0
