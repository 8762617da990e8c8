"""Starts the boards that a show's settings list, and starts again any that dies or freezes.

Each board is a process of its own, which outlives a crash of the console and holds its picture. The next console finds
its port in use, leaves it running, and takes over the watch.
"""

import contextlib
import logging
import shutil
import threading
import time
from collections.abc import Callable
from pathlib import Path

from studio.app.inherited_board import InheritedBoard, process_holding
from studio.app.line_check_keys import Part
from studio.app.role_switcher import Role
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.child_process import ChildProcess, Ended, Started, studio_command
from studio.common.processes.supervisor import STARTING, Supervisor
from studio.common.processes.wire import KeyPressed, Logged, Printed, Ready, Warned
from studio.looks.forwarding import forward, take_forwarding
from studio.osc.transport.network import is_loopback, read_sender
from studio.osc.transport.port import Port, PortInUse
from studio.settings.board_settings import BoardSettings

_RESTART_SECONDS = 0.25
_RETRY_SECONDS = 3.0  # after a board that never got as far as listening
_EXIT_SECONDS = 3.0

OnKey = Callable[[int, int], None]
"""The type of a callback for a key that was pressed in a board's window. It gets the key and its modifiers."""


def _allowing_this_machine(settings: BoardSettings) -> BoardSettings:
    """Adds the board's own network address to the senders that it allows.

    What the console sends to one of this machine's network addresses comes from that address, and not from loopback.
    """
    host = settings.on_this_machine.host
    with contextlib.suppress(Refused):  # The host is a name, and not an IP address.
        if not is_loopback(host):
            return settings.model_copy(update={"allow": (*settings.allow, read_sender(host))})
    return settings


class LocalBoard:
    def __init__(
        self, settings: BoardSettings, folder: Path, log: Callable[[], Log], on_key: OnKey, ends_with_console: bool
    ) -> None:
        """Starts the board, and keeps it running. `log` gives the log of the console's present role."""
        self._settings = settings
        self._folder = folder
        self._log = log
        self._on_key = on_key
        self._command = studio_command("board", "--settings", _allowing_this_machine(settings).model_dump_json())
        if ends_with_console:
            self._command.append("--end-with-parent")
        self._fault = ""
        self._is_listening = False
        self._retry_at = -float("inf")
        self._inherited: InheritedBoard | None = None
        # The lock keeps the process id from being written in a folder that we have left.
        self._pid_file_lock = threading.Lock()
        self._supervisor = Supervisor(f"board {settings.name}", self._start_if_free, self._hear, _RESTART_SECONDS)
        self._supervisor.start()

    def health(self) -> list[Health]:
        name, key = self._settings.name, str(self._settings.on_this_machine)
        return (
            [Health(name, "bad", "cannot start", f"{name} cannot start. {self._fault}", key=key)] if self._fault else []
        )

    def move_to(self, folder: Path) -> None:
        """Moves the board to another show that has been opened with the same board settings. It stays on air."""
        if folder.resolve() != self._folder.resolve():
            forward(self._settings.listen.port, self._folder, folder)
        with self._pid_file_lock, contextlib.suppress(OSError):
            old_pid_file = self._pid_file
            self._folder = folder
            shutil.move(old_pid_file, self._pid_file)

    @property
    def _pid_file(self) -> Path:
        return self._folder / f"board-{self._settings.listen.port}.pid"

    def crash(self) -> None:
        """Kills the board's process, for a fault drill."""
        if child := self._supervisor.child:
            child.kill()

    def close(self) -> None:
        self._supervisor.close(_EXIT_SECONDS)
        if inherited := self._inherited or self._find_inherited():
            inherited.close(_EXIT_SECONDS)
        with contextlib.suppress(OSError):
            self._pid_file.unlink()

    def _find_inherited(self) -> InheritedBoard | None:
        """Finds the board that an earlier console of this show left running.

        Gives None if no such board has the port.
        """
        with contextlib.suppress(OSError, ValueError):
            if process := process_holding(self._settings.listen.port, int(self._pid_file.read_text())):
                return InheritedBoard(process, self._settings.on_this_machine)
        return None

    def _port_is_in_use(self) -> bool:
        try:
            Port(self._settings.listen).close()
        except Refused as refusal:
            return isinstance(refusal, PortInUse)
        return False

    def _start_if_free(self) -> ChildProcess | None:
        """Starts the board if its port is free. While the port is in use, it watches the inherited board instead."""
        if self._port_is_in_use():
            self._inherited = self._inherited or self._find_inherited()
            if self._inherited and self._inherited.has_hung():
                self._warn_of_restart("It froze.")
                self._drop_inherited()
            return None
        self._drop_inherited()
        if time.perf_counter() < self._retry_at:
            return None
        self._is_listening = False
        take_forwarding(self._settings.listen.port, self._folder)  # It was for an earlier board.
        return ChildProcess(self._command, STARTING, self._folder, own_session=True)

    def _drop_inherited(self) -> None:
        if self._inherited:
            self._inherited.close(0)
            self._inherited = None

    def _hear(self, message: object) -> None:
        match message:
            case Started(pid):
                with self._pid_file_lock, contextlib.suppress(OSError):
                    self._pid_file.write_text(str(pid))
            case Ready():
                self._is_listening = True
                self._fault = ""
            case KeyPressed(key, modifiers):
                self._on_key(key, modifiers)
            case Warned(text):
                self._log().write("note", text, self._settings.name)
            case Logged(text) | Printed(text):
                logging.getLogger("studio").info("[%s] %s", self._settings.name, text)
            case Ended(how, cause):
                why = cause if how == "refused" else f"It {cause}."
                if self._is_listening:
                    self._warn_of_restart(why)
                else:
                    logging.getLogger("studio").info("[%s] %s", self._settings.name, why)
                    self._fault = why
                    self._retry_at = time.perf_counter() + _RETRY_SECONDS

    def _warn_of_restart(self, why: str) -> None:
        self._log().write("warning", f"{self._settings.name} stopped, and is being started again. {why}", "console")


class LocalBoards:
    """All the boards that this console runs.

    They stay on air while the console goes live, takes over, stands down or opens a show like the last.
    """

    def __init__(self, end_with_console: bool = False) -> None:
        self.on_key: OnKey = lambda key, modifiers: None
        self.boards: dict[BoardSettings, LocalBoard] = {}  # It is replaced whole, so any thread may read it.
        self._end_with_console = end_with_console
        self._role: Role | None = None

    def match_role(self, role: Role) -> None:
        """Starts and stops boards, so that those which are running are the ones that this role's settings list."""
        self._log = role.log
        running = self.boards
        wanted = () if role.console_state.value.is_a_copy else role.settings.board
        self.boards = {settings: board for settings, board in running.items() if settings in wanted}
        for settings, board in running.items():
            if settings in self.boards:
                board.move_to(role.folder)
            else:
                board.close()
        self.boards = {settings: self.boards.get(settings) or self._start(settings, role) for settings in wanted}
        if role is not self._role and isinstance(role, RunningShow):
            role.add_to_line_check(
                Part.OWN_BOARD, lambda: [row for board in self.boards.values() for row in board.health()]
            )
        self._role = role

    def close(self) -> None:
        running, self.boards = self.boards, {}
        for board in running.values():
            board.close()

    def _start(self, settings: BoardSettings, role: Role) -> LocalBoard:
        return LocalBoard(settings, role.folder, lambda: self._log, self._pass_key_on, self._end_with_console)

    def _pass_key_on(self, key: int, modifiers: int) -> None:
        self.on_key(key, modifiers)
