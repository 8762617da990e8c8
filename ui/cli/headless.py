"""A console with no window. It prints trouble as it happens; all the rest is in the show's console.log."""

import contextlib
import os
import queue
import signal
import sys
import threading

import click

from studio.app.role_switcher import Role, RoleSwitcher
from studio.common.errors import Refused
from studio.failover.standby import Standby
from ui.cli import qt

_PRINT_SECONDS = 0.1
_CONFIRMATION = "take over"


class Headless:
    def __init__(self, role_switcher: RoleSwitcher) -> None:
        self._role_switcher = role_switcher
        self._typed: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._keyboard = threading.Thread(target=self._read_keyboard, name="keyboard", daemon=True)
        role_switcher.on_change.append(self._on_role)
        self._on_role(role_switcher.role)

    def run(self) -> None:
        sys.setswitchinterval(qt.SWITCH_SECONDS)
        qt.on_stop_signal(lambda: self._typed.put(None))
        while True:
            with contextlib.suppress(queue.Empty):
                if (line := self._typed.get(timeout=_PRINT_SECONDS)) is None:
                    return
                self._obey(line)
            self._print_news()
            self._role_switcher.demote_if_ousted()

    def _on_role(self, role: Role) -> None:
        self._read, self._troubles = 0, dict[str, str]()
        if isinstance(role, Standby):
            _warn(f"{role.why} To take over, type: {_CONFIRMATION}")
            if self._keyboard.ident is None:
                if sys.platform != "win32":  # a job in the background would be stopped for reading its terminal
                    signal.signal(signal.SIGTTIN, signal.SIG_IGN)
                self._keyboard.start()

    def _obey(self, line: str) -> None:
        try:
            if line.lower().split() == _CONFIRMATION.split():
                self._role_switcher.take_over()
        except Refused as refusal:
            _warn(str(refusal))

    def _print_news(self) -> None:
        role = self._role_switcher.role
        lines = role.log.after(self._read)
        self._read = lines[-1].number if lines else self._read
        before, self._troubles = (
            self._troubles,
            {row.name: row.advice for row in role.health() if row.name != "Journal"},
        )
        news = [advice for name, advice in self._troubles.items() if advice and before.get(name) != advice]
        for text in dict.fromkeys([line.text for line in lines if line.level == "warning"] + news):
            _warn(text)

    def _read_keyboard(self) -> None:
        partial = b""
        with contextlib.suppress(OSError):
            while typed := os.read(0, 256):
                *lines, partial = (partial[-256:] + typed).split(b"\n")
                for line in lines:
                    self._typed.put(line.decode(errors="replace"))


def _warn(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)
