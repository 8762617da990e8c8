"""Runs a `studio` command in a process of its own, so that a window stays smooth, and says how it went."""

import logging
from concurrent.futures import Future

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from studio.common.processes.child_process import ChildProcess, Ended, studio_command
from studio.common.processes.threads import run_in_daemon_thread
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import Findings, Logged, Printed, StepsDone, Warned
from ui.widgets.controls import Note
from ui.widgets.threads.background import when_done

_PATIENCE = Patience(idle_seconds=30, busy_seconds=3600)  # A backup says nothing while it copies one file.
_CANCELLED_PATIENCE = Patience(idle_seconds=5, busy_seconds=60)
_FINISH_SECONDS = 5


class ChildCommand(QWidget):
    busy = Signal(bool)
    succeeded = Signal()
    reported = Signal(str)
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(8)
        self.note = Note()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.progress)
        column.addWidget(self.note)
        self.doing = ""
        self._done = ""
        self._said: list[Printed | Warned] = []
        self._cancelled = False
        self._child: ChildProcess | None = None

    def start(self, arguments: list[str], doing: str, done: str = "") -> None:
        """Starts `studio` with these arguments.

        `doing` is shown while it runs. Then `done` is shown, with whatever the command printed.
        """
        self.doing = doing
        self._done = done
        self._said = []
        self._cancelled = False
        self.busy.emit(True)
        self.note.show_message(doing)
        self.progress.setMaximum(0)  # It only shows that it is busy, until the command has counted its steps.
        self._child = ChildProcess(studio_command(*arguments), _PATIENCE)
        self._listen_to(self._child)

    def cancel(self) -> None:
        self._cancelled = True
        if self._child:
            self._child.set_patience(_CANCELLED_PATIENCE)
            self._child.ask_to_stop()

    def finish(self) -> None:
        """Cancels, and waits until an unfinished file has been removed."""
        self.cancel()
        if self._child:
            self._child.close(_FINISH_SECONDS)

    def _listen_to(self, child: ChildProcess) -> None:
        when_done(run_in_daemon_thread(child.receive), self, self._on_message)

    def _on_message(self, received: Future[object]) -> None:
        match received.result():
            case StepsDone(done, total):
                self.progress.setMaximum(total)
                self.progress.setValue(done)
            case Findings(text):
                self.reported.emit(text)
            case Printed() | Warned() as line:
                self._said.append(line)
            case Logged(text):
                logging.getLogger("studio.qt").warning("[%s] %s", self.doing, text)
            case Ended() as ended:
                self._child = None
                self._on_ended(ended)
                return
        if self._child:
            self._listen_to(self._child)

    def _on_ended(self, ended: Ended) -> None:
        doing, self.doing = self.doing, ""
        self.progress.setMaximum(1)
        self.progress.reset()
        self.busy.emit(False)
        said = "\n".join(line.text for line in self._said)
        if ended.how == "done":
            self.note.show_message(f"{self._done}\n{said}".strip())
            self.succeeded.emit()
        elif self._cancelled:
            self.note.show_message("Cancelled. Nothing was written.")
        elif ended.how == "refused":
            self._fail(ended.cause)
        elif ended.how == "failed" and any(isinstance(line, Printed) for line in self._said):
            self._fail(said)  # as when `verify` finds a mismatch
        else:
            self._fail(f"{doing} did not finish, because its process {ended.cause}. Try again.")

    def _fail(self, text: str) -> None:
        self.note.show_message(text, fault=True)
        self.failed.emit(text)
