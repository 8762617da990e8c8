"""Every thread of ours is started here. Choose by the shape of the work:

    One job                                  `run_in_daemon_thread`
    Jobs that must be done in order          `JobQueue`
    The same pass, again and again           `Worker`
    A loop that waits on its socket or pipe  `daemon_thread`

All are daemons, so that the program can exit while one hangs on a dead share. Nobody waits without a limit for work
that touches a user's file, a device or the network. The linter refuses any other way to start a thread. A console's
own parts get the first three from its `Runtime`, so that the simulation can run them on one thread.
"""

import atexit
import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")

_REST_AFTER_FAILURE_SECONDS = 1.0
_EXIT_SECONDS = 10.0


def daemon_thread(name: str, run: Callable[..., object], *arguments: object) -> threading.Thread:
    """Makes a thread that has not been started yet."""
    return threading.Thread(target=run, args=arguments, name=name, daemon=True)


def run_in_daemon_thread(work: Callable[[], Result]) -> Future[Result]:
    """Runs `work` once, on a thread of its own. The future holds its result or its exception."""
    future: Future[Result] = Future()
    daemon_thread("one job", run_into, future, work).start()
    return future


def run_into(future: Future[Result], work: Callable[[], Result]) -> None:
    """Runs `work` on this thread and gives `future` the outcome, unless it has been cancelled."""
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)


class JobQueue:
    """Does jobs one at a time, in the order asked. Its thread starts with the first job."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], object]] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._is_closed = False
        self._thread = daemon_thread(name, self._run)

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Queues a job. Once the queue is closed, the future comes back cancelled."""
        future: Future[Result] = Future()
        with self._lock:
            if self._is_closed:
                future.cancel()
                return future
            self._jobs.put((future, partial(work, *arguments)))
            if self._thread.ident is None:
                self._thread.start()
        return future

    def close(self, seconds: float | None) -> None:
        """Waits at most this long for the jobs that were asked for, and cancels any that has not begun by then."""
        with self._lock:
            self._is_closed = True
            self._jobs.put(None)
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(seconds)
        self.cancel_waiting()

    def cancel_waiting(self) -> None:
        """Cancels each job that has not begun."""
        with self._lock, contextlib.suppress(queue.Empty):
            while job := self._jobs.get_nowait():
                job[0].cancel()
            self._jobs.put(None)  # The loop took the mark at which the thread ends, so it is put back.

    def _run(self) -> None:
        while job := self._jobs.get():
            run_into(*job)
            del job  # Otherwise its arguments and its result would live until the next job came.


def queue_finished_at_exit(name: str, seconds: float = _EXIT_SECONDS) -> JobQueue:
    """Makes a queue that the program waits for, at most this long, before it exits.

    Python ends a daemon thread wherever it stands, and the exit can crash if that is inside a native library.
    """
    jobs = JobQueue(name)
    atexit.register(jobs.close, seconds)
    return jobs


class Worker:
    """Makes one pass after another on a thread of its own. Each pass returns how many seconds to rest.

    A pass that raises is reported like any thread's failure, and the passes go on.
    """

    def __init__(self, name: str, make_pass: Callable[[], float]) -> None:
        self._make_pass = make_pass
        self._failure: type[Exception] | None = None  # the kind of error that the latest pass raised
        self._woken = threading.Event()
        self._closing = False
        self._thread = daemon_thread(name, self._run)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Cuts the worker's rest short. If it is in a pass now, another follows at once."""
        self._woken.set()

    def close(self, seconds: float | None) -> None:
        """Asks for one last pass, and waits at most this long for it."""
        self._closing = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _run(self) -> None:
        while True:
            is_last_pass = self._closing
            rest_seconds = self._try_pass()
            if is_last_pass:
                return
            self._woken.wait(rest_seconds)
            self._woken.clear()

    def _try_pass(self) -> float:
        try:
            rest_seconds = self._make_pass()
        except Exception as error:
            if self._failure is not type(error):  # One that fails at every pass is reported once.
                self._failure = type(error)
                threading.excepthook(threading.ExceptHookArgs((type(error), error, error.__traceback__, self._thread)))
            return _REST_AFTER_FAILURE_SECONDS
        self._failure = None
        return rest_seconds
