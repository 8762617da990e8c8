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
from PySide6.QtCore import QObject, Qt, Signal

_WORK_SECONDS = 0.0005
_REST_SECONDS = 0.0005

Result = TypeVar("Result")

Question = Callable[[Callable[[], None]], object]
"""Works an answer out. It is given a checkpoint function, which it must call often."""


class _Courier(QObject):
    """It lives as long as the program does, so another thread can use it while any window is being deleted."""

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
    # The other thread holds only this list. Were it the last to let go of a widget, it would delete it and crash Qt.
    held = [(owner, callback)]

    def deliver() -> None:
        owner, callback = held.pop()
        if shiboken6.isValid(owner) and not future.cancelled():
            callback(future)

    future.add_done_callback(lambda _: courier.call.emit(deliver))


class _Overtaken(Exception):
    pass


class BackgroundJob(QObject):
    """Answers the latest question only. It works in slices so short that neither a TAKE nor a frame waits for it."""

    answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._overtaken = threading.Event()

    def ask(self, question: Question) -> None:
        self.cancel()
        self._overtaken = threading.Event()
        answer: Future[object] = Future()
        when_done(answer, self, functools.partial(self._deliver, self._overtaken))
        threading.Thread(target=_work_out, args=(question, answer, self._overtaken), name="odds", daemon=True).start()

    def cancel(self) -> None:
        self._overtaken.set()

    def _deliver(self, overtaken: threading.Event, answer: Future[object]) -> None:
        if not overtaken.is_set():
            self.answered.emit(answer.result())


def _work_out(question: Question, answer: Future[object], overtaken: threading.Event) -> None:
    rest_at = 0.0

    def checkpoint() -> None:
        nonlocal rest_at
        if overtaken.is_set():
            raise _Overtaken
        if time.perf_counter() >= rest_at:
            time.sleep(_REST_SECONDS)
            rest_at = time.perf_counter() + _WORK_SECONDS

    try:
        answer.set_result(question(checkpoint))
    except _Overtaken:
        answer.cancel()
    except Exception as error:
        answer.set_exception(error)
