"""Asks the boards what they are showing, and tells them nothing."""

import threading
import time
from collections.abc import Iterable

from studio.osc import addresses
from studio.osc.board.ack import Ack, read_ack
from studio.osc.transport.network import Address, Destination, Peer
from studio.osc.transport.packets import Message, build
from studio.osc.transport.port import port_to_reach

_ASK_SECONDS = 0.1


class BoardPoller:
    def __init__(self, boards: Iterable[Address]) -> None:
        self._closing, self._all_in = threading.Event(), threading.Event()
        self._boards = [Destination(each, self._closing) for each in dict.fromkeys(boards)]
        self._heard: dict[Address, tuple[Ack, float]] = {}
        self._port = port_to_reach(each.peer.host if each.peer else "" for each in self._boards)
        self._port.start(self._on_message)

    def ask(self) -> None:
        for board in self._boards:
            if board.peer:
                self._port.send(build(addresses.QUERY), board.peer)

    def wait(self, seconds: float) -> dict[Address, Ack]:
        """Asks until all have answered, or the time is up."""
        deadline = time.monotonic() + seconds
        while self._boards and not self._all_in.is_set() and time.monotonic() < deadline:
            self.ask()
            self._all_in.wait(_ASK_SECONDS)
        return self.answers()

    def answers(self, within: float = float("inf")) -> dict[Address, Ack]:
        return {address: ack for address, (ack, at) in self._heard.copy().items() if time.monotonic() - at < within}

    def close(self) -> None:
        self._closing.set()
        self._port.close()

    def _on_message(self, message: Message, peer: Peer) -> None:
        for board in self._boards:
            if board.peer == peer and (ack := read_ack(message)):
                self._heard[board.address] = (ack, time.monotonic())
        if len(self._heard) == len(self._boards):
            self._all_in.set()
