"""Copies a journal to the mirror as it grows. It has a thread of its own, so no share or stick can delay the show.

Each pass opens the file afresh, so a stick that was pulled or swapped is noticed. If the file is as we left it, new
entries are appended, and twice a second a stretch of the old ones is read back to see that it is undamaged. Otherwise
the whole file is compared with the journal. Damage is cut off and written again. Entries that the journal lacks were
written by another console. If that one's epoch is not earlier than ours, this console must stand down. If it is, the
file is kept under another name and a new mirror is begun. Nor does it begin to write while another console's heartbeat
goes on, unless it outranks that one.
"""

import contextlib
import os
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from studio.common.errors import Refused
from studio.common.files.saving import save_bytes
from studio.common.files.user_files import read_bytes
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.common.text import counted
from studio.failover.branches import scan_mirror
from studio.failover.copy_notes import add_to_notes
from studio.failover.heartbeat import Heartbeat, HeartbeatWatch, read_heartbeat, write_heartbeat
from studio.failover.kept_copies import CopyExchange, set_aside
from studio.failover.mirror_format import (
    MAX_SETUP_BYTES,
    MirrorHeader,
    line_of,
    read_header,
    setup_in,
    setup_path,
    setup_text,
)
from studio.failover.setup.shared_setup import SharedSetup
from studio.failover.spare.spare_watch import SpareWatch
from studio.journal.reader import JournalReader
from studio.journal.show_folder import is_live_journal
from studio.show.doubts import Sighting

SLOW_SECONDS = 2.0
_PASS_SECONDS = 0.5
_CLOSE_SECONDS = 2.0
_ROWS_PER_WRITE = 500
_ROWS_READ_BACK = 200


class _LiveMirrorInTheWay(Exception):
    """A rehearsal has found the live show's mirror, and must leave it alone."""


class _TooSoonToTell(Exception):
    """Another console has been writing the mirror, and may still be alive."""


class MirroredShow(Protocol):
    """What the writer needs of the show. It calls these on its own thread."""

    log: Log
    spare_watch: SpareWatch

    def is_in_charge(self) -> bool: ...

    def mirror_header(self, show: str) -> MirrorHeader: ...

    def heartbeat(self, journal: JournalReader) -> Heartbeat: ...

    def pack_setup(self) -> dict[str, Any]: ...

    def note_earlier_setup(self, setup: SharedSetup) -> None: ...

    def photos_to_share(self, journal: JournalReader) -> set[str]: ...

    def share_photos(self, mirror: Path, photo_ids: set[str]) -> bool: ...

    def hear_of_rival(self, sighting: Sighting) -> None: ...


class MirrorWriter:
    def __init__(self, path: Path, journal_path: Path, show: MirroredShow, runtime: Runtime) -> None:
        self._path = path
        self._journal_path = journal_path
        self._show = show
        self._clock = runtime.clock
        self._copies = CopyExchange(path)
        self._in_journal = 0  # how many entries there are
        self._in_mirror = -1  # how many of them are in the file, or -1 until that has been read
        self._behind_since = runtime.clock()
        self._file_as_left: tuple[int, int] | None = None
        self._read_back_entries = 0  # Reading back goes on after this many entries.
        self._read_back_offset = 0  # where those entries end in the file
        self._setup_saved = b""
        self._photos_shared: set[str] | None = None  # None until all are there
        self._housekeeping_due = 0.0
        self._report_due = 0.0
        self._has_opened = False
        self._is_closing = self._is_closed = False
        self._earlier_writer = HeartbeatWatch(runtime.clock)
        self._fault: Health | None = None
        self._worker = runtime.worker("mirror", self._try_pass)

    def start(self) -> None:
        self._worker.start()

    def journal_grew_to(self, entries: int) -> None:
        if self._in_mirror >= self._in_journal:
            self._behind_since = self._clock()
        self._in_journal = entries
        if not self._fault:
            self._worker.wake()

    def is_ours(self) -> bool:
        """Says whether this console is writing the mirror, and so may write the files beside it."""
        return self._has_opened and self._fault is None and self._may_write()

    def health(self) -> Health:
        if self._fault:
            return self._fault
        if self._in_mirror < self._in_journal and self._clock() - self._behind_since > SLOW_SECONDS:
            behind = counted(self._in_journal - max(0, self._in_mirror), "entry", "entries")
            advice = f"The mirror {self._path} is slow, so a spare is behind. Check the share. Play is not affected."
            return Health("Mirror", "warning", f"{behind} behind", advice)
        return Health("Mirror", "good", "saved") if self._has_opened else Health("Mirror", "unknown", "opening")

    def close(self) -> None:
        self._is_closing = True
        self._worker.close(_CLOSE_SECONDS)  # The thread may be stuck on a share that has gone.
        self._is_closed = True

    def _may_write(self) -> bool:
        """A thread that was stuck may wake long after closing, when what it knows of the show is out of date."""
        return not self._is_closed and self._show.is_in_charge()

    def _try_pass(self) -> float:
        if self._may_write():
            self._read_spares_report_if_due()
            self._fault = self._fault_in_pass()
            self._has_opened |= self._fault is None
        if self._fault:
            self._file_as_left = None
        return _PASS_SECONDS

    def _read_spares_report_if_due(self) -> None:
        if self._clock() >= self._report_due:
            self._report_due = self._clock() + _PASS_SECONDS / 2
            self._show.spare_watch.read_report(self._path)

    def _fault_in_pass(self) -> Health | None:
        try:
            with contextlib.closing(JournalReader(self._journal_path)) as journal:
                self._make_pass(journal)
        except _LiveMirrorInTheWay:
            return Health("Mirror", "unknown", "kept for live")
        except _TooSoonToTell:
            return Health("Mirror", "unknown", "opening")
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

    def _make_pass(self, journal: JournalReader) -> None:
        is_housekeeping_due = self._clock() >= self._housekeeping_due or self._is_closing
        if not self._write_entries(journal, read_back=is_housekeeping_due):
            set_aside(self._path)  # It has entries from a console that this one has taken over from.
            self._write_entries(journal, read_back=False)
            is_housekeeping_due = True
        if is_housekeeping_due and self._may_write():
            self._housekeeping_due = self._clock() + _PASS_SECONDS
            write_heartbeat(self._path, self._show.heartbeat(journal).model_copy(update={"is_last": self._is_closing}))
            add_to_notes(journal.path, journal.show, mirror=self._path)
            self._save_setup(journal.show, self._show.photos_to_share(journal))
            if is_live_journal(journal.path):
                self._copies.exchange(journal)

    def _write_entries(self, journal: JournalReader, read_back: bool) -> bool:
        """Brings the mirror level with the journal.

        Returns False, and leaves the file as it is, if it has an earlier console's entries that the journal lacks.
        """
        with self._path.open("a+b") as file:
            is_as_left = _inode_and_size(file) == self._file_as_left
            if is_as_left and read_back:
                is_as_left = self._next_stretch_is_sound(file, journal)
            if not is_as_left and not self._cut_back_to_journal(file, journal):
                return False
            assert self._file_as_left
            inode, size = self._file_as_left
            while self._may_write():
                rows = list(journal.rows(self._in_mirror, _ROWS_PER_WRITE))
                if not rows:
                    break
                size += file.write(b"".join(map(line_of, rows)))
                file.flush()
                os.fsync(file.fileno())
                self._in_mirror = rows[-1].n
                self._behind_since = self._clock()
            # The size is counted and not read, so that lines which another console has just added are noticed.
            self._file_as_left = (inode, size)
        return True

    def _next_stretch_is_sound(self, file: BinaryIO, journal: JournalReader) -> bool:
        if self._read_back_entries >= self._in_mirror or self._read_back_offset == 0:
            header = read_header(file, self._path, journal)
            if header is None or header.is_damaged or header.show != journal.show:
                return False
            self._read_back_entries = 0
            self._read_back_offset = file.tell()
        count = min(_ROWS_READ_BACK, self._in_mirror - self._read_back_entries)
        expected = b"".join(map(line_of, journal.rows(self._read_back_entries, count)))
        file.seek(self._read_back_offset)
        self._read_back_entries += count
        self._read_back_offset += len(expected)
        return file.read(len(expected)) == expected

    def _cut_back_to_journal(self, file: BinaryIO, journal: JournalReader) -> bool:
        """Cuts the file back to what agrees with the journal.

        Returns False if it has entries that the journal lacks.
        """
        ours = self._show.mirror_header(journal.show)
        theirs = read_header(file, self._path, journal)
        self._read_back_offset = 0
        if theirs and theirs.show != ours.show and theirs.live:
            if not ours.live:
                raise _LiveMirrorInTheWay
            raise Refused(f"{self._path} holds another live show. Give a new name.")
        sound_entries = sound_bytes = 0
        is_damaged = False
        if theirs and theirs.show == ours.show:
            scan = scan_mirror(file, str(self._path), journal)
            foreign = scan.latest_foreign
            if foreign and foreign.epoch >= journal.last().epoch:
                self._show.hear_of_rival(Sighting("The mirror", foreign.epoch, foreign.n))
                raise Refused(f"Another console has written to {self._path}.")
            if foreign:
                return False
            is_damaged = scan.is_damaged or theirs.is_damaged or scan.sound_entries < scan.last_shared.n
            if not theirs.is_damaged:
                sound_entries, sound_bytes = scan.sound_entries, scan.sound_bytes
        self._give_way_if_another_is_alive(journal)
        if not self._may_write():
            raise Refused("This console has stalled.")
        if is_damaged:
            self._show.log.write("warning", f"The mirror {self._path} was damaged, and has been mended.", "mirror")
        file.truncate(sound_bytes)
        if sound_bytes == 0:
            sound_bytes = file.write(ours.line())
            file.flush()
        self._in_mirror = sound_entries
        self._file_as_left = (os.fstat(file.fileno()).st_ino, sound_bytes)
        return True

    def _give_way_if_another_is_alive(self, journal: JournalReader) -> None:
        ours, theirs = self._show.heartbeat(journal), read_heartbeat(self._path)
        if theirs is None or theirs.console == ours.console or ours.outranks(theirs):
            self._earlier_writer = HeartbeatWatch(self._clock)
            return
        self._earlier_writer.note(theirs)
        if self._earlier_writer.verdict == "too soon to tell":
            raise _TooSoonToTell
        if self._earlier_writer.verdict == "alive":
            if theirs.show == ours.show:
                self._show.hear_of_rival(theirs.sighting)
            raise Refused(f"Another console, on {theirs.machine}, is writing {self._path}. Give a new name.")

    def _save_setup(self, show: str, photos: set[str]) -> None:
        """Keeps the set-up beside the mirror as it is here. It is read back, as another may have saved it."""
        path = setup_path(self._path)
        on_share = read_bytes(path, MAX_SETUP_BYTES) if path.exists() else b""
        if not self._may_write():
            return
        if on_share != self._setup_saved and (earlier := setup_in(on_share, show)):
            self._show.note_earlier_setup(earlier)
        wanted = setup_text(show, self._show.pack_setup()).encode()
        if wanted != on_share or photos != self._photos_shared:
            self._photos_shared = photos if self._show.share_photos(self._path, photos) else None
        if wanted != on_share and self._may_write():
            save_bytes(path, wanted, make_folder=False)
        self._setup_saved = wanted


def _inode_and_size(file: BinaryIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_size
