"""Works an answer out in the background, in slices so short that neither a TAKE nor a frame waits for it."""

import contextlib
import threading
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from studio.common.log import Log

_WORK_SECONDS = _REST_SECONDS = 0.0005

Question = Callable[[Callable[[], None]], object]
"""It is given a function that it must call often."""


class _Overtaken(Exception):
    pass


class BackgroundJob(QObject):
    """Only the latest question is answered."""

    answered = Signal(object)
    _worked_out = Signal(object, object)

    def __init__(self, log: Log, parent: QObject) -> None:
        super().__init__(parent)
        self._log = log
        self._latest: Question | None = None
        self._worked_out.connect(self._deliver)

    def ask(self, question: Question | None) -> None:
        """None only drops the last."""
        self._latest = question
        if question:
            threading.Thread(target=self._think, args=(question,), name="odds", daemon=True).start()

    def _think(self, question: Question) -> None:
        rest_at = 0.0

        def checkpoint() -> None:
            nonlocal rest_at
            if question is not self._latest:
                raise _Overtaken
            if time.perf_counter() >= rest_at:
                time.sleep(_REST_SECONDS)
                rest_at = time.perf_counter() + _WORK_SECONDS

        with self._log.containing("Working out the odds"), contextlib.suppress(_Overtaken):
            answer = question(checkpoint)
            checkpoint()
            self._worked_out.emit(question, answer)

    def _deliver(self, question: Question, answer: object) -> None:
        if question is self._latest:
            self.answered.emit(answer)
