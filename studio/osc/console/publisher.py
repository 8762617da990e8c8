"""Sends the state, its cues and the flat feedback, and keeps repeating them.

The show's thread calls `publish` for each new snapshot, which goes out at once. The publisher's own thread does all
that is timed. It repeats the state four times a second, so that a lost packet or a restarted board heals by itself. It
ends each cue's pulse, repeats the feedback, and lets a move's result into the feedback when the board reveals it.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import REAL_RUNTIME, Runtime
from studio.osc import addresses
from studio.osc.board.ack import Ack, read_ack
from studio.osc.console.board_tracker import BoardTracker
from studio.osc.console.feedback_sender import FeedbackSender
from studio.osc.console.reveal_wait import Revealed, RevealWait
from studio.osc.console.sender import OscSender
from studio.osc.console.traffic_monitors import TrafficMonitors
from studio.osc.transport.network import Address, Destination, Peer
from studio.osc.transport.packets import Message, build
from studio.show.doubts import Sighting
from studio.show.snapshot import Snapshot

REPEAT_SECONDS = 0.25
FEEDBACK_SECONDS = 1.0
CUE_SECONDS = 0.1
SUBSCRIPTION_SECONDS = 10.0
MAX_SUBSCRIBERS = 32
MAX_FEEDBACK_SUBSCRIBERS = 8
_TICK_SECONDS = 0.025


class Publisher:
    def __init__(
        self,
        sender: OscSender,
        snapshot: Snapshot,
        send: Sequence[Address],
        feedback: Sequence[Address],
        log: Log,
        on_rival: Callable[[Sighting], None],
        runtime: Runtime = REAL_RUNTIME,
        feedback_at_take: Sequence[Address] = (),
        is_awake: Callable[[], bool] = lambda: True,
    ) -> None:
        """Sets up the publisher, which sends nothing unless `is_awake` says so.

        `on_rival` hears of a board that is showing a later state of this show.
        """
        clock = runtime.clock
        self.boards = BoardTracker(lambda: self._snapshot.view, clock, lambda: self._snapshot.state.carried_over.looks)
        self.monitors = TrafficMonitors(sender, clock)
        self.on_ack: Callable[[Ack, Destination], None] = lambda ack, board: None  # never called for a subscriber
        self.timecode: Callable[[], str] = lambda: ""
        self._sender = sender
        self._snapshot = snapshot
        self._log = log
        self._on_rival = on_rival
        self._clock = clock
        self._is_awake = is_awake
        self._state_destinations: list[Destination] = []
        self._feedback = FeedbackSender(sender)
        self._feedback_at_take = FeedbackSender(sender)
        self.send_to(send, feedback, feedback_at_take)
        self._lock = threading.Lock()  # It keeps a repeat of the old state from overtaking the new one.
        self._subscribed_until: dict[Peer, float] = {}
        self._cue_ends_at: dict[str, float] = {}
        self._reveal = RevealWait(snapshot, clock())
        self._repeat_at = self._feedback_at = clock()
        self._is_closing = False
        self._worker = runtime.worker("publisher", self._make_pass)
        sender.on_answer = self.hear_ack

    @property
    def is_giving_way(self) -> bool:
        """Says whether another show is live on the boards, while this one is not.

        The gear in the settings is then that show's too, so it is only asked whether that is still so.
        """
        return not self._snapshot.is_on_air and self.boards.is_any_held()

    @property
    def revealed(self) -> Revealed:
        return self._reveal.revealed

    def start(self) -> None:
        self._worker.start()

    def send_to(self, send: Sequence[Address], feedback: Sequence[Address], at_take: Sequence[Address]) -> None:
        """Changes where the state and the feedback go. Any thread may call this.

        An address that it had already goes on as it was. One that is listed for both kinds of feedback gets it at the
        TAKE.
        """
        known = {old.address: old for old in self._destinations()}
        at_reveal = [address for address in feedback if address not in at_take]
        self._state_destinations, self._feedback.destinations, self._feedback_at_take.destinations = (
            [known.get(address) or self._sender.destination(address) for address in dict.fromkeys(wanted)]
            for wanted in (send, at_reveal, at_take)
        )

    def change_own_boards(self, before: Collection[Address], now: Collection[Address]) -> None:
        """Notes which of the console's own boards have been removed.

        Such a board may leave its address behind as a place to send to. Its silence is then no fault.
        """
        peers = {destination.address: destination.peer for destination in self._state_destinations}
        removed = self.boards.removed | {peers.get(address) for address in before}
        self.boards.removed = removed - {peers.get(address) for address in now}

    def publish(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        with self._lock:
            self._snapshot = snapshot
            self._reveal.hear(snapshot, self._clock())
            if snapshot.stood_down or not self._is_awake():
                return
            self._broadcast(self._state_packet())
            self._end_cues([cue for cue in cues if cue in self._cue_ends_at])
            for cue in cues:
                self._broadcast(build(addresses.CUE + cue, 1))
                self._cue_ends_at[cue] = self._clock() + CUE_SECONDS
            self._send_feedback(changes_only=True)

    def subscribe(self, peer: Peer, to_feedback: bool = False) -> None:
        with self._lock:
            subscribed_until = self._feedback.subscribed_until if to_feedback else self._subscribed_until
            is_new = peer not in subscribed_until
            if self._snapshot.stood_down:
                raise Refused("This console has stopped. Subscribe to the one that took over.")
            if is_new and len(subscribed_until) >= (MAX_FEEDBACK_SUBSCRIBERS if to_feedback else MAX_SUBSCRIBERS):
                raise Refused(f"There are {len(subscribed_until)} subscribers already. Use an address in the settings.")
            subscribed_until[peer] = self._clock() + SUBSCRIPTION_SECONDS
            if not self._is_awake():
                return
            if not to_feedback:
                self._sender.send(self._state_packet(), peer, repeat=True)
            elif is_new:
                self._send_feedback(changes_only=False)

    def hear_ack(self, message: Message, peer: Peer) -> None:
        """Notes a board's ack.

        It counts only from somebody that we send to, since it can make this console stand down.
        """
        ack = read_ack(message)
        is_known = peer in self._subscribed_until or peer in self._state_peers()
        if ack is None or not is_known:
            refusal = "It is not an ack from a board that we send to, so it was ignored."
            self._sender.traffic.note("in", peer, message, refusal, repeat=True)
            return
        self._sender.traffic.note("in", peer, message, repeat=True)
        self.boards.note_ack(ack, peer)
        for destination in self._state_destinations:
            if destination.peer == peer:
                self.on_ack(ack, destination)
        if ack.is_later_than(self._snapshot.view):
            self._on_rival(ack.sighting)

    def tick(self) -> None:
        """Does whatever the clock says is due."""
        if not self._is_awake():
            return
        self.monitors.tick()
        for destination in self._destinations():
            self._sender.check(destination)
        with self._lock:
            now = self._clock()
            self._subscribed_until = _unexpired(self._subscribed_until, now)
            self._feedback.subscribed_until = _unexpired(self._feedback.subscribed_until, now)
            if self._snapshot.stood_down:
                return
            self._end_cues([cue for cue, ends_at in self._cue_ends_at.items() if ends_at <= now])
            if now >= self._repeat_at:
                self._repeat_at = max(self._repeat_at + REPEAT_SECONDS, now + _TICK_SECONDS)
                self._broadcast(self._state_packet(), repeat=True)
                if self._feedback.subscribed_until:
                    self._feedback.end_batch(self.timecode())
            if self._reveal.end_if_due(now):
                self._send_feedback(changes_only=True)
            if now >= self._feedback_at:
                self._feedback_at = max(self._feedback_at + FEEDBACK_SECONDS, now + _TICK_SECONDS)
                self._send_feedback(changes_only=False)

    def claim_boards(self) -> None:
        """Asks the boards to let go of a live show whose console has gone. One that still hears it takes no notice."""
        for destination in self._state_destinations:
            self._sender.send_to(destination, build(addresses.CLAIM))

    def health(self) -> list[Health]:
        return self.boards.health(self._destinations(), list(self._subscribed_until))

    def close(self) -> None:
        self._is_closing = True
        self._worker.close(None)
        with self._lock:
            if self._is_awake() and not self._snapshot.stood_down:  # Otherwise it could end the other console's cue.
                self._end_cues(list(self._cue_ends_at))

    def _make_pass(self) -> float:
        if not self._is_closing:
            with self._log.catching_failures("Repeating the state"):
                self.tick()
        return _TICK_SECONDS

    def _destinations(self) -> list[Destination]:
        return [*self._state_destinations, *self._feedback.destinations, *self._feedback_at_take.destinations]

    def _state_packet(self) -> bytes:
        return build(addresses.STATE, self._snapshot.view_json)

    def _state_peers(self) -> set[Peer | None]:
        return {destination.peer for destination in self._state_destinations}

    def _end_cues(self, cues: Iterable[str]) -> None:
        for cue in cues:
            del self._cue_ends_at[cue]
            self._broadcast(build(addresses.CUE + cue, 0))

    def _broadcast(self, packet: bytes, repeat: bool = False) -> None:
        to_gear = build(addresses.QUERY) if self.is_giving_way else packet
        for destination in self._state_destinations:
            self._sender.send_to(destination, to_gear, repeat)
        for peer in self._subscribed_until.keys() - self._state_peers():
            fault = self._sender.send(packet, peer, repeat=repeat)
            if fault and peer.tcp:
                del self._subscribed_until[peer]

    def _send_feedback(self, changes_only: bool) -> None:
        if self._feedback_at_take.has_listeners:
            self._feedback_at_take.send(self._reveal.facts_at_take(), self.timecode(), changes_only, self.is_giving_way)
        if self._feedback.has_listeners:
            self._feedback.send(self._reveal.facts_for_audience(), self.timecode(), changes_only, self.is_giving_way)


def _unexpired(subscribed_until: dict[Peer, float], now: float) -> dict[Peer, float]:
    return {peer: until for peer, until in subscribed_until.items() if until > now}
