"""`studio verify`: the audit of a live record."""

import re
from pathlib import Path

import click

from studio.common.errors import Refused
from studio.common.text import counted
from studio.journal.reader import Damaged
from studio.paperwork.audit import open_live_journal
from ui.cli.shared import options
from ui.cli.shared.stale_papers import mark_and_tell_of_stale_papers
from ui.cli.shared.whole_record import audit_and_compare, lines_about, tell_of_mirror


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
    """Recheck the live record's chain, its seals and every result.

    Exits 1 on a mismatch, or if another copy is known to have something that this record lacks.
    """
    folder = options.show_folder(show)
    try:
        with open_live_journal(folder) as journal:
            ledger, comparison = audit_and_compare(folder, journal)
    except Damaged as damage:
        click.echo(f"MISMATCH: {damage.cause}.")
        return 1
    tell_of_mirror(comparison)
    mark_and_tell_of_stale_papers(folder, comparison)
    doubts = lines_about(comparison.doubts)
    entries_with_that_head = [line.n for line in ledger.lines if head and line.hash.startswith(head)]
    if head and not entries_with_that_head:
        doubts.insert(
            0, f"MISMATCH: no entry has that head. The record was cut short at entry {ledger.head.n}, or rewritten."
        )
    if doubts:
        click.echo("\n".join(doubts))
        return 1
    seals = [seal for game in ledger.games for seal in game.seals]
    opened = f"{sum(bool(seal.text) for seal in seals)} of {counted(len(seals), 'seal')}"
    entries = counted(ledger.head.n, "entry", "entries")
    games = counted(len(ledger.games), "game")
    click.echo(f"The record is intact: {entries}, {games} replayed, and {opened} opened and checked.")
    for warning in ledger.warnings():
        click.echo(warning)
    if entries_with_that_head:
        click.echo(f"The head that you gave is entry {entries_with_that_head[0]}.")
    click.echo(f"Head: {ledger.head.hash}")
    return 0
