"""Brings the results of other threads' work to Qt's thread, which never waits for them.

An exception that nobody expected is raised again on Qt's thread, where the window's own handler reports it.
"""

import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QEventLoop, QObject, Qt, Signal

from studio.common.processes.threads import run_in_daemon_thread

_WORK_SECONDS = 0.0005
_REST_SECONDS = 0.0005

Result = TypeVar("Result")

Computation = Callable[[Callable[[], None]], object]
"""A function that works a result out. It is given a checkpoint function, which it must call often."""


class _Courier(QObject):
    """Carries calls from other threads to Qt's.

    It lives as long as the program does, so another thread can use it while any window is being deleted.
    """

    call = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.call.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], None]) -> None:
        function()


_courier = functools.cache(_Courier)


def when_done(future: Future[Result], owner: QObject, callback: Callable[[Future[Result]], object]) -> None:
    """Calls `callback` on Qt's thread once `future` is done, unless `owner` has been deleted by then."""
    courier = _courier()
    # Qt crashes if another thread drops the last reference to a widget, so `deliver` empties this on Qt's thread.
    held = [(owner, callback)]

    def deliver() -> None:
        owner, callback = held.pop()
        if shiboken6.isValid(owner) and not future.cancelled():
            callback(future)

    future.add_done_callback(lambda _: courier.call.emit(deliver))


def wait_with_windows_alive(future: Future[Result]) -> None:
    """Runs Qt's loop until `future` is done. It is for a program that is starting, and has no loop running yet."""
    loop = QEventLoop()
    when_done(future, loop, lambda _: loop.quit())
    loop.exec()


class _Superseded(Exception):
    pass


class BackgroundJob(QObject):
    """Runs computations on another thread, and gives the result of only the latest.

    It works in slices too short to delay a TAKE or a frame.
    """

    answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._superseded = threading.Event()

    def start(self, computation: Computation) -> None:
        self.cancel()
        self._superseded = threading.Event()
        answer = run_in_daemon_thread(functools.partial(_work_out, computation, self._superseded))
        when_done(answer, self, functools.partial(self._deliver, self._superseded))

    def cancel(self) -> None:
        self._superseded.set()

    def _deliver(self, superseded: threading.Event, answer: Future[object]) -> None:
        if not superseded.is_set():
            self.answered.emit(answer.result())


def _work_out(computation: Computation, superseded: threading.Event) -> object:
    rest_at = 0.0

    def checkpoint() -> None:
        nonlocal rest_at
        if superseded.is_set():
            raise _Superseded
        if time.perf_counter() >= rest_at:
            time.sleep(_REST_SECONDS)
            rest_at = time.perf_counter() + _WORK_SECONDS

    return computation(checkpoint)
