"""`studio verify`: the audit of a live record."""

import re
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.text import counted
from studio.journal.reader import Damaged
from studio.paperwork.audit import CheckedEntry, audit, open_live_journal
from ui.cli import options


def _read_head(typed: str) -> str:
    head = "".join(typed.lower().split())
    if not re.fullmatch(r"[0-9a-f]{12,64}", head):
        raise Refused("that is not a hash. Copy it from the foot of a sheet; its first 12 characters will do.")
    return head


@click.command()
@options.show
@click.option(
    "--head", type=options.Read("HASH", _read_head), help="The head printed on a sheet. The record must reach it."
)
def verify(show: Path | None, head: str | None) -> int:
    """Recheck the live record's chain, its seals and every result. Exits 1 on a mismatch."""
    entries_with_that_head = []

    def look_for_head(checked: CheckedEntry) -> None:
        if head and checked.row.hash.startswith(head):
            entries_with_that_head.append(checked.row.n)

    try:
        with open_live_journal(options.show_folder(show)) as journal:
            found = audit(journal, look_for_head)
    except Damaged as damage:
        click.echo(f"MISMATCH: {damage.cause}.")
        return 1
    if head and not entries_with_that_head:
        click.echo(f"MISMATCH: no entry has that head. The record was cut short at entry {found.head.n}, or rewritten.")
        return 1
    digests = [digest for of_one_game in found.digests.values() for digest in of_one_game]
    opened = sum(digest in found.opened_texts for digest in digests)
    entries = counted(found.head.n, "entry", "entries")
    games = counted(len(found.games), "game")
    seals = counted(len(digests), "seal")
    click.echo(f"The record is intact: {entries}, {games} replayed, and {opened} of {seals} opened and checked.")
    if entries_with_that_head:
        click.echo(f"The head that you gave is entry {entries_with_that_head[0]}.")
    click.echo(f"Head: {found.head.hash}")
    return 0
