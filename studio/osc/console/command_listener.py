"""The console's listening end: commands and their replies, subscriptions, and the boards' acks."""

from collections.abc import Callable

from studio.common.errors import Denied, Refused, quoted
from studio.common.log import Log
from studio.common.text import to_json
from studio.control.show_thread import Answer
from studio.osc import addresses
from studio.osc.console import routes
from studio.osc.console.publisher import Publisher
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import Malformed, Message, build
from studio.show.commands import Command, Press, Reply, Source, is_urgent

_ECHOED_ADDRESS = 256  # characters


class CommandListener:
    def __init__(
        self,
        sender: OscSender,
        limits: RemoteLimits,
        submit: Callable[[Command, Source, Answer], None],
        seq: Callable[[], int],
        log: Log,
        publisher: Publisher | None = None,
    ) -> None:
        self._sender, self._limits, self._submit = sender, limits, submit
        self._seq, self._publisher, self._log = seq, publisher, log

    def start(self) -> None:
        self._sender.port.start(self._on_message, self._on_malformed)

    def _on_message(self, message: Message, peer: Peer) -> None:
        address, traffic = message.address, self._sender.traffic
        if address == addresses.ACK and self._publisher:
            self._publisher.heard(message, peer)
        elif not routes.wants_reply(address):
            traffic.note("in", peer, message, "It is not a command, so it was ignored.")
        else:
            routine = address in (addresses.SUBSCRIBE, addresses.MONITOR, "/studio/ping")
            traffic.note("in", peer, message, repeat=routine)
            self._obey(message, peer, lambda reply: self._answer(address, peer, reply, routine))

    def _obey(self, message: Message, peer: Peer, answer: Answer) -> None:
        source = Source("osc", f"OSC {peer}")
        try:
            self._limits.admit(peer)
            if message.address in (addresses.SUBSCRIBE, addresses.MONITOR):
                self._subscribe(message, peer, answer)
            elif (command := routes.command_for(message)) is not None:
                if command is not Press.PING:
                    self._limits.admit_to_journal(is_urgent(command))
                self._submit(command, source, answer)
        except Refused as refusal:
            self._log.write("dropped", f"{quoted(message.address)}: {refusal}", source)
            answer(Reply("denied" if isinstance(refusal, Denied) else "error", self._seq(), str(refusal)))

    def _subscribe(self, message: Message, peer: Peer, answer: Answer) -> None:
        if self._publisher is None:
            raise Refused("This console is standing by, and publishes nothing. Ask the main one.")
        if message.address == addresses.MONITOR:
            self._publisher.monitors.add(peer, routes.wants_repeats(message.arguments))
        elif routes.is_pressed(message.arguments):
            self._publisher.subscribe(peer)
        else:
            return
        answer(Reply("ok", self._seq()))

    def _answer(self, address: str, peer: Peer, reply: Reply, routine: bool) -> None:
        if self._limits.may_answer(peer):
            body = {"address": address[:_ECHOED_ADDRESS], "status": reply.status, "seq": reply.seq}
            packet = build(addresses.REPLY, to_json(body | {"error": reply.error} if reply.error else body))
            self._sender.send(packet, peer, reply.error, routine)

    def _on_malformed(self, fault: Malformed, peer: Peer) -> None:
        self._sender.traffic.note("in", peer, None, f"Dropped, because {fault}.")
        self._log.write("dropped", f"Malformed packet number {self._sender.port.malformed}: {fault}", f"OSC {peer}")
