"""Asks the boards what they are showing, without sending them any state."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from studio.common.processes.runtime import REAL_RUNTIME, Runtime
from studio.osc import addresses
from studio.osc.board.ack import Ack, read_ack
from studio.osc.transport.network import Address, Destination, Peer
from studio.osc.transport.packets import Message, build
from studio.osc.transport.port import OpenPort, Port, port_to_reach

_ASK_INTERVAL_SECONDS = 0.1


class _Answer(NamedTuple):
    ack: Ack
    heard_at: float


class BoardPoller:
    def __init__(self, boards: Iterable[Address], runtime: Runtime = REAL_RUNTIME, open_port: OpenPort = Port) -> None:
        self._runtime = runtime
        self._closing = threading.Event()
        self._all_answered = threading.Event()
        self._boards = [Destination(address, self._closing) for address in dict.fromkeys(boards)]
        self._answers: dict[Address, _Answer] = {}
        # A name that has not been looked up yet may be another machine, so it counts as remote.
        self._port = port_to_reach([board.peer.host if board.peer else "" for board in self._boards], open_port)
        self._port.start(self._on_message)

    def ask(self) -> None:
        for board in self._boards:
            if board.peer:
                self._port.send(build(addresses.QUERY), board.peer)

    def wait(self, seconds: float) -> dict[Address, Ack]:
        """Asks until all the boards have answered or the time is up, and gives their acks."""
        for _ in range(round(seconds / _ASK_INTERVAL_SECONDS) if self._boards else 0):
            self.ask()
            if self._runtime.wait_for_event(self._all_answered, _ASK_INTERVAL_SECONDS):
                break
        return self.answers()

    def answers(self, within: float = float("inf")) -> dict[Address, Ack]:
        """Gives the latest ack of each board that has answered in the last `within` seconds."""
        now = self._runtime.clock()
        answers = self._answers.copy()  # The port's thread may add to it meanwhile.
        return {address: answer.ack for address, answer in answers.items() if now - answer.heard_at < within}

    def close(self) -> None:
        self._closing.set()
        self._port.close()

    def _on_message(self, message: Message, peer: Peer) -> None:
        ack = read_ack(message)
        for board in self._boards:
            if ack and board.peer == peer:
                self._answers[board.address] = _Answer(ack, self._runtime.clock())
        if len(self._answers) == len(self._boards):
            self._all_answered.set()
