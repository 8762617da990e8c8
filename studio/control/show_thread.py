"""The one thread that owns the show, and the one queue that feeds it."""

import heapq
import itertools
import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from studio.common.errors import Denied
from studio.common.log import Log
from studio.control.clock_watch import ClockWatch
from studio.control.controller import Controller
from studio.show.commands import Command, Remark, Reply, Source

MAX_WAITING = 4096  # commands from one remote, and twice that from all
_FLOOD = 64  # with more than this waiting, a remote goes behind the others until it has none
_RETRY_SECONDS = 0.5
_FLOOR, _REMOTE, _FLOODER, _LAST = range(4)

Answer = Callable[[Reply], None]


class _Job(NamedTuple):
    rank: int
    order: int
    work: tuple[Command, Source, float, Answer | None] | None


class ShowThread:
    def __init__(self, controller: Controller, log: Log, clock: Callable[[], float] = time.monotonic) -> None:
        self._controller, self._log, self._clock = controller, log, clock
        self._jobs: list[_Job] = []  # a heap. queue.PriorityQueue wakes its reader far more slowly.
        self._bell: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._order = itertools.count()
        self._clock_watch = ClockWatch(lambda: log.now(), time.monotonic)
        self._closed = False
        self._backlog: dict[Source, tuple[int, int]] = {}  # each remote's count and rank
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="show", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def submit(self, command: Command, source: Source, answer: Answer | None = None) -> None:
        """Any thread may call this. The floor goes ahead of waiting remotes, so that no flood delays it."""
        if self._closed:
            if answer:
                answer(Reply("error", self._controller.state.seq, "This console has stopped."))
            return
        rank = self._count(source, 1) if source.kind == "osc" else _FLOOR
        # Stamped on arrival: a slow disk must not stretch a double press into two TAKEs.
        work = (command, source, self._clock(), answer)
        self._put(_Job(rank, next(self._order), work))

    def close(self) -> None:
        self._closed = True
        self._put(_Job(_LAST, 0, None))
        self._thread.join()

    def _put(self, job: _Job) -> None:
        with self._lock:
            heapq.heappush(self._jobs, job)
        self._bell.put(None)

    def _count(self, remote: Source, change: int) -> int:
        with self._lock:
            waiting, rank = self._backlog.get(remote, (0, _REMOTE))
            if change > 0 and (waiting >= MAX_WAITING or len(self._jobs) >= 2 * MAX_WAITING):
                raise Denied("Too many commands are waiting. Slow down.")
            self._backlog[remote] = (waiting + change, rank := _FLOODER if waiting >= _FLOOD else rank)
            if not waiting + change:
                del self._backlog[remote]
            return rank

    def _run(self) -> None:
        while True:
            try:
                self._bell.get(timeout=_RETRY_SECONDS)
            except queue.Empty:
                with self._log.containing("Looking after the journal"):
                    self._controller.retry_journal()
                    self._watch_the_clock()
                continue
            with self._lock:
                job = heapq.heappop(self._jobs)
            if job.work is None:
                return
            command, source, arrived, answer = job.work
            try:
                reply = self._controller.execute(command, source, arrived)
            except Exception as error:
                self._log.failed("A command", error)
                reply = Reply("error", self._controller.state.seq, "That command failed. See console.log.")
            if source.kind == "osc":
                self._count(source, -1)
            if answer:
                with self._log.containing("A reply"):
                    answer(reply)

    def _watch_the_clock(self) -> None:
        if jump := self._clock_watch.jump():
            self._controller.execute(Remark(jump), Source("restart", "clock"), self._clock())
            cure = "Play is not affected. Check the timecode on the Paperwork page."
            self._log.write("warning", f"{jump}. {cure}", "clock")
