"""The ways by which a cue reaches its destination: a UDP packet, or a TCP connection that is kept open.

No cue is kept for later, because a lighting cue that comes after its moment is worse than none.
"""

import contextlib
import re
import select
import socket
import threading
import time
from collections import deque
from typing import NamedTuple

from studio.common.health import Health
from studio.common.keepalive import notice_dead_peer
from studio.common.log import Log
from studio.common.processes.threads import daemon_thread
from studio.cues.destinations import CueDestination
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Peer
from studio.osc.transport.tcp_framing import framed

LATEST_SECONDS = 1
"""The system gives a connection up once a cue has gone unacknowledged for this long, and so never sends it later."""

_RETRY_SECONDS = 0.25
_CONNECT_SECONDS = 2
_ERROR_REPLY = re.compile(r"[45]\d\d |[A-Z]+ ER\b")  # as CasparCG and vMix word them


class UdpLink:
    def __init__(self, name: str, settings: CueDestination, sender: OscSender) -> None:
        self.settings = settings
        self._name = name
        self._sender = sender
        self._destination = sender.destination(settings.address)
        self._has_sent = False

    def send(self, message: bytes, label: str) -> str:
        """Sends the message. Returns why it could not be sent, or "" if it was."""
        self._sender.send_to(self._destination, message)
        fault = self._destination.fault or ("" if self._destination.peer else "looking up")
        self._has_sent |= not fault
        return fault

    def check(self) -> None:
        self._sender.check(self._destination)

    def health(self) -> Health:
        fault = self._destination.fault
        if fault:
            advice = f"No cue can be sent to {self._name}: {fault}. Check that it is on, at {self.settings.address}."
            return Health(self._name, "bad", fault, advice)
        return Health(self._name, "unknown", "sent, no reply" if self._has_sent else "nothing sent yet")

    def close(self) -> None:
        """Does nothing, since the port is the console's own and stays open."""


class _SentCue(NamedTuple):
    label: str
    at: float


class TcpLink:
    """Sends cues by a TCP connection that is kept open.

    Its thread connects, reads whatever the gear answers, and connects again. `send` never waits.
    """

    def __init__(self, name: str, settings: CueDestination, sender: OscSender, log: Log) -> None:
        self.settings = settings
        self._name = name
        self._log = log
        self._traffic = sender.traffic
        self._destination = sender.destination(settings.address)
        self._peer = Peer(settings.address.host, settings.address.port, tcp=True)
        self._connection: socket.socket | None = None
        self._fault = ""
        self._latest_sent: deque[_SentCue] = deque(maxlen=16)
        self._lock = threading.Lock()  # It keeps the connection from being closed during a send.
        self._closing = threading.Event()
        daemon_thread(f"cues to {name}", self._keep_connected).start()

    def send(self, message: bytes, label: str) -> str:
        """Sends the message. Returns why it could not be sent, or "" if it was."""
        is_text = self.settings.protocol == "text"
        data = message + b"\r\n" if is_text else framed(message, uses_slip=self.settings.framing == "slip")
        with self._lock:
            fault = self._write(data)
            if not fault:
                self._latest_sent.append(_SentCue(label, time.perf_counter()))
        self._traffic.note("out", self._peer, message.decode() if is_text else message, fault)
        return fault

    def health(self) -> Health:
        if self._connection:
            return Health(self._name, "good", "connected")
        fault = self._destination.fault or self._fault
        if not fault:
            return Health(self._name, "unknown", "connecting")
        advice = (
            f"Cues to {self._name} are being dropped ({fault}). Check that it is running at {self.settings.address}; "
            "it reconnects by itself."
        )
        return Health(self._name, "bad", fault, advice)

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            self._hang_up()

    def _write(self, data: bytes) -> str:
        if self._connection is None:
            return "not connected"
        with contextlib.suppress(OSError):
            if self._connection.send(data) == len(data):
                return ""
        self._hang_up()  # Half a cue would spoil the next one.
        return "the connection failed"

    def _hang_up(self) -> None:
        """Shuts the connection down. That wakes the thread, which closes the socket."""
        if self._connection:
            with contextlib.suppress(OSError):
                self._connection.shutdown(socket.SHUT_RDWR)
        self._connection = None

    def _keep_connected(self) -> None:
        while not self._closing.is_set():
            if peer := self._destination.peer:
                try:
                    with socket.create_connection((peer.host, peer.port), _CONNECT_SECONDS) as connection:
                        self._serve_connection(connection)
                except ConnectionRefusedError:
                    self._fault = "not listening"
                except OSError:
                    self._fault = "no answer"
            self._closing.wait(_RETRY_SECONDS)

    def _serve_connection(self, connection: socket.socket) -> None:
        """Offers a new connection to `send`, and reads the gear's answers until it ends."""
        notice_dead_peer(connection, unacknowledged_seconds=LATEST_SECONDS)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setblocking(False)
        with self._lock:
            if self._closing.is_set():
                return
            self._connection = connection
        try:
            while select.select([connection], [], []) and (answer := connection.recv(4096)):
                self._hear(answer)
        except OSError:
            self._report_cues_in_doubt()
        finally:
            with self._lock:
                self._fault = "disconnected"
                self._connection = None
                self._latest_sent.clear()

    def _hear(self, answer: bytes) -> None:
        """Notes the gear's answers in text, and warns of a refusal.

        Answers in OSC are ignored: a desk sends OSC of its own all the time, which is of no use to us.
        """
        if self.settings.protocol != "text":
            return
        for line in filter(None, answer.decode(errors="replace").splitlines()):
            self._traffic.note("in", self._peer, line)
            if _ERROR_REPLY.match(line):
                self._log.write("warning", f"{self._name} refused a cue: {line[:120]!r}. Check that cue.", "cue map")

    def _report_cues_in_doubt(self) -> None:
        since = time.perf_counter() - 3 * LATEST_SECONDS
        labels = [sent.label for sent in self._latest_sent.copy() if sent.at > since]
        if labels:
            text = f"{self._name} was lost, and may have missed {', '.join(labels)}. Run that by hand if need be."
            self._log.write("warning", text, "cue map")


Link = UdpLink | TcpLink


def open_link(name: str, settings: CueDestination, sender: OscSender, log: Log) -> Link:
    return UdpLink(name, settings, sender) if settings.protocol == "osc" else TcpLink(name, settings, sender, log)
