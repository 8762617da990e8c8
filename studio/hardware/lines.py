"""Gear that a studio already owns, which sends a line of text of its own for each thing that happens."""

from collections.abc import Mapping

from studio.errors import quoted
from studio.hardware.dialect import Dialect, Pin, Wiring
from studio.show.commands import Command, Source
from studio.show.health import Health

MAX_TEXT = 256  # bytes


def plain(text: str) -> str:
    """Letter case, spaces and framing characters such as STX do not count."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split()).casefold()


class Lines(Dialect):
    """With no terminator, each byte is a message. A text whose action is None is known, and does nothing."""

    def __init__(self, wiring: Wiring, actions: Mapping[str, Command | None], terminator: bytes) -> None:
        super().__init__(wiring)
        self._actions = {plain(text): command for text, command in actions.items()}
        self._terminator = terminator
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._partial = b""
        self._overlong = False
        self._heard = False

    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        if not self._terminator:
            whole = [bytes([byte]) for byte in data]
        else:
            *whole, self._partial = (self._partial + data).split(self._terminator)
        for raw in whole:
            if self._overlong or len(raw) > MAX_TEXT:
                self.wiring.log.write("dropped", f"Over {MAX_TEXT} bytes came with no terminator", self.wiring.name)
            else:
                self._act(plain(raw.decode("latin-1")))
            self._overlong = False
        if len(self._partial) > MAX_TEXT + len(self._terminator):
            # Its tail must not pass for a message, but it may hold the start of the terminator.
            self._partial, self._overlong = self._partial[-len(self._terminator) :], True
        return b""

    def _act(self, text: str) -> None:
        wiring = self.wiring
        if text in self._actions:
            self._heard = True
            if (command := self._actions[text]) is not None:
                wiring.submit(command, Source("hardware", f"{wiring.name} {quoted(text)}"))
        elif text:
            wiring.log.write("dropped", f"{quoted(text)} has no action. Check the baud rate, or add it.", wiring.name)

    def health(self, now: float) -> Health:
        """Such gear has no heartbeat, so its silence says nothing."""
        name = self.wiring.name
        return Health(name, "good", "heard") if self._heard else Health(name, "unknown", "open, not heard")
