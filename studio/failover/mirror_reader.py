"""Keeps a show folder's journal level with another console's mirror."""

import contextlib
import itertools
import json
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.user_files import read_bytes
from studio.failover.mirror_format import MAX_LINE, MirrorHeader, epoch_of, papers_beside, read_header, rows_in
from studio.failover.mirror_writer import set_aside
from studio.journal import high_water_mark
from studio.journal.reader import JournalReader, Row, journal_exists
from studio.journal.show_folder import ShowFolder, journal_path
from studio.journal.writer import JournalWriter

_LOOK_SECONDS = 0.05
_CLOSE_SECONDS = 0.3
_BATCH = 500
_MAX_PAPERS = 8 * 1024 * 1024


class MirrorReader:
    def __init__(
        self,
        path: Path,
        folder: ShowFolder,
        on_growth: Callable[[JournalReader, MirrorHeader], None],
        on_papers: Callable[[dict[str, Any]], None],
    ) -> None:
        """The listeners run on this reader's thread, and must not keep the record."""
        self._on_papers, self._papers = on_papers, b""
        self._path, self._folder, self._on_growth = path, folder, on_growth
        self.health = Health("Mirror", "unknown", "opening")
        self._journal: JournalWriter | None = None
        self._place: tuple[MirrorHeader, int, int] | None = None  # which file, and how far it has been read
        self._journal_lock = threading.Lock()  # never held while the mirror is read, which can hang
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="standby", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Reads what has just been written, if the mirror answers promptly, and then lets the journal go."""
        self._closing.set()
        self._thread.join(_CLOSE_SECONDS)
        with self._journal_lock:
            if self._journal:
                self._journal.close()
            self._journal, self._on_growth = None, _too_late

    def _run(self) -> None:
        last_time = False
        while not last_time:
            last_time = self._closing.is_set()
            try:
                with self._path.open("rb") as file:
                    self.health = self._read(file)
            except OSError as error:
                advice = f"The mirror {self._path} cannot be read: {error.strerror or error}. Check its name and share."
                self.health = Health("Mirror", "bad", "cannot be read", advice)
            except (Refused, LookupError, TypeError, ValueError) as fault:
                self.health, self._place = Health("Mirror", "bad", "not followed", str(fault)), None
            self._closing.wait(_LOOK_SECONDS if self.health.light == "good" else 10 * _LOOK_SECONDS)

    def _read(self, file: BinaryIO) -> Health:
        if (heading := read_header(file, self._path)) is None:
            return Health("Mirror", "unknown", "empty so far")
        status = os.fstat(file.fileno())
        if self._place and self._place[:2] == (heading, status.st_ino) and self._place[2] <= status.st_size:
            file.seek(self._place[2])
        else:
            self._join(file, heading)
        journal = self._journal
        while journal and (rows := list(itertools.islice(rows_in(file, journal.head), _BATCH))):
            with self._journal_lock:
                if self._journal:
                    journal.extend(rows)
                    self._on_growth(journal, heading)
        self._place = (heading, status.st_ino, file.tell())
        self._read_papers(heading)
        if journal and file.readline(MAX_LINE).endswith(b"\n") and file.tell() <= status.st_size:
            self._place = None
            advice = f"The mirror is damaged after entry {journal.head.n}. Restart the main console, which mends it."
            return Health("Mirror", "bad", "damaged", advice)
        return Health("Mirror", "good", "following")

    def _read_papers(self, heading: MirrorHeader) -> None:
        with contextlib.suppress(Refused, ValueError, KeyError, TypeError):  # the standby says that they have not come
            raw = read_bytes(papers_beside(self._path), _MAX_PAPERS)
            with self._journal_lock:
                if raw != self._papers and self._journal and (said := json.loads(raw))["show"] == heading.show:
                    self._on_papers(said["papers"])
                    self._papers = raw

    def _join(self, file: BinaryIO, heading: MirrorHeader) -> None:
        """Opens the journal that goes with this mirror, and leaves the file where that journal ends."""
        if not heading.live and self._folder.has_unfinished_live_game():
            raise Refused(f"{self._path} is a rehearsal's mirror, and this folder has a live game to finish.")
        path, top, ours = journal_path(self._folder.path, heading.live), file.tell(), heading.origin()
        in_the_way = False
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as own:
                show, ours = own.show, own.last()
            if show != heading.show and heading.live and ours.n:
                raise Refused(f"{self._path} is another show's mirror. Give the spare a new --show folder.")
            in_the_way = show != heading.show or not self._skip_to(ours, file, heading)
        with self._journal_lock:
            if self._on_growth is _too_late:
                return
            if self._journal:
                self._journal.close()
            self._journal = None
            if in_the_way:
                set_aside(path, "-wal", "-shm", high_water_mark.ENDING)
                file.seek(top)
            self._journal = self._folder.open_journal(heading.live, heading.show)
            self._on_growth(self._journal, heading)

    def _skip_to(self, ours: Row, file: BinaryIO, heading: MirrorHeader) -> bool:
        """False if the journal has strayed from the mirror, and the mirror is the one to believe."""
        theirs = heading.origin()
        rows = rows_in(file, theirs)
        while theirs.n < ours.n and (row := next(rows, None)):
            theirs = row
        if theirs.hash == ours.hash:
            return True
        last = max([theirs, *rows])
        if (epoch_of(last), last.n) < (epoch_of(ours), ours.n):
            raise Refused(f"This folder's record is later than {self._path}, which ends at entry {last.n}.")
        return False


def _too_late(record: JournalReader, heading: MirrorHeader) -> None:
    """A read that was stuck has returned after the reader closed."""
