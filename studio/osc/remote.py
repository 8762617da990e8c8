"""The console's listening end: commands and their replies, subscriptions, and the boards' acks."""

from collections.abc import Callable, Sequence
from ipaddress import IPv4Network

from studio.errors import Refused, quoted
from studio.osc import routes
from studio.osc.network import Peer, is_allowed
from studio.osc.packets import Malformed, Message, build
from studio.osc.port import Port
from studio.osc.publisher import Publisher
from studio.show.commands import Command, Reply, Source
from studio.show.log import Log
from studio.show.runner import Answer
from studio.show.view import to_json

_ECHOED_ADDRESS = 256  # characters


class Remote:
    def __init__(
        self,
        port: Port,
        senders: Sequence[IPv4Network],
        submit: Callable[[Command, Source, Answer], None],
        seq: Callable[[], int],
        log: Log,
        publisher: Publisher | None = None,
    ) -> None:
        self._port, self._senders, self._submit = port, senders, submit
        self._seq, self._publisher, self._log = seq, publisher, log

    def start(self) -> None:
        self._port.start(self._on_message, self._on_malformed)

    def _on_message(self, message: Message, peer: Peer) -> None:
        if message.address == routes.ACK and self._publisher:
            self._publisher.heard(message, peer)
        if not routes.wants_reply(message.address):
            return
        source = Source("osc", f"OSC {peer[0]}:{peer[1]}")

        def answer(reply: Reply) -> None:
            body = {"address": message.address[:_ECHOED_ADDRESS], "status": reply.status, "seq": reply.seq}
            error = {"error": reply.error} if reply.error else {}
            self._port.send(build(routes.REPLY, to_json(body | error)), peer)

        allowed = is_allowed(peer[0], self._senders)
        try:
            if not allowed:
                raise Refused(f"{peer[0]} is not an allowed sender. Add it to `allow` in show.toml.")
            if message.address == routes.SUBSCRIBE:
                if self._publisher is None:
                    raise Refused("This console is standing by, and publishes nothing. Subscribe to the main one.")
                if routes.is_pressed(message.arguments):
                    self._publisher.subscribe(peer)
                    answer(Reply("ok", self._seq()))
            elif (command := routes.command_for(message)) is not None:
                self._submit(command, source, answer)
        except Refused as refusal:
            self._log.write("dropped", f"{quoted(message.address)}: {refusal}", source)
            answer(Reply("error" if allowed else "denied", self._seq(), str(refusal)))

    def _on_malformed(self, fault: Malformed, peer: Peer) -> None:
        text = f"Malformed packet number {self._port.malformed}: {fault}"
        self._log.write("dropped", text, f"OSC {peer[0]}:{peer[1]}")
