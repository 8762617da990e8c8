"""Marks a show's papers as soon as its live record leaves them behind, wherever they were written.

Each folder is looked at by a job of its own, one at a time, so one that hangs holds up nothing else.
"""

import concurrent.futures
import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.failover.kept_copies import forked_hashes, read_kept_journals
from studio.journal.show_folder import journal_path
from studio.paperwork.changes import RecordChanges
from studio.paperwork.out_of_date import WRITE_AGAIN, PaperSet, check_and_mark, out_of_reach, warning_of_stale_papers
from studio.paperwork.report_notes import ReportNote, exchange_notes, folders_of_papers
from studio.show.snapshot import Snapshot

_PASS_SECONDS = 1.0
_AGAIN_SECONDS = 0.05  # after a pass that found a look still running, which may have begun before the change
_HUNG_SECONDS = 2.0
_CLOSE_SECONDS = 0.5


class _Job(NamedTuple):
    began_at: float
    done: Future[None]


class PapersWatch:
    def __init__(self, folder: Path, mirror: Path | None, is_a_copy: bool, log: Log, runtime: Runtime) -> None:
        """Starts to watch. A copy of a show looks at no papers outside its own folder, and leaves the mirror alone."""
        self._folder = folder
        self._mirror = None if is_a_copy else mirror
        self._is_a_copy = is_a_copy
        self._log = log
        self._runtime = runtime
        self._record = RecordChanges(
            folder, lambda journal: forked_hashes(read_kept_journals(journal).branches, journal.last())
        )
        self._found: dict[Path, PaperSet | None] = {}
        self._jobs: dict[Path, _Job] = {}  # the latest for each folder, and for the mirror
        self._heard: object = None
        self._worker = runtime.worker("papers watch", self._make_pass)
        self._worker.start()

    @property
    def sets(self) -> list[PaperSet]:
        return [papers for papers in list(self._found.values()) if papers]

    @property
    def warning(self) -> str:
        return warning_of_stale_papers(self.sets)

    def health(self) -> list[Health]:
        warning = self.warning
        return [Health("Papers", "warning", "out of date", f"{warning} {WRITE_AGAIN}")] if warning else []

    def hear(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """Has the papers looked at now, if this step may have changed a prize. The show's thread calls it."""
        heard = snapshot.played_index, snapshot.state.unfinished
        if snapshot.live and heard != self._heard:
            self._heard = heard
            self.look_now()

    def look_now(self) -> None:
        self._worker.wake()

    def close(self) -> None:
        """Has one last look, so that a ruling just before the end is marked. What has hung is not waited for."""
        self._wait_for_looks()
        self._worker.close(_CLOSE_SECONDS)
        self._wait_for_looks()

    def _wait_for_looks(self) -> None:
        now = self._runtime.clock()
        looks = [job for path, job in list(self._jobs.items()) if path != self._mirror]
        concurrent.futures.wait([job.done for job in looks if now - job.began_at < _HUNG_SECONDS], _CLOSE_SECONDS)

    def _make_pass(self) -> float:
        rest = _PASS_SECONDS
        if not journal_path(self._folder, live=True).exists():
            return rest
        if self._mirror:
            self._start_unless_running(self._mirror, partial(exchange_notes, self._folder, self._mirror))
        for place, note in folders_of_papers(self._folder).items():
            if self._is_a_copy and not place.is_relative_to(self._folder.resolve()):
                continue
            if self._start_unless_running(place, partial(self._look, check_and_mark, place, note)):
                continue
            if self._runtime.clock() - self._jobs[place].began_at < _HUNG_SECONDS:
                rest = _AGAIN_SECONDS
            else:
                self._look(out_of_reach, place, note)
        return rest

    def _start_unless_running(self, path: Path, work: Callable[[], None]) -> bool:
        if path in self._jobs and not self._jobs[path].done.done():
            return False
        self._jobs[path] = _Job(self._runtime.clock(), self._runtime.run_once(work))
        return True

    def _look(
        self,
        how: Callable[[Path, ReportNote | None, RecordChanges], PaperSet | None],
        place: Path,
        note: ReportNote | None,
    ) -> None:
        # A record that cannot be read has its own row in the line check.
        with self._log.catching_failures("Looking over the papers"), contextlib.suppress(Refused):
            self._found[place] = how(place, note, self._record)
