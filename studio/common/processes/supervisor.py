"""Keeps a child running, and starts another whenever it ends, hangs or cannot be started.

Such a child sends pulses from its main loop. Its owner hears every other message, from `Started` to `Ended`, on the
supervisor's thread.
"""

import threading
import time
from collections.abc import Callable

from studio.common.processes.child_process import ChildProcess, Ended
from studio.common.processes.threads import Worker
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import Pulse

STARTING = Patience(idle_seconds=30, busy_seconds=300)  # A desktop can take 25 s to answer, and new art is drawn first.
RUNNING = Patience(idle_seconds=5, busy_seconds=8)  # from the first pulse on. A board is back within 10 s.
_ASK_AGAIN_SECONDS = 0.25
_CLOSE_SECONDS = 1.0


class Supervisor:
    def __init__(
        self,
        name: str,
        start_child: Callable[[], ChildProcess | None],
        hear: Callable[[object], None],
        restart_seconds: float,
    ) -> None:
        """Sets up the supervisor, and leaves the first child to `start`.

        `start_child` may return None, and is then soon asked again. `restart_seconds` is the least time from one start
        to the next, so that repeated failures cost little.
        """
        self.child: ChildProcess | None = None
        self._start_child = start_child
        self._hear = hear
        self._restart_seconds = restart_seconds
        self._may_start_at = -float("inf")
        self._starting = threading.Lock()  # It keeps a child from being started just as we close.
        self._is_closing = False
        self._worker = Worker(name, self._make_pass)

    def start(self) -> None:
        self._worker.start()

    def send(self, order: object) -> None:
        """Sends an order to the child, and returns at once. The order is dropped while there is no child."""
        if child := self.child:
            child.send(order)

    def close(self, seconds: float = _CLOSE_SECONDS) -> None:
        """Ends the child, and kills it if it has not gone within `seconds`. The owner hears no more."""
        with self._starting:
            self._is_closing = True
        if child := self.child:
            child.terminate()
            child.close(seconds)
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        child = self.child or self._start_if_due()
        if child is None:
            return _ASK_AGAIN_SECONDS
        message = child.receive()
        if isinstance(message, Ended):
            self.child = None
        if isinstance(message, Pulse):
            child.set_patience(RUNNING)
        elif message is not None and not self._is_closing:
            self._hear(message)
        return 0

    def _start_if_due(self) -> ChildProcess | None:
        with self._starting:
            if not self._is_closing and time.perf_counter() >= self._may_start_at:
                self._may_start_at = time.perf_counter() + self._restart_seconds
                self.child = self._start_child()
            return self.child
