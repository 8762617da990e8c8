"""Sends the state, its cues and the flat feedback, and keeps repeating them."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.cues.cue_map import reveal_seconds
from studio.osc import addresses
from studio.osc.board.ack import read_ack
from studio.osc.console.board_tracker import BoardTracker
from studio.osc.console.feedback import Facts, facts_of
from studio.osc.console.sender import OscSender
from studio.osc.console.traffic_monitors import TrafficMonitors
from studio.osc.transport.network import Address, Peer
from studio.osc.transport.packets import Message, build
from studio.show.snapshot import Snapshot

REPEAT_SECONDS = 0.25
FEEDBACK_SECONDS = 1.0
CUE_SECONDS = 0.1
SUBSCRIPTION_SECONDS = 10.0
MAX_SUBSCRIBERS = 32
_TICK_SECONDS = 0.025


class Publisher:
    def __init__(
        self,
        sender: OscSender,
        snapshot: Snapshot,
        send: Sequence[Address],
        feedback: Sequence[Address] = (),
        clock: Callable[[], float] = time.monotonic,
        log: Log | None = None,
    ) -> None:
        self._sender, self._snapshot, self._clock = sender, snapshot, clock
        self._log = log or Log()
        self._send = [sender.destination(each) for each in dict.fromkeys(send)]
        self._feedback = [sender.destination(each) for each in dict.fromkeys(feedback)]
        self.boards, self.monitors = BoardTracker(lambda: self._snapshot.view, clock), TrafficMonitors(sender, clock)
        self.on_rival: Callable[[str, int, int], None] = lambda name, epoch, seq: None  # a board is ahead of us
        self.silent = False
        sender.on_answer = self.heard
        self._lock = threading.Lock()  # keeps a repeat of the old state from overtaking the new one
        self._subscribers: dict[Peer, float] = {}
        self._raised_cues: dict[str, float] = {}
        self._facts: Facts = {}
        self._reveal_at: float | None = None
        self._repeat_at = self._feedback_at = clock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="publisher", daemon=True)

    @property
    def seq(self) -> int:
        return int(self._snapshot.view["seq"])

    def start(self) -> None:
        self._thread.start()

    def publish(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        with self._lock:
            new_beat, self._snapshot = snapshot.view["beat_id"] != self._snapshot.view["beat_id"], snapshot
            self._broadcast(self._state())
            self._lower([cue for cue in cues if cue in self._raised_cues])
            for cue in cues:
                self._broadcast(build(addresses.CUE + cue, 1))
                self._raised_cues[cue] = self._clock() + CUE_SECONDS
            if new_beat:
                wait = reveal_seconds(snapshot.view, cues)
                self._reveal_at = self._clock() + wait if wait else None
            self._feed_back(changes_only=True)

    def subscribe(self, peer: Peer) -> None:
        with self._lock:
            if self.silent:
                raise Refused("This console has stopped. Subscribe to the one that took over.")
            if peer not in self._subscribers and len(self._subscribers) >= MAX_SUBSCRIBERS:
                raise Refused(f"There are {MAX_SUBSCRIBERS} subscribers already. Use a --send address instead.")
            self._subscribers[peer] = self._clock() + SUBSCRIPTION_SECONDS
            self._sender.send(self._state(), peer, repeat=True)

    def heard(self, message: Message, peer: Peer) -> None:
        """Only somebody that we send to can answer."""
        ack, view = read_ack(message), self._snapshot.view
        known = peer in self._subscribers or any(each.peer == peer for each in self._send)
        refusal = "" if ack and known else "It is not an ack from a board that we send to, so it was ignored."
        self._sender.traffic.note("in", peer, message, refusal, repeat=True)
        if ack and known:
            self.boards.heard(ack, peer)
            if ack.show == view["show"] and (ack.epoch, ack.seq - ack.unsaved) > (view["epoch"], view["seq"]):
                self.on_rival(ack.name[:40], ack.epoch, ack.seq)

    def tick(self) -> None:
        """Does whatever the clock says is due."""
        self.monitors.tick()
        with self._lock:
            now = self._clock()
            self._lower([cue for cue, until in self._raised_cues.items() if until <= now])
            self._subscribers = {peer: until for peer, until in self._subscribers.items() if until > now}
            if self.silent:
                return
            if now >= self._repeat_at:
                self._repeat_at = max(self._repeat_at + REPEAT_SECONDS, now + _TICK_SECONDS)
                self._broadcast(self._state(), repeat=True)
            if self._reveal_at is not None and now >= self._reveal_at:
                self._reveal_at = None
                self._feed_back(changes_only=True)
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

    def _run(self) -> None:
        while not self._closing.wait(_TICK_SECONDS):
            with self._log.containing("Repeating the state"):
                self.tick()

    def _state(self) -> bytes:
        return build(addresses.STATE, self._snapshot.text)

    def _lower(self, cues: Iterable[str]) -> None:
        for cue in cues:
            del self._raised_cues[cue]
            self._broadcast(build(addresses.CUE + cue, 0))

    def _broadcast(self, packet: bytes, repeat: bool = False) -> None:
        for destination in self._send:
            self._sender.send_to(destination, packet, repeat)
        for peer in self._subscribers.keys() - {destination.peer for destination in self._send}:
            if self._sender.send(packet, peer, repeat=repeat) and peer.tcp:
                del self._subscribers[peer]

    def _feed_back(self, changes_only: bool) -> None:
        if not self._feedback:
            return
        before = self._facts
        # What no longer applies goes on being sent, as 0 or nothing, so that no lamp is left lit.
        blanks: Facts = {key: 0 if isinstance(value, int) else "" for key, value in before.items()}
        self._facts = blanks | facts_of(self._snapshot, revealed=self._reveal_at is None)
        for key, value in self._facts.items():
            if not changes_only or before.get(key) != value:
                packet = build(addresses.NOW + key, value)
                for destination in self._feedback:
                    self._sender.send_to(destination, packet, repeat=not changes_only)
