"""All that a console takes from the computer that it runs on, besides its files. The simulation gives it another."""

import random
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from studio.common.log import log_file
from studio.common.processes.runtime import REAL_RUNTIME, Runtime
from studio.hardware.dialects.interface import Dialect
from studio.hardware.driver import Driver
from studio.osc.board.poller import BoardPoller
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Address
from studio.osc.transport.port import OpenPort, Port, listen_on
from studio.settings.show_settings import OscSettings


@dataclass(frozen=True, slots=True)
class Computer:
    runtime: Runtime = REAL_RUNTIME
    open_port: OpenPort = Port
    serial_driver: Callable[[str, int, Dialect], Driver] = Driver
    log_file: Callable[[Path], AbstractContextManager[object]] = log_file
    chance: random.Random = field(default_factory=random.SystemRandom)

    def listen_for_commands(self, osc: OscSettings) -> OscSender:
        port = listen_on(osc.listen, osc.allow, tcp=True, open_port=self.open_port)
        return OscSender(port, open_port=self.open_port)

    def board_poller(self, boards: Iterable[Address]) -> BoardPoller:
        return BoardPoller(boards, self.runtime, self.open_port)


THIS_COMPUTER = Computer()
