"""The console's listening end: commands and their replies, subscriptions, and the boards' acks."""

from collections.abc import Callable

from studio.common.errors import Denied, Refused, quoted
from studio.common.log import Log
from studio.common.text import to_json
from studio.osc import addresses
from studio.osc.console import routes
from studio.osc.console.publisher import Publisher
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import Malformed, Message, build
from studio.show.commands import Command, OnReply, Press, Reply
from studio.show.sources import Source

_ECHOED_ADDRESS = 256  # characters


class CommandListener:
    def __init__(
        self,
        sender: OscSender,
        limits: RemoteLimits,
        submit: Callable[[Command, Source, OnReply], None],
        seq: Callable[[], int],
        log: Log,
        publisher: Publisher | None = None,
    ) -> None:
        """Sets up the listener. The spare has no `publisher`, and so refuses subscriptions."""
        self._sender = sender
        self._limits = limits
        self._submit = submit
        self._seq = seq
        self._publisher = publisher
        self._log = log

    def start(self) -> None:
        self._sender.port.start(self._on_message, self._on_malformed)

    def _on_message(self, message: Message, peer: Peer) -> None:
        address = message.address
        traffic = self._sender.traffic
        if address == addresses.ACK and self._publisher:
            self._publisher.hear_ack(message, peer)
        elif not routes.wants_reply(address):
            traffic.note("in", peer, message, "It is not a command, so it was ignored.")
        else:
            routine = address in (addresses.SUBSCRIBE, addresses.MONITOR, "/studio/ping")
            traffic.note("in", peer, message, repeat=routine)
            self._handle_command(message, peer, lambda reply: self._send_reply(address, peer, reply, routine))

    def _handle_command(self, message: Message, peer: Peer, on_reply: OnReply) -> None:
        source = _source_of(peer)
        try:
            self._limits.admit(peer)
            if message.address in (addresses.SUBSCRIBE, addresses.MONITOR):
                self._subscribe(message, peer, on_reply)
                return
            command = routes.command_for(message)
            if command is not None:
                if command is not Press.PING:
                    self._limits.admit_to_journal(command.traits.is_urgent)
                self._submit(command, source, on_reply)
        except Refused as refusal:
            # A remote keeps asking a spare for its feedback, to learn when that takes over.
            if message.address != addresses.SUBSCRIBE or self._publisher or isinstance(refusal, Denied):
                self._log.write("dropped", f"{quoted(message.address)}: {refusal}", source, source.sender)
            on_reply(Reply("denied" if isinstance(refusal, Denied) else "error", self._seq(), str(refusal)))

    def _subscribe(self, message: Message, peer: Peer, on_reply: OnReply) -> None:
        if self._publisher is None:
            raise Refused("This console is the spare, and publishes nothing. Ask the main one.")
        if message.address == addresses.MONITOR:
            self._publisher.monitors.add(peer, routes.wants_repeats(message.arguments))
        elif message.arguments == ("feedback",):
            self._publisher.subscribe(peer, to_feedback=True)
        elif routes.is_pressed(message.arguments):
            self._publisher.subscribe(peer)
        else:
            return
        on_reply(Reply("ok", self._seq()))

    def _send_reply(self, address: str, peer: Peer, reply: Reply, routine: bool) -> None:
        if self._limits.may_answer(peer):
            body = {"address": address[:_ECHOED_ADDRESS], "status": reply.status, "seq": reply.seq}
            if reply.error:
                body["error"] = reply.error
            packet = build(addresses.REPLY, to_json(body))
            self._sender.send(packet, peer, reply.error, routine)

    def _on_malformed(self, fault: Malformed, peer: Peer) -> None:
        self._sender.traffic.note("in", peer, None, f"Dropped, because {fault}.")
        source = _source_of(peer)
        text = f"Malformed packet number {self._sender.port.malformed_count}: {fault}"
        self._log.write("dropped", text, source, source.sender)


def _source_of(peer: Peer) -> Source:
    return Source("osc", f"OSC {peer}")
