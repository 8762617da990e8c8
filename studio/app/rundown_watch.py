"""Keeps a running show's rundown the same as its rundown.toml, whoever changes that.

`studio rundown --into` or a text editor may save the file while the console runs. So the console looks at it four times
a second, and once more before each change of its own. All that reads it into the show or saves it takes its turn on
`Topic.RUNDOWN`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.common.text import counted
from studio.rundown.store import FILE_NAME, content_of_rundown, load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.commands import Submit, UseRundown
from studio.show.snapshot import Snapshot

_PASS_SECONDS = 0.25
_OUR_OWN = b"saved by this console"  # It is unlike any file's content, so the next look reads the file again.
_MISSING = f"{FILE_NAME} is missing or empty. Put it back, or change a line on the Rundown page, which saves it again."


class RundownWatch:
    def __init__(self, folder: Path, snapshot: Callable[[], Snapshot], submit: Submit, log: Log) -> None:
        """Reads the rundown that the show opens with. It is empty if the file is broken."""
        self._folder = folder
        self._snapshot = snapshot
        self._submit = submit
        self._log = log
        self._seen = self._glimpsed = content_of_rundown(folder)  # as it was last read, and at the last pass
        self._fault = ""  # why the file is not in use
        self.at_opening: tuple[Booking, ...] = ()
        try:
            self.at_opening = load_rundown(folder)
        except Refused as fault:
            self._fault = str(fault)

    def start(self, jobs: Jobs, runtime: Runtime) -> None:
        self._jobs = jobs
        if self._fault:
            self._log.write("warning", f"The rundown is not in use. {self._fault}", "rundown")
        self._worker = runtime.worker("rundown watch", self._make_pass)
        self._worker.start()

    def close(self) -> None:
        self._worker.close(_PASS_SECONDS)

    def health(self) -> list[Health]:
        fault = self._fault
        if not fault:
            return []
        meanwhile = " The console keeps the rundown that it had." if self._snapshot().rundown else ""
        return [Health("Rundown", "warning", "file not in use", fault + meanwhile)]

    def catch_up(self) -> None:
        """Gives the show what the file holds, if that has changed and is sound. Call it in the rundown's turn."""
        content = content_of_rundown(self._folder)
        if content == self._seen:
            return
        try:
            bookings = self._read(content)
        except Refused as fault:
            self._fault = str(fault)
            self._log.write("warning", f"The rundown stays as it was. {fault}", "rundown")
        else:
            if bookings != self._snapshot().rundown:
                self._submit(UseRundown(bookings)).result()
                lines = counted(len(bookings), "line")
                self._log.write("note", f"{FILE_NAME} was changed, and is now in use: {lines}", "rundown")
            self._fault = ""
        self._seen = content

    def edit(self, change: Callable[[list[Booking]], object]) -> None:
        """Lets `change` alter the latest rundown, which is then saved and used. Call it in the rundown's turn."""
        self.catch_up()
        bookings = list(self._snapshot().rundown)
        change(bookings)
        if tuple(bookings) == self._snapshot().rundown:
            return
        if self._fault and self._seen != b"":
            raise Refused(f"Not saved, so as not to lose what was typed into the rundown's file. {self._fault}")
        self.use_saved(save_rundown(self._folder, bookings, self._refuse_if_changed))

    def use_saved(self, bookings: Sequence[Booking]) -> None:
        """Gives the show a rundown that this console has just saved. Call it in the rundown's turn."""
        self._submit(UseRundown(tuple(bookings))).result()
        self._seen, self._fault = _OUR_OWN, ""

    def _read(self, content: bytes | None) -> tuple[Booking, ...]:
        if content == b"":
            raise Refused(_MISSING)
        return load_rundown(self._folder)

    def _refuse_if_changed(self) -> None:
        if content_of_rundown(self._folder) != self._seen:
            raise Refused(f"Not saved, because {FILE_NAME} was changed at the same moment. Make the change again.")

    def _make_pass(self) -> float:
        content = content_of_rundown(self._folder)
        has_settled = content == self._glimpsed  # A text editor may be halfway through saving it.
        self._glimpsed = content
        if has_settled and content != self._seen and not self._snapshot().stood_down:
            self._jobs.in_turn(Topic.RUNDOWN, self.catch_up)
        return _PASS_SECONDS
