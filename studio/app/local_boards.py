"""Starts the boards that a show's settings list, and starts again any that dies."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from studio.app.role_switcher import Role
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Level
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.port import Port, PortInUse
from studio.settings.board_settings import BoardSettings

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 3.0  # after a board that never got as far as listening
_EXIT_SECONDS = 3.0


class LocalBoard:
    """Unless `tied`, the board outlives a crash of the console and holds its picture; the next console finds it."""

    def __init__(
        self,
        settings: BoardSettings,
        folder: Path,
        log: Callable[[Level, str, str], None],
        on_key: Callable[[int, int], None],
        tied: bool,
    ) -> None:
        self._settings, self._folder, self._log, self._on_key = settings, folder, log, on_key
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
        self._pid_file = folder / f"board-{settings.listen.port}.pid"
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
        with contextlib.suppress(OSError, ValueError):
            if process is None:
                self._end_the_one_we_found(int(self._pid_file.read_text()))
            self._pid_file.unlink()

    def _end_the_one_we_found(self, pid: int) -> None:
        """If a console that crashed had started it. The board must agree, since a process id can be used again."""
        with contextlib.closing(BoardPoller([self._settings.on_this_machine])) as poller:
            if any(ack.pid == pid for ack in poller.wait(_WATCH_SECONDS * 4).values()):
                os.kill(pid, signal.SIGTERM)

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
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # on Windows, apart from our terminal
            )
            with contextlib.suppress(OSError):
                self._pid_file.write_text(str(process.pid))
        said, started = "", False
        with process, contextlib.suppress(OSError):
            for line in process.stdout or ():
                match line.split():
                    case ["key", key, modifiers]:
                        self._on_key(int(key), int(modifiers))
                    case _ if " is listening on " in line:
                        started, self._fault = True, ""
                    case ["Warning:", *words]:
                        self._log("note", " ".join(words), self._settings.name)
                    case _:
                        logging.getLogger("studio").info("[%s] %s", self._settings.name, line.rstrip())
                        said = line.strip().removeprefix("studio: ")
        if not started:
            self._fault = said or "It stopped without a word."
        elif not self._closing.is_set():
            self._log("warning", f"{self._settings.name} stopped, and is being started again. {said}", "console")


class LocalBoards:
    """They stay on air while the console goes live, takes over or stands down."""

    def __init__(self, tied: bool = False) -> None:
        self.on_key: Callable[[int, int], None] = lambda key, modifiers: None
        self.boards: dict[tuple[Path, BoardSettings], LocalBoard] = {}
        self._tied = tied

    def serve(self, role: Role) -> None:
        self._role, wanted = role, [(role.folder, settings) for settings in role.settings.board]
        for gone in self.boards.keys() - wanted:
            self.boards.pop(gone).close()
        for folder, settings in (each for each in wanted if each not in self.boards):
            self.boards[folder, settings] = LocalBoard(
                settings, folder, lambda *line: self._role.log.write(*line), lambda *key: self.on_key(*key), self._tied
            )
        if isinstance(role, RunningShow):
            role.watched += [board.health for board in self.boards.values()]

    def close(self) -> None:
        while self.boards:
            self.boards.popitem()[1].close()
