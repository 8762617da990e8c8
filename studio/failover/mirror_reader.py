"""Keeps a spare's journal level with the main console's mirror.

A thread looks at the mirror twenty times a second, and appends its new entries to the journal in the spare's own
folder. Reading a share can hang for minutes, so closing does not wait for that thread: it takes the journal away from
it.
"""

import contextlib
import itertools
import json
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.user_files import read_bytes
from studio.failover.mirror_format import MAX_LINE, MirrorHeader, epoch_of, handover_path, read_header, read_rows
from studio.failover.mirror_writer import set_aside
from studio.journal import high_water_mark
from studio.journal.reader import JournalReader, Row, chain_start, journal_exists
from studio.journal.show_folder import ShowFolder, journal_path
from studio.journal.writer import JournalWriter

_PASS_SECONDS = 0.05
_RETRY_SECONDS = 0.5
_CLOSE_SECONDS = 0.3
_ROWS_PER_WRITE = 500
_MAX_HANDOVER_BYTES = 8 * 1024 * 1024


class _Bookmark(NamedTuple):
    """Which file was read last, and how far."""

    header: MirrorHeader
    inode: int
    offset: int


class MirrorReader:
    def __init__(
        self,
        path: Path,
        folder: ShowFolder,
        on_growth: Callable[[JournalReader, MirrorHeader], None],
        on_handover: Callable[[dict[str, Any]], None],
    ) -> None:
        """The listeners run on this reader's thread, and must not keep the journal."""
        self.health = Health("Mirror", "unknown", "opening")
        self._path = path
        self._folder = folder
        self._on_growth = on_growth
        self._on_handover = on_handover
        self._handover_read = b""
        self._bookmark: _Bookmark | None = None
        self._journal: JournalWriter | None = None
        self._closed = False
        self._journal_lock = threading.Lock()  # It is never held while the mirror is being read.
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="standby", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Reads what has just been written, if the mirror answers promptly, and then lets the journal go."""
        self._closing.set()
        self._thread.join(_CLOSE_SECONDS)
        with self._journal_lock:
            self._closed = True
            self._close_journal()

    def _close_journal(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def _run(self) -> None:
        is_last_pass = False
        while not is_last_pass:
            is_last_pass = self._closing.is_set()
            try:
                with self._path.open("rb") as file:
                    self.health = self._read(file)
            except OSError as error:
                advice = f"The mirror {self._path} cannot be read: {error.strerror or error}. Check its name and share."
                self.health = Health("Mirror", "bad", "cannot be read", advice)
            except Exception as fault:  # Whatever went wrong, the spare must not look as if it were following.
                self.health = Health("Mirror", "bad", "not followed", str(fault))
                self._bookmark = None
            self._closing.wait(_PASS_SECONDS if self.health.light == "good" else _RETRY_SECONDS)

    def _read(self, file: BinaryIO) -> Health:
        header = read_header(file, self._path)
        if header is None:
            return Health("Mirror", "unknown", "empty so far")
        status = os.fstat(file.fileno())
        bookmark = self._bookmark
        if (
            bookmark
            and (bookmark.header, bookmark.inode) == (header, status.st_ino)
            and bookmark.offset <= status.st_size
        ):
            file.seek(bookmark.offset)
        else:
            self._open_journal_for(file, header)
        journal = self._journal
        while journal and (rows := list(itertools.islice(read_rows(file, journal.head), _ROWS_PER_WRITE))):
            with self._journal_lock:
                if not self._closed:
                    journal.extend(rows)
                    self._on_growth(journal, header)
        self._bookmark = _Bookmark(header, status.st_ino, file.tell())
        self._read_handover(header)
        # A line that is still being written has no end yet. A whole line that does not chain on is damage.
        if journal and file.readline(MAX_LINE).endswith(b"\n") and file.tell() <= status.st_size:
            self._bookmark = None
            advice = f"The mirror is damaged after entry {journal.head.n}. Restart the main console, which mends it."
            return Health("Mirror", "bad", "damaged", advice)
        return Health("Mirror", "good", "following")

    def _read_handover(self, header: MirrorHeader) -> None:
        with contextlib.suppress(Refused, ValueError, KeyError, TypeError):  # The standby says that it has not come.
            raw = read_bytes(handover_path(self._path), _MAX_HANDOVER_BYTES)
            if raw == self._handover_read:
                return
            handover = json.loads(raw)
            with self._journal_lock:
                if self._journal and handover["show"] == header.show:
                    self._on_handover(handover["papers"])
                    self._handover_read = raw

    def _open_journal_for(self, file: BinaryIO, header: MirrorHeader) -> None:
        """Opens the journal that goes with this mirror, and leaves the file where that journal ends."""
        if not header.live and self._folder.has_unfinished_live_game():
            raise Refused(f"{self._path} is a rehearsal's mirror, and this folder has a live game to finish.")
        path = journal_path(self._folder.path, header.live)
        first_entry_offset = file.tell()
        is_in_the_way = False
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as own:
                own_show, own_last = own.show, own.last()
            if own_show != header.show and header.live and own_last.n:
                raise Refused(f"{self._path} is another show's mirror. Give the spare a new --show folder.")
            is_in_the_way = own_show != header.show or not self._skip_to(own_last, file, header)
        with self._journal_lock:
            if self._closed:
                return
            self._close_journal()
            if is_in_the_way:
                set_aside(path, "-wal", "-shm", high_water_mark.SUFFIX)
                file.seek(first_entry_offset)
            self._journal = self._folder.open_journal(header.live, header.show)
            self._on_growth(self._journal, header)

    def _skip_to(self, own_last: Row, file: BinaryIO, header: MirrorHeader) -> bool:
        """Reads as far as our own last entry. Returns False if the two differ there, and the mirror is the later."""
        theirs = chain_start(header.show)
        rows = read_rows(file, theirs)
        for row in itertools.islice(rows, own_last.n):
            theirs = row
        if theirs.hash == own_last.hash:
            return True
        their_last = max([theirs, *rows])
        if (epoch_of(their_last), their_last.n) < (epoch_of(own_last), own_last.n):
            raise Refused(f"This folder's record is later than {self._path}, which ends at entry {their_last.n}.")
        return False
