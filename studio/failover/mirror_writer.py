"""Copies a journal to the mirror as it grows. It has a thread of its own, so no share or stick can delay the show.

Each pass opens the file afresh, so a stick that was pulled or swapped is noticed. If the file is as we left it, new
entries are appended. If not, it is compared with the journal from the start. A damaged tail is cut off and written
again. Entries that the journal does not have were written by another console: if that one's epoch is the later, this
console must stand down, and otherwise the file is set aside and a new mirror is begun.
"""

import contextlib
import itertools
import json
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.saving import save_text
from studio.common.text import counted
from studio.failover.mirror_format import MirrorHeader, epoch_of, handover_path, line_of, read_header, read_rows
from studio.journal.reader import JournalReader, Row, chain_start

SLOW_SECONDS = 2.0
_PASS_SECONDS = 0.5
_CLOSE_SECONDS = 2.0
_ROWS_PER_WRITE = 500


class _LiveMirrorInTheWay(Exception):
    """A rehearsal has found the live show's mirror, and must leave it alone."""


def set_aside(path: Path, *suffixes: str) -> None:
    """Renames a file to NAME.old1 or the like, with the files whose names add these suffixes. Nothing is deleted."""
    names = (path.with_name(f"{path.name}.old{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in (*suffixes, ""):
        with contextlib.suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(kept.with_name(kept.name + suffix))


class MirrorWriter:
    def __init__(
        self,
        path: Path,
        journal_path: Path,
        make_header: Callable[[], MirrorHeader],
        pack_handover: Callable[[], dict[str, Any]],
        on_rival: Callable[[str, int, int], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`on_rival` hears of a later epoch and seq than the journal's. All three are called on the mirror's thread."""
        self._path = path
        self._journal_path = journal_path
        self._make_header = make_header
        self._pack_handover = pack_handover
        self._on_rival = on_rival
        self._clock = clock
        self._in_journal = 0  # how many entries there are
        self._in_mirror = -1  # how many of them are in the file, or -1 until that has been read
        self._behind_since = clock()
        self._file_as_left: tuple[int, int] | None = None
        self._handover_saved = ""
        self._handover_due = 0.0
        self._has_opened = False
        self._fault: Health | None = None
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mirror", daemon=True)
        self._thread.start()

    def journal_grew_to(self, entries: int) -> None:
        if self._in_mirror >= self._in_journal:
            self._behind_since = self._clock()
        self._in_journal = entries
        self._wake.set()

    def health(self) -> Health:
        if self._fault:
            return self._fault
        if self._in_mirror < self._in_journal and self._clock() - self._behind_since > SLOW_SECONDS:
            behind = counted(self._in_journal - max(0, self._in_mirror), "entry", "entries")
            advice = f"The mirror {self._path} is slow, so a spare is behind. Check the share. Play is not affected."
            return Health("Mirror", "warning", f"{behind} behind", advice)
        return Health("Mirror", "good", "saved") if self._has_opened else Health("Mirror", "unknown", "opening")

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join(_CLOSE_SECONDS)  # It may be stuck on a share that has gone.

    def _run(self) -> None:
        while True:
            self._wake.clear()
            is_last_pass = self._closing.is_set()
            self._fault = self._try_pass()
            if is_last_pass:
                return
            if self._fault:
                self._file_as_left = None
                self._closing.wait(_PASS_SECONDS)
            else:
                self._has_opened = True
                self._wake.wait(_PASS_SECONDS)

    def _try_pass(self) -> Health | None:
        """Returns what went wrong, if anything did."""
        try:
            self._make_pass()
        except _LiveMirrorInTheWay:
            return Health("Mirror", "unknown", "kept for the live show")
        except Refused as refusal:
            advice = f"There is no mirror. {refusal}"
        except OSError as error:
            cure = "Put it back, and it catches up. Play is not affected."
            advice = f"The mirror {self._path} cannot be written: {error.strerror or error}. {cure}"
        except Exception as error:  # A fault of our own must not leave the mirror looking well.
            advice = f"The mirror failed: {error!r}. Play is not affected."
        else:
            return None
        return Health("Mirror", "warning", "not written", advice)

    def _make_pass(self) -> None:
        with contextlib.closing(JournalReader(self._journal_path)) as journal:
            with self._path.open("a+b") as file:
                if _inode_and_size(file) == self._file_as_left or self._cut_back_to_journal(file, journal):
                    self._append(file, journal)
                    self._save_handover(journal.show)
                    return
            set_aside(self._path)  # It has entries from a console that this one has taken over from.
            self._wake.set()

    def _append(self, file: BinaryIO, journal: JournalReader) -> None:
        while rows := list(journal.rows(self._in_mirror, _ROWS_PER_WRITE)):
            file.write(b"".join(map(line_of, rows)))
            file.flush()
            os.fsync(file.fileno())
            self._in_mirror = rows[-1].n
            self._behind_since = self._clock()
        self._file_as_left = _inode_and_size(file)

    def _save_handover(self, show: str) -> None:
        if self._clock() < self._handover_due and not self._closing.is_set():
            return
        self._handover_due = self._clock() + _PASS_SECONDS
        path = handover_path(self._path)
        text = json.dumps({"show": show, "papers": self._pack_handover()})
        if text != self._handover_saved or not path.exists():
            save_text(path, text, make_folder=False)
            self._handover_saved = text

    def _cut_back_to_journal(self, file: BinaryIO, journal: JournalReader) -> bool:
        """Cuts the file back to what agrees with the journal. False means it has entries that the journal lacks."""
        ours = self._make_header()
        theirs = read_header(file, self._path)
        if theirs and theirs.show != ours.show and theirs.live:
            if not ours.live:
                raise _LiveMirrorInTheWay
            raise Refused(f"{self._path} holds another live show. Give a new name.")
        if theirs is None or theirs.show != ours.show:
            file.truncate(0)
            file.write(ours.line())
            file.flush()
            self._in_mirror = 0
            return True
        agreed = chain_start(ours.show)
        for row in read_rows(file, agreed):
            if row != journal.row(row.n):
                self._refuse_if_later(max([row, *read_rows(file, row)]), journal.last())
                return False
            agreed = row
        file.truncate(file.tell())
        self._in_mirror = agreed.n
        return True

    def _refuse_if_later(self, last_in_mirror: Row, last_in_journal: Row) -> None:
        if epoch_of(last_in_mirror) >= epoch_of(last_in_journal):
            self._on_rival("The mirror", epoch_of(last_in_mirror), last_in_mirror.n)
            raise Refused(f"Another console has written to {self._path}.")


def _inode_and_size(file: BinaryIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_size
