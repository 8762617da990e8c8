"""The one thread that owns the show, and the one queue that feeds it."""

import itertools
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from studio.show.commands import Command, Reply, Source
from studio.show.controller import Controller
from studio.show.log import Log

MAX_WAITING = 4096  # remote commands
_RETRY_SECONDS = 0.5
_FLOOR, _REMOTE, _LAST = range(3)

Answer = Callable[[Reply], None]


@dataclass(order=True, slots=True)
class _Job:
    rank: int
    order: int
    work: tuple[Command, Source, float, Answer | None] | None = field(compare=False)


class Runner:
    def __init__(self, controller: Controller, log: Log, clock: Callable[[], float] = time.monotonic) -> None:
        self._controller, self._log, self._clock = controller, log, clock
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._order = itertools.count()
        self._thread = threading.Thread(target=self._run, name="show", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def submit(self, command: Command, source: Source, answer: Answer | None = None) -> None:
        """Any thread may call this. The floor goes ahead of waiting remotes, so that no flood delays it."""
        remote = source.kind == "osc"
        if remote and self._jobs.qsize() >= MAX_WAITING:
            if answer:
                answer(Reply("denied", self._controller.state.seq, "Too many commands are waiting. Slow down."))
            return
        # Stamped on arrival: a slow disk must not stretch a double press into two TAKEs.
        work = (command, source, self._clock(), answer)
        self._jobs.put(_Job(_REMOTE if remote else _FLOOR, next(self._order), work))

    def close(self) -> None:
        self._jobs.put(_Job(_LAST, 0, None))
        self._thread.join()

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=_RETRY_SECONDS)
            except queue.Empty:
                self._controller.retry_journal()
                continue
            if job.work is None:
                return
            command, source, arrived, answer = job.work
            try:
                reply = self._controller.execute(command, source, arrived)
            except Exception as error:
                self._log.failed("A command", error)
                reply = Reply("error", self._controller.state.seq, "That command failed. See console.log.")
            if answer:
                answer(reply)
