"""The parent's end: starts one of our programs, hears it, and ends it if it hangs.

Whatever happens, the last message is an `Ended` that says how. Nothing here waits on a child without a limit.
"""

import contextlib
import os
import queue
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple

from studio.common.processes.background_writer import BackgroundWriter
from studio.common.processes.threads import daemon_thread
from studio.common.processes.watchdog import Hang, Patience, Watchdog, kill_family
from studio.common.processes.wire import Logged, Refusal, encode, read_messages

ONE_NUMPY_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
"""The environment that keeps a child's NumPy from starting an idle thread for each core."""

_DYING_SECONDS = 1.0
_HANGS: dict[Hang, str] = {"frozen": "froze", "overdue": "worked for too long without a result"}


class Started(NamedTuple):
    """Says that the child has started. It is the first message, unless the child could not be started."""

    pid: int


class Ended(NamedTuple):
    """Says how the child ended. It is always the last message."""

    how: Literal["done", "refused", "failed", "killed", "not started"] | Hang
    cause: str = ""  # a refusal in the child's own words. Otherwise it follows a subject: "The renderer" + " froze".


def studio_command(*arguments: str) -> list[str]:
    """Builds the command line that runs `studio` with these arguments as our child."""
    return module_command("ui.cli", "--child", *arguments)


def module_command(module: str, *arguments: str) -> list[str]:
    """Builds the command line that runs one of our modules. The packaged application's program understands it too."""
    return [sys.executable, "-P", "-m", module, *arguments]


class ChildProcess:
    """One run of a child. One thread receives from it, and any thread may send to it or end it."""

    def __init__(
        self,
        command: Sequence[str],
        patience: Patience,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        own_session: bool = False,
    ) -> None:
        """Starts the child. With `own_session`, neither Ctrl-C nor the closing of our terminal reaches it."""
        self.ended: Ended | None = None  # set once `receive` has seen the end
        self._messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._last_words = ""
        self._process: subprocess.Popen[bytes] | None = None
        try:
            self._process = process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, **(environment or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=own_session,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self.ended = Ended(
                "not started", f"could not be started ({error.filename or command[0]}: {error.strerror})"
            )
            return
        assert process.stdin
        self._watchdog = Watchdog(process.pid, patience)
        self._orders = BackgroundWriter(process.stdin)
        self._messages.put(Started(process.pid))
        daemon_thread("child's messages", self._read_until_it_ends, process).start()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, order: object) -> None:
        """Sends an order to the child. It returns at once, even if the child is frozen."""
        if not self.ended:
            self._orders.write(encode(order))

    def receive(self, seconds: float = 0.25) -> object:
        """Gives the child's next message, or None if none comes within `seconds`.

        A hang is noticed only while this keeps being called.
        """
        if self.ended:
            return self.ended
        try:
            message = self._messages.get(timeout=seconds)
            self._watchdog.hear(message)
        except queue.Empty:
            message = None
        if isinstance(message, Ended):
            self.ended = message
        elif hang := self._watchdog.look():
            self.ended = Ended(hang, _HANGS[hang])
            self.kill()
        return message

    def set_patience(self, patience: Patience) -> None:
        if self._process:
            self._watchdog.patience = patience

    def ask_to_stop(self) -> None:
        """Closes the child's standard input. It then removes what it had begun to write, and ends."""
        if self._process:
            self._orders.close()

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self) -> None:
        """Kills the child, and every process that it started."""
        if self._process and self._process.poll() is None:
            kill_family(self._process.pid)
            self._wait(_DYING_SECONDS)  # A process that is stuck on a dead share can outlast a kill.

    def close(self, seconds: float = 0) -> None:
        """Asks the child to stop, and kills it if it has not within this time."""
        self.ask_to_stop()
        self._wait(seconds)
        self.kill()

    def _wait(self, seconds: float) -> None:
        if self._process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)

    def _read_until_it_ends(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        error_reader = daemon_thread("child's errors", self._read_errors, process.stderr)
        error_reader.start()
        refusal = ""
        with process.stdout:
            for message in read_messages(process.stdout):
                if isinstance(message, Refusal):
                    refusal = message.text
                else:
                    self._messages.put(message)
        status = process.wait()
        self._orders.close()
        error_reader.join(_DYING_SECONDS)
        self._messages.put(self._ending(status, refusal))

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                if text := line.decode(errors="replace").rstrip():
                    self._last_words = text
                    self._messages.put(Logged(text))

    def _ending(self, status: int, refusal: str) -> Ended:
        if status == 0:
            return Ended("done", "ended")
        if refusal:
            return Ended("refused", refusal)
        if status < 0:
            return Ended("killed", f"was ended by signal {-status}")
        return Ended("failed", f"failed ({self._last_words or f'status {status}'})")
