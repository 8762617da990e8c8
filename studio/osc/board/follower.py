"""A board's end of the conversation: which state to show, and the ack that says so."""

import json
import socket
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from studio.common.errors import Refused
from studio.common.rate_limiter import RateLimiter
from studio.common.text import to_json
from studio.osc import addresses
from studio.osc.transport.network import Address, Peer, is_allowed
from studio.osc.transport.packets import Message, build
from studio.osc.transport.port import Port, port_to_reach
from studio.show.public_view import View

SILENT_SECONDS = 2.0
_UNSAVED_SECONDS = 0.6
_WARNINGS_A_SECOND, _WARNINGS_AT_FIRST = 0.1, 3


class StateHeader(BaseModel):
    """The fields of a state that decide whether a board follows it."""

    model_config = ConfigDict(frozen=True)

    v: Literal[1]
    show: str
    epoch: NonNegativeInt
    seq: NonNegativeInt
    mode: Literal["rehearsal", "live"]
    outcome: str | None = None
    cause: str | None = None
    unsaved: NonNegativeInt = 0


def displaces(new: StateHeader, shown: StateHeader, silence: float) -> bool:
    """Should a board that has heard nothing of `shown` for `silence` seconds show `new` instead?"""
    if new.show == shown.show:
        # A hold or a clear that never reached the disk dies with its console, and so does its seq.
        floor = shown.seq - shown.unsaved if silence >= _UNSAVED_SECONDS else shown.seq
        return (new.epoch, new.seq) >= (shown.epoch, floor)
    if new.mode == "live" and shown.mode == "rehearsal":
        return True
    # A pick-up of a finished game may stand in front of an unfinished one.
    if new.mode == "rehearsal" and shown.mode == "live" and (shown.outcome == "playing" or shown.cause == "pickup"):
        return False
    return silence >= SILENT_SECONDS


State = TypeVar("State", bound=StateHeader)


class StateFollower(Generic[State]):
    """`read` raises ValueError for a state that cannot be drawn, which then changes nothing.

    Without a `name` it only watches, and answers nothing. `report` adds fields to each ack.
    """

    def __init__(
        self,
        port: Port,
        name: str | None,
        read: Callable[[View], State],
        on_state: Callable[[State], None],
        senders: Sequence[IPv4Network] = (),
        clock: Callable[[], float] = time.monotonic,
        report: Callable[[], View] = dict,
        warn: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._port, self._name, self._read, self._on_state = port, name, read, on_state
        self._senders, self._clock, self._report = senders, clock, report
        self._shown: State | None = None
        self._heard_at = 0.0
        self._warn, self._warnings = warn, RateLimiter(_WARNINGS_A_SECOND, _WARNINGS_AT_FIRST, clock)

    @property
    def hearing(self) -> bool:
        return self._shown is not None and self._clock() - self._heard_at < SILENT_SECONDS

    def start(self) -> None:
        self._port.start(self._on_message)

    def _on_message(self, message: Message, peer: Peer) -> None:
        if message.address not in (addresses.STATE, addresses.QUERY):
            return
        if not is_allowed(peer.host, self._senders):
            if self._warnings.spend():
                self._warn(
                    f"Denied {peer.host}, which is not an allowed sender. If it is the console, add it to --allow."
                )
            return
        if message.address == addresses.STATE:
            try:
                (text,) = message.arguments
                self._consider(self._read(json.loads(str(text))))
            except (ValueError, RecursionError):
                self._port.malformed += 1
        if self._name is None:
            return
        shown = self._shown
        ack = {"show": shown.show, "epoch": shown.epoch, "seq": shown.seq} if shown else {}
        if shown and shown.unsaved:
            ack["unsaved"] = shown.unsaved
        if shown and message.address == addresses.QUERY and not self.hearing:
            ack["quiet"] = int(self._clock() - self._heard_at)
        body = {"name": self._name, "show": None, "epoch": 0, "seq": 0} | ack | self._report()
        self._port.send(build(addresses.ACK, to_json(body)), peer)

    def _consider(self, state: State) -> None:
        now = self._clock()
        if self._shown is None or displaces(state, self._shown, now - self._heard_at):
            self._heard_at = now
            if state != self._shown:
                self._shown = state
                self._on_state(state)


class ConsoleWatcher:
    def __init__(self, console: Address, read: Callable[[View], State], on_state: Callable[[State], None]) -> None:
        try:
            self._console = Peer(socket.gethostbyname(console.host), console.port)
        except (OSError, UnicodeError):
            raise Refused(f"There is no machine called {console.host}. Check the console's address.") from None
        host = self._console[0]
        self._port = port_to_reach([host])
        self._follower = StateFollower(self._port, None, read, on_state, [IPv4Network(host)])
        self._follower.start()
        self.renew()

    @property
    def hearing(self) -> bool:
        return self._follower.hearing

    def renew(self) -> None:
        """A subscription lapses, so call this every few seconds."""
        self._port.send(build(addresses.SUBSCRIBE), self._console)

    def close(self) -> None:
        self._port.close()
