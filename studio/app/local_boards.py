"""Starts the boards that a show's settings list, and starts again any that dies.

Each board is a process of its own, which outlives a crash of the console and holds its picture. The next console finds
its port in use, leaves it running, and takes over the watch.
"""

import contextlib
import logging
import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path

from studio.app.role_switcher import Role
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.child_process import read_event, studio_command
from studio.common.processes.threads import Worker, daemon_thread
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.network import is_loopback, read_sender
from studio.osc.transport.port import Port, PortInUse
from studio.settings.board_settings import BoardSettings
from studio.settings.theme_folders import own_theme_folder, stamp_of_theme

_WATCH_SECONDS = 0.25
_RETRY_SECONDS = 3.0  # after a board that never got as far as listening
_ANSWER_SECONDS = 1.0
_EXIT_SECONDS = 3.0
_THEME_SECONDS = 1.0

OnKey = Callable[[int, int], None]
"""Hears a key that was pressed in a board's window, with its modifiers."""


def _allowing_this_machine(settings: BoardSettings) -> BoardSettings:
    """What the console sends to one of this machine's network cards comes from that card, and not from loopback."""
    host = settings.on_this_machine.host
    with contextlib.suppress(Refused):  # It is a name.
        if not is_loopback(host):
            return settings.model_copy(update={"allow": (*settings.allow, read_sender(host))})
    return settings


class LocalBoard:
    def __init__(
        self, settings: BoardSettings, folder: Path, log: Callable[[], Log], on_key: OnKey, ends_with_console: bool
    ) -> None:
        """`log` gives the log of the console's present role."""
        self._settings = settings
        self._folder = folder
        self._log = log
        self._on_key = on_key
        self._command = studio_command("board", "--settings", _allowing_this_machine(settings).model_dump_json())
        if ends_with_console:
            self._command.append("--end-with-parent")
        self._started_in = folder  # where a theme of its own is being read from
        self._fault = ""
        self._process: subprocess.Popen[str] | None = None
        self._starting = threading.Lock()  # It keeps a board from being started just as we close.
        self._closing = threading.Event()
        self._thread = daemon_thread(f"board {settings.name}", self._watch)
        self._thread.start()

    def health(self) -> list[Health]:
        name = self._settings.name
        return [Health(name, "bad", "cannot start", f"{name} cannot start. {self._fault}")] if self._fault else []

    def move_to(self, folder: Path) -> None:
        """Another show has been opened with the same board, which stays on air."""
        with self._starting, contextlib.suppress(OSError):
            old_pid_file = self._pid_file
            self._folder = folder
            shutil.move(old_pid_file, self._pid_file)

    def restart_if_its_theme_is_stale(self) -> None:
        """After a move it is still watching the old show's theme, which will do only while the two are alike."""
        if self._started_in != self._folder and self._process:
            with contextlib.suppress(OSError):
                themes = [own_theme_folder(self._settings.theme, show) for show in (self._started_in, self._folder)]
                if len({stamp_of_theme(theme) if theme else "" for theme in themes}) > 1:
                    self._process.terminate()

    @property
    def _pid_file(self) -> Path:
        return self._folder / f"board-{self._settings.listen.port}.pid"

    def crash(self) -> None:
        """For a fault drill."""
        if self._process:
            self._process.kill()

    def close(self) -> None:
        with self._starting:
            self._closing.set()
        process = self._process
        if process:
            process.terminate()
            self._thread.join(_EXIT_SECONDS)
            process.kill()
        self._thread.join()
        with contextlib.suppress(OSError, ValueError):
            if process is None:
                self._end_inherited_board(int(self._pid_file.read_text()))
            self._pid_file.unlink()

    def _end_inherited_board(self, pid: int) -> None:
        """Ends the board that a crashed console started. It must confirm the process id, since ids are used again."""
        with contextlib.closing(BoardPoller([self._settings.on_this_machine])) as poller:
            if any(ack.pid == pid for ack in poller.wait(_ANSWER_SECONDS).values()):
                os.kill(pid, signal.SIGTERM)

    def _port_is_in_use(self) -> bool:
        try:
            Port(self._settings.listen).close()
        except Refused as refusal:
            return isinstance(refusal, PortInUse)
        return False

    def _watch(self) -> None:
        while not self._closing.is_set():
            if not self._port_is_in_use():
                try:
                    process = self._start()
                except OSError as error:
                    self._fault = f"{error.strerror}."
                else:
                    if process:
                        self._hear_until_it_ends(process)
            self._closing.wait(_RETRY_SECONDS if self._fault else _WATCH_SECONDS)

    def _start(self) -> subprocess.Popen[str] | None:
        with self._starting:
            if self._closing.is_set():
                return None
            self._started_in = self._folder
            self._process = subprocess.Popen(
                self._command,
                cwd=self._folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                # These two keep Ctrl-C in our terminal from reaching the board, on POSIX and on Windows.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            with contextlib.suppress(OSError):
                self._pid_file.write_text(str(self._process.pid))
            return self._process

    def _hear_until_it_ends(self, process: subprocess.Popen[str]) -> None:
        name = self._settings.name
        was_listening = False
        last_words = ""
        with process, contextlib.suppress(OSError):
            for line in process.stdout or ():
                event = read_event(line)
                if event is None or event.kind in ("log", "refused"):
                    text = event.text if event else line.strip()
                    logging.getLogger("studio").info("[%s] %s", name, text)
                    if event is None or event.kind == "refused":
                        last_words = text
                elif event.kind == "listening":
                    was_listening = True
                    self._fault = ""
                elif event.kind == "key":
                    self._on_key(event.key, event.modifiers)
                elif event.kind == "warning":
                    self._log().write("note", event.text, name)
        if not was_listening:
            self._fault = last_words or "It stopped without a word."
        elif not self._closing.is_set():
            self._log().write("warning", f"{name} stopped, and is being started again. {last_words}", "console")


class LocalBoards:
    """The boards stay on air while the console goes live, takes over, stands down or opens a show like the last."""

    def __init__(self, end_with_console: bool = False) -> None:
        self.on_key: OnKey = lambda key, modifiers: None
        self.boards: dict[BoardSettings, LocalBoard] = {}  # It is replaced whole, so any thread may read it.
        self._end_with_console = end_with_console
        self._role: Role | None = None
        self._theme_watch = Worker("boards' themes", self._watch_themes)
        self._theme_watch.start()

    def match_role(self, role: Role) -> None:
        """Starts and stops boards, so that those which are running are the ones that this role's settings list."""
        self._log = role.log
        running = self.boards
        self.boards = {settings: board for settings, board in running.items() if settings in role.settings.board}
        for settings, board in running.items():
            if settings in self.boards:
                board.move_to(role.folder)
            else:
                board.close()
        self.boards = {
            settings: self.boards.get(settings) or self._start(settings, role) for settings in role.settings.board
        }
        if role is not self._role and isinstance(role, RunningShow):
            role.add_to_line_check(lambda: [row for board in self.boards.values() for row in board.health()])
        self._role = role

    def close(self) -> None:
        running, self.boards = self.boards, {}
        self._theme_watch.close(_EXIT_SECONDS)
        for board in running.values():
            board.close()

    def _start(self, settings: BoardSettings, role: Role) -> LocalBoard:
        return LocalBoard(settings, role.folder, lambda: self._log, self._pass_key_on, self._end_with_console)

    def _watch_themes(self) -> float:
        if not (isinstance(self._role, RunningShow) and self._role.snapshot.live_game_in_play):
            for board in self.boards.values():
                board.restart_if_its_theme_is_stale()
        return _THEME_SECONDS

    def _pass_key_on(self, key: int, modifiers: int) -> None:
        self.on_key(key, modifiers)
