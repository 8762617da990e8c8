"""Threads for work that can hang, such as reading a network share. Nobody waits for one without a limit."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


class Worker:
    """Makes one pass after another on a thread of its own. Each pass returns how many seconds to rest."""

    def __init__(self, name: str, make_pass: Callable[[], float]) -> None:
        self.make_pass = make_pass
        self._wake = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def close(self, seconds: float) -> None:
        """Asks for one last pass, and waits at most this long for it."""
        self._closing = True
        self._wake.set()
        self._thread.join(seconds)

    def _run(self) -> None:
        while True:
            self._wake.clear()
            is_last_pass = self._closing
            rest_seconds = self.make_pass()
            if is_last_pass:
                return
            self._wake.wait(rest_seconds)


def run_in_daemon_thread(work: Callable[[], Result]) -> Future[Result]:
    """Runs `work` once. An executor would do that too, but the program could not exit while its thread hung."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="look", daemon=True).start()
    return future
