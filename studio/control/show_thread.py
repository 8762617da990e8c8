"""The one thread that owns the show, and the one queue that feeds it.

Keys, devices, remotes and the console's services all put commands in the queue, from their own threads. This thread
takes them out one at a time and gives each to the controller. The queue is in order of priority and then of arrival, so
a remote that floods the console delays only itself.

Twice a second, however busy the queue is, the thread also does its periodic work: it tries a failed journal again, and
looks for a jump of the computer's clock. Before each command it checks in with the stall guard.
"""

import heapq
import itertools
import threading
from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from studio.common.errors import Denied
from studio.common.log import Log
from studio.common.processes.runtime import REAL_RUNTIME, Runtime
from studio.control.clock_watch import ClockWatch
from studio.control.controller import Controller
from studio.control.stall_guard import CHECK_IN_SECONDS
from studio.show.asides import Incident
from studio.show.commands import Command, LateThrow, OnReply, Propose, Reply, StandDown
from studio.show.console_commands import Remark
from studio.show.sources import AUTOMATIC, Source

MAX_WAITING = 4096
"""How many commands one remote may have in the queue. All remotes together may have twice as many."""
_FLOOD = 64
"""A remote with this many waiting goes behind the other remotes, until it has none waiting."""
_PERIODIC_SECONDS = 0.5


class _Priority(IntEnum):
    STAND_DOWN = 0
    FLOOR = 1  # the operator, the devices and the console itself
    REMOTE = 2
    FLOODING_REMOTE = 3


class _WaitingCommand(NamedTuple):
    priority: _Priority
    order: int
    command: Command
    source: Source
    arrived: float
    on_reply: OnReply | None


class ShowThread:
    def __init__(
        self,
        controller: Controller,
        log: Log,
        runtime: Runtime = REAL_RUNTIME,
        arrival_clock: Callable[[], float] | None = None,
    ) -> None:
        """Sets up the queue. `arrival_clock` times each command's arrival. Left out, it is the runtime's clock."""
        self._clock = runtime.clock
        self._arrival_clock = arrival_clock or runtime.clock
        self._controller = controller
        self._stall_guard = controller.stall_guard
        self._periodic_due = self._clock() + _PERIODIC_SECONDS
        self._log = log
        self._clock_watch = ClockWatch(log.now, self._clock)
        self._heap: list[_WaitingCommand] = []
        self._order = itertools.count()
        self._waiting_from: Counter[Source] = Counter()  # how many commands each remote has waiting
        self._flooding: set[Source] = set()
        self._closed = False
        self._lock = threading.Lock()  # It guards the queue, and is never held while a command runs.
        self._worker = runtime.worker("show", self._make_pass)

    def start(self) -> None:
        self._worker.start()

    def submit(self, command: Command, source: Source, on_reply: OnReply | None = None) -> None:
        """Queues a command. Any thread may call this, and it never waits. `on_reply` is called on the show's thread."""
        with self._lock:
            accepted = not self._closed
            if accepted:
                priority = self._count_and_prioritise(command, source)
                # The time is taken now, so that a slow disk cannot stretch a double press into two TAKEs.
                waiting = _WaitingCommand(priority, next(self._order), command, source, self._arrival_clock(), on_reply)
                heapq.heappush(self._heap, waiting)
        if accepted:
            self._worker.wake()
        elif on_reply:
            on_reply(Reply("error", self._controller.snapshot.state.seq, "This console has stopped."))

    def close(self) -> None:
        """Stops taking commands, and waits until every one in the queue has been answered."""
        with self._lock:
            self._closed = True
        self._worker.close(None)

    def do_next(self) -> bool:
        """Carries out the next waiting command, and whatever else is due. Returns False if no command was waiting."""
        stalled_seconds = self._stall_guard.check_in()
        if stalled_seconds:
            with self._log.catching_failures("Waking from a stall"):
                self._recover_from_stall(stalled_seconds)
        with self._lock:
            waiting = heapq.heappop(self._heap) if self._heap else None
        if waiting:
            self._execute(waiting)
        if self._clock() >= self._periodic_due and self._stall_guard.is_awake():
            self._do_periodic_work()
            self._periodic_due = self._clock() + _PERIODIC_SECONDS
        return waiting is not None

    def _count_and_prioritise(self, command: Command, source: Source) -> _Priority:
        if source.kind != "osc":
            return _Priority.STAND_DOWN if isinstance(command, StandDown) else _Priority.FLOOR
        waiting = self._waiting_from[source]
        if waiting >= MAX_WAITING or len(self._heap) >= 2 * MAX_WAITING:
            raise Denied("Too many commands are waiting. Slow down.")
        self._waiting_from[source] += 1
        if waiting >= _FLOOD:
            self._flooding.add(source)
        return _Priority.FLOODING_REMOTE if source in self._flooding else _Priority.REMOTE

    def _note_answered(self, remote: Source) -> None:
        with self._lock:
            self._waiting_from[remote] -= 1
            if not self._waiting_from[remote]:
                del self._waiting_from[remote]
                self._flooding.discard(remote)

    def _make_pass(self) -> float:
        while self.do_next():
            pass
        return CHECK_IN_SECONDS

    def _execute(self, waiting: _WaitingCommand) -> None:
        try:
            reply = self._controller.execute(waiting.command, waiting.source, waiting.arrived)
        except Exception as error:
            self._log.failed("A command", error)
            reply = Reply("error", self._controller.snapshot.state.seq, "That command failed. See console.log.")
        self._answer(waiting, reply)

    def _answer(self, waiting: _WaitingCommand, reply: Reply) -> None:
        if waiting.source.kind == "osc":
            self._note_answered(waiting.source)
        if waiting.on_reply:
            with self._log.catching_failures("A reply"):
                waiting.on_reply(reply)

    def _recover_from_stall(self, seconds: float) -> None:
        controller = self._controller
        dropped: list[_WaitingCommand] = []

        def drop_waiting() -> None:
            with self._lock:
                all_waiting = sorted(self._heap)
                self._heap.clear()
            dropped.extend(all_waiting)
            for waiting in all_waiting:
                self._execute(waiting)  # Until the console is awake, the controller refuses all that would be recorded.

        self._stall_guard.recover(
            drop_waiting, lambda rival: controller.execute(rival, AUTOMATIC, self._arrival_clock())
        )
        if controller.snapshot.stood_down:
            return
        warning = (
            f"This console stalled for {seconds:,.0f} s. Nothing that was pressed, rolled or sent meanwhile was played."
        )
        if controller.snapshot.state.unfinished:
            if not controller.snapshot.state.carried_over.hold:
                stall = Incident(f"The console stalled for {seconds:,.0f} s", holds=True)
                controller.execute(stall, AUTOMATIC, self._arrival_clock())
            if controller.snapshot.state.carried_over.hold:  # If it has stalled again, the next recovery holds it.
                warning += " The game is on hold: check it against the floor."
            self._keep_throws(dropped)
        self._log.write("warning", warning, "console")

    def _keep_throws(self, dropped: list[_WaitingCommand]) -> None:
        """Puts in the record what the floor threw during a stall. It only waits there, and moves nothing."""
        for waiting in dropped:
            late = LateThrow(waiting.command) if isinstance(waiting.command, Propose) else waiting.command
            if isinstance(late, LateThrow) and waiting.source.kind == "hardware":
                self._controller.execute(late, waiting.source, self._arrival_clock())

    def _do_periodic_work(self) -> None:
        with self._log.catching_failures("Trying the journal again"):
            self._controller.retry_journal()
        with self._log.catching_failures("Listing throws"):
            self._controller.list_overflow_if_due(self._arrival_clock())
        with self._log.catching_failures("Watching the clock"):
            jump = self._clock_watch.describe_jump()
            if jump and self._controller.console_state.value.plays:
                self._controller.execute(Remark(jump), Source("restart", "clock"), self._arrival_clock())
                cure = "Play is not affected. Check the timecode, under LTC in on the Studio page."
                self._log.write("warning", f"{jump}. {cure}", "clock")
