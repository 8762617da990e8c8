"""Watches a board that a crashed console left on air. There is no pipe to it, so its acks stand in for its pulse."""

import contextlib

import psutil

from studio.common.processes import supervisor
from studio.common.processes.watchdog import Watchdog, family_of, kill_family
from studio.common.processes.wire import Pulse
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.network import Address

_FRESH_SECONDS = 0.5


def process_holding(port: int, pid: int) -> psutil.Process | None:
    """Finds the process that has `port` open, among `pid` and those that it launched.

    The port is checked because the system may have given that id to another program since.
    """
    for process in family_of(pid):
        with contextlib.suppress(psutil.Error, OSError):
            if any(connection.laddr and connection.laddr.port == port for connection in process.net_connections("udp")):
                return process
    return None


class InheritedBoard:
    def __init__(self, process: psutil.Process, address: Address) -> None:
        self._process = process
        self._poller = BoardPoller([address])
        self._watchdog = Watchdog(process.pid, supervisor.RUNNING)
        self._watchdog.hear(Pulse(process.pid))

    def has_hung(self) -> bool:
        """Asks the board for an ack, and says whether it has hung. Call it a few times a second."""
        self._poller.ask()
        if any(not ack.stalled for ack in self._poller.answers(within=_FRESH_SECONDS).values()):
            self._watchdog.hear(Pulse(self._process.pid))
        return self._watchdog.look() is not None

    def close(self, seconds: float) -> None:
        """Ends the board if it is still there. It is killed if it has not gone within `seconds`."""
        self._poller.close()
        with contextlib.suppress(psutil.Error):
            self._process.terminate()
            self._process.wait(seconds)
        if self._process.is_running():
            kill_family(self._process.pid)
