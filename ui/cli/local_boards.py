"""Starts the boards that a show's settings list, and starts again any that dies."""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from studio.board_settings import BoardSettings
from studio.errors import Refused
from studio.osc.port import Port, PortInUse
from studio.rig import Rig
from studio.show.health import Health
from studio.show.log import Log

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 3.0  # after a board that never got as far as listening
_EXIT_SECONDS = 3.0


class LocalBoard:
    """Unless `tied`, the board outlives a crash of the console and holds its picture; the next console finds it."""

    def __init__(self, settings: BoardSettings, folder: Path, log: Log, tied: bool = False) -> None:
        self.on_key: Callable[[int, int], None] = lambda key, modifiers: None
        self._settings, self._folder, self._log = settings, folder, log
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "ui.cli",
            "board",
            "--tell-keys",
            *settings.flags(),
            *["--child"] * tied,
        ]
        self._fault = ""
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name=f"board {settings.name}", daemon=True)
        self._thread.start()

    def health(self) -> list[Health]:
        name = self._settings.name
        return [Health(name, "bad", "cannot start", f"{name} cannot start. {self._fault}")] if self._fault else []

    def close(self) -> None:
        with self._lock:
            self._closing.set()
        if process := self._process:
            process.terminate()
            self._thread.join(_EXIT_SECONDS)
            process.kill()
        self._thread.join()

    def crash(self) -> None:
        """For a fault drill."""
        if self._process:
            self._process.kill()

    def _is_running(self) -> bool:
        try:
            Port(self._settings.listen).close()
        except Refused as refusal:
            return isinstance(refusal, PortInUse)
        return False

    def _watch(self) -> None:
        while not self._closing.is_set():
            if not self._is_running():
                self._run()
            self._closing.wait(_RETRY_SECONDS if self._fault else _WATCH_SECONDS)

    def _run(self) -> None:
        with self._lock:
            if self._closing.is_set():
                return
            self._process = process = subprocess.Popen(
                self._command,
                cwd=self._folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        said, started = "", False
        with process, contextlib.suppress(OSError):
            for line in process.stdout or ():
                match line.split():
                    case ["key", key, modifiers]:
                        self.on_key(int(key), int(modifiers))
                    case _ if " is listening on " in line:
                        started, self._fault = True, ""
                    case ["Warning:", *words]:
                        self._log.write("note", " ".join(words), self._settings.name)
                    case _:
                        said = line.strip().removeprefix("studio: ")
        if not started:
            self._fault = said or "It stopped without a word."
        elif not self._closing.is_set():
            self._log.write("warning", f"{self._settings.name} stopped, and is being started again. {said}", "console")


@contextlib.contextmanager
def local_boards(rig: Rig, tied: bool = False) -> Iterator[list[LocalBoard]]:
    with contextlib.ExitStack() as stack:
        boards = [
            stack.enter_context(contextlib.closing(LocalBoard(settings, rig.folder, rig.log, tied)))
            for settings in rig.settings.board
        ]
        rig.watched += [board.health for board in boards]
        yield boards
