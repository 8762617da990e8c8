"""Copies a journal to a plain file as it grows. It has a thread of its own, so no share or stick can delay the show."""

import contextlib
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
from studio.failover.mirror_format import MirrorHeader, epoch_of, line_of, papers_beside, read_header, rows_in
from studio.journal.reader import JournalReader, Row

SLOW_SECONDS = 2.0
_LOOK_SECONDS = 0.5
_CLOSE_SECONDS = 2.0
_BATCH = 500


def set_aside(path: Path, *endings: str) -> Path:
    """Renames a file that is in the way, and those with the same name and these endings. Nothing is deleted."""
    kept = next(each for n in range(1, 10**6) if not (each := path.with_name(f"{path.name}.old{n}")).exists())
    for ending in (*endings, ""):
        with contextlib.suppress(FileNotFoundError):
            path.with_name(path.name + ending).rename(kept.with_name(kept.name + ending))
    return kept


class MirrorWriter:
    def __init__(
        self,
        path: Path,
        journal: Path,
        heading: Callable[[], MirrorHeader],
        papers: Callable[[], dict[str, Any]],
        on_rival: Callable[[str, int, int], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`on_rival` hears who has a later epoch and seq of this show than the journal."""
        self._path, self._journal, self._heading, self._on_rival, self._clock = path, journal, heading, on_rival, clock
        self._papers, self._papers_saved, self._papers_due = papers, "", 0.0
        self.written = -1
        self._wanted, self._level_at = 0, clock()
        self._left_as: tuple[int, int] | None = None
        self._fault = Health("Mirror", "unknown", "opening")
        self._faulty = True
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="mirror", daemon=True)
        self._thread.start()

    def reach(self, seq: int) -> None:
        """The journal has grown to `seq`."""
        if self.written >= self._wanted:
            self._level_at = self._clock()
        self._wanted = seq
        self._wake.set()

    def health(self) -> Health:
        stalled = self.written < self._wanted and self._clock() - self._level_at > SLOW_SECONDS
        if self._faulty and not (stalled and self._fault.detail == "opening"):
            return self._fault
        if stalled:
            behind = counted(self._wanted - max(0, self.written), "entry", "entries")
            advice = f"The mirror {self._path} is slow, so a spare is behind. Check the share. Play is not affected."
            return Health("Mirror", "warning", f"{behind} behind", advice)
        return Health("Mirror", "good", "saved")

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join(_CLOSE_SECONDS)  # it may be stuck on a share that has gone

    def _run(self) -> None:
        last_time = False
        while not last_time:
            self._wake.clear()
            last_time = self._closing.is_set()
            try:
                self._catch_up()
                self._faulty = False
            except _NotOurs:
                self._fail(Health("Mirror", "unknown", "kept for the live show"))
            except Refused as refusal:
                self._fail(Health("Mirror", "warning", "not written", f"There is no mirror. {refusal}"))
            except OSError as error:
                cure = "Put it back, and it catches up. Play is not affected."
                advice = f"The mirror {self._path} cannot be written: {error.strerror or error}. {cure}"
                self._fail(Health("Mirror", "warning", "not written", advice))
            except Exception as error:  # a fault of ours, which must not leave the mirror looking well
                self._fail(
                    Health("Mirror", "warning", "not written", f"The mirror failed: {error!r}. Play is not affected.")
                )
            if not last_time:
                (self._closing if self._faulty else self._wake).wait(_LOOK_SECONDS)

    def _fail(self, fault: Health) -> None:
        self._fault, self._faulty, self._left_as = fault, True, None

    def _catch_up(self) -> None:
        """Opens the file afresh each time, so that a stick which was pulled or swapped is noticed."""
        with contextlib.closing(JournalReader(self._journal)) as record:
            with self._path.open("a+b") as file:
                if _identity(file) == self._left_as or self._find_place(file, record):
                    self._append(file, record)
                    self._save_papers(record.show)
                    return
            set_aside(self._path)  # it goes on from a console that this one has taken over from
            self._wake.set()

    def _append(self, file: BinaryIO, record: JournalReader) -> None:
        while rows := list(record.rows(self.written, _BATCH)):
            file.write(b"".join(map(line_of, rows)))
            file.flush()
            os.fsync(file.fileno())
            self.written, self._level_at = rows[-1].n, self._clock()
        self._left_as = _identity(file)

    def _save_papers(self, show: str) -> None:
        if self._clock() >= self._papers_due or self._closing.is_set():
            self._papers_due, path = self._clock() + _LOOK_SECONDS, papers_beside(self._path)
            if (
                text := json.dumps({"show": show, "papers": self._papers()})
            ) != self._papers_saved or not path.exists():
                save_text(path, text)
                self._papers_saved = text

    def _find_place(self, file: BinaryIO, record: JournalReader) -> bool:
        """Cuts the file back to what is sound. False if it holds entries that the journal does not."""
        ours, theirs = self._heading(), read_header(file, self._path)
        if theirs and theirs.show != ours.show and theirs.live:
            raise Refused(f"{self._path} holds another live show. Give a new name.") if ours.live else _NotOurs
        if theirs is None or theirs.show != ours.show:
            file.truncate(0)
            file.write(ours.line())
            file.flush()
            self.written = 0
            return True
        agreed = ours.origin()
        for row in rows_in(file, agreed):
            if row != record.row(row.n):
                return self._after_a_fork(max([row, *rows_in(file, row)]), record.last())
            agreed = row
        file.truncate(file.tell())
        self.written = agreed.n
        return True

    def _after_a_fork(self, theirs: Row, ours: Row) -> bool:
        if epoch_of(theirs) < epoch_of(ours):
            return False
        self._on_rival("The mirror", epoch_of(theirs), theirs.n)
        raise Refused(f"Another console has written to {self._path}.")


class _NotOurs(Exception):
    """A rehearsal has found the live show's mirror, and must leave it alone."""


def _identity(file: BinaryIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_size
