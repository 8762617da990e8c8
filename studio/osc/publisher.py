"""Sends the state, its cues and the flat feedback, and keeps repeating them."""

import socket
import threading
import time
from collections.abc import Callable, Iterable, Sequence

from studio.errors import Refused
from studio.osc import routes
from studio.osc.boards import Boards, read_ack
from studio.osc.destination import Destination, Resolver
from studio.osc.feedback import Facts, facts_of
from studio.osc.network import Address, Peer, is_loopback
from studio.osc.packets import Message, build
from studio.osc.port import Port
from studio.show.controller import Snapshot
from studio.show.health import Health
from studio.show.view import to_json

REPEAT_SECONDS = 0.25
FEEDBACK_SECONDS = 1.0
CUE_SECONDS = 0.1
SUBSCRIPTION_SECONDS = 10.0
MAX_SUBSCRIBERS = 32
_TICK_SECONDS = 0.025


class Publisher:
    def __init__(
        self,
        port: Port,
        snapshot: Snapshot,
        send: Sequence[Address],
        feedback: Sequence[Address] = (),
        clock: Callable[[], float] = time.monotonic,
        resolve: Resolver = socket.gethostbyname,
    ) -> None:
        self._port, self._snapshot, self._clock = port, snapshot, clock
        self._closing = threading.Event()
        self._send = [Destination(each, self._closing, resolve) for each in dict.fromkeys(send)]
        self._feedback = [Destination(each, self._closing, resolve) for each in dict.fromkeys(feedback)]
        self.boards = Boards(lambda: self._snapshot.view, clock)
        self.on_rival: Callable[[str, int, int], None] = lambda name, epoch, seq: None  # a board is ahead of us
        self.silent = False
        self._outbound: Port | None = None
        self._lock = threading.Lock()  # keeps a repeat of the old state from overtaking the new one
        self._subscribers: dict[Peer, float] = {}
        self._raised_cues: dict[str, float] = {}
        self._facts: Facts = {}
        self._repeat_at = self._feedback_at = clock()
        self._thread = threading.Thread(target=self._run, name="publisher", daemon=True)

    @property
    def seq(self) -> int:
        return int(self._snapshot.view["seq"])

    def start(self) -> None:
        self._thread.start()

    def publish(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        with self._lock:
            self._snapshot = snapshot
            self._broadcast(self._state())
            self._lower(cue for cue in cues if cue in self._raised_cues)
            for cue in cues:
                self._broadcast(build(routes.CUE + cue, 1))
                self._raised_cues[cue] = self._clock() + CUE_SECONDS
            self._feed_back(changes_only=True)

    def subscribe(self, peer: Peer) -> None:
        with self._lock:
            if self.silent:
                raise Refused("This console has stopped. Subscribe to the one that took over.")
            if peer not in self._subscribers and len(self._subscribers) >= MAX_SUBSCRIBERS:
                raise Refused(f"There are {MAX_SUBSCRIBERS} subscribers already. Use a --send address instead.")
            self._subscribers[peer] = self._clock() + SUBSCRIPTION_SECONDS
            self._port.send(self._state(), peer)

    def heard(self, message: Message, peer: Peer) -> None:
        """Only somebody that we send to can answer."""
        ack, view = read_ack(message), self._snapshot.view
        if ack and (peer in self._subscribers or any(each.peer == peer for each in self._send)):
            self.boards.heard(ack, peer)
            if ack.show == view["show"] and (ack.epoch, ack.seq - ack.unsaved) > (view["epoch"], view["seq"]):
                self.on_rival(ack.name[:40], ack.epoch, ack.seq)

    def tick(self) -> None:
        """Does whatever the clock says is due."""
        with self._lock:
            now = self._clock()
            self._lower([cue for cue, until in self._raised_cues.items() if until <= now])
            self._subscribers = {peer: until for peer, until in self._subscribers.items() if until > now}
            if self.silent:
                return
            if now >= self._repeat_at:
                self._repeat_at = max(self._repeat_at + REPEAT_SECONDS, now + _TICK_SECONDS)
                self._broadcast(self._state())
            if now >= self._feedback_at:
                self._feedback_at = max(self._feedback_at + FEEDBACK_SECONDS, now + _TICK_SECONDS)
                self._feed_back(changes_only=False)

    def health(self) -> list[Health]:
        return self.boards.health(self._send + self._feedback, list(self._subscribers))

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        with self._lock:
            self._lower(list(self._raised_cues))
        if self._outbound:
            self._outbound.close()

    def _run(self) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            self.tick()

    def _state(self) -> bytes:
        return build(routes.STATE, to_json(self._snapshot.view))

    def _lower(self, cues: Iterable[str]) -> None:
        for cue in cues:
            del self._raised_cues[cue]
            self._broadcast(build(routes.CUE + cue, 0))

    def _broadcast(self, packet: bytes) -> None:
        self._send_to(self._send, packet)
        for peer in self._subscribers.keys() - {destination.peer for destination in self._send}:
            self._port.send(packet, peer)

    def _feed_back(self, changes_only: bool) -> None:
        if not self._feedback:
            return
        before, self._facts = self._facts, facts_of(self._snapshot)
        gone: Facts = dict.fromkeys(before.keys() - self._facts.keys(), "")
        for key, value in (self._facts | gone).items():
            if not changes_only or before.get(key) != value:
                self._send_to(self._feedback, build(routes.NOW + key, value))

    def _send_to(self, destinations: Sequence[Destination], packet: bytes) -> None:
        for destination in destinations:
            if peer := destination.peer:
                destination.fault = self._port_for(peer).send(packet, peer)

    def _port_for(self, peer: Peer) -> Port:
        """A port bound to loopback cannot reach other machines, so they get one that hears only acks."""
        if is_loopback(peer[0]) or not is_loopback(self._port.address.host):
            return self._port
        if self._outbound is None:
            self._outbound = Port(Address("0.0.0.0", 0))
            self._outbound.start(self.heard)
        return self._outbound
