"""When papers or a backup may take the place of earlier ones.

They may if the earlier ones are this show's, and have no entry that this folder lacks.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from studio.common.errors import Refused
from studio.journal.reader import JournalReader
from studio.paperwork.ledger import Ledger
from studio.show.comparison import Comparison


class HeldEntries(NamedTuple):
    """The entries that a show folder has, in its record or on the other side of a fork."""

    show: str
    length: int  # of the record
    hashes: frozenset[str]

    @classmethod
    def in_ledger(cls, ledger: Ledger, comparison: Comparison) -> "HeldEntries":
        return cls(ledger.show, ledger.head.n, comparison.forked_hashes.union(line.hash for line in ledger.lines))

    @classmethod
    def in_journal(cls, journal: JournalReader, comparison: Comparison) -> "HeldEntries":
        hashes = [row.hash for row in journal.rows()]
        return cls(journal.show, len(hashes), comparison.forked_hashes.union(hashes))

    def describe_lack_of(self, last_entry: int, its_hash: str) -> str:
        """Describes a record that ends with this entry, if this folder lacks it. Gives "" if it does not."""
        if last_entry == 0 or its_hash in self.hashes:
            return ""
        if last_entry > self.length:
            return f"a later record of this show, with {last_entry} entries to this one's {self.length}"
        return f"another copy of this show's record, whose entry {last_entry} this folder lacks"


@contextlib.contextmanager
def only_writer_of(out: Path, lock: Path, seconds: float = 0) -> Iterator[None]:
    """Holds the file `lock` while the block runs, and refuses if another has it for `seconds`. A crash frees it."""
    try:
        held = FileLock(lock).acquire(timeout=seconds)
    except Timeout:
        raise Refused(f"Another command is writing {out}. Try again when it has finished.") from None
    with held:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows deletes it when it is released.
                lock.unlink()
