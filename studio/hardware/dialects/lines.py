"""Gear that a studio already owns, which sends a line of text of its own for each thing that happens."""

from collections.abc import Mapping

from studio.common.health import Health
from studio.hardware.dialects.interface import SIMULATOR_SIGNATURE, Control, DeviceContext, Dialect, Pin
from studio.show.commands import Command

MAX_TEXT_BYTES = 256


def normalise(text: str) -> str:
    """Puts text in the form for comparing, which ignores letter case, spacing and framing characters such as STX."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split()).casefold()


class LinesDialect(Dialect):
    """Cuts a device's bytes into messages, and gives each its action. With no terminator, each byte is a message."""

    def __init__(self, context: DeviceContext, actions: Mapping[str, Command | None], terminator: bytes) -> None:
        super().__init__(context, {Control("text", normalise(text)): command for text, command in actions.items()})
        self._terminator = terminator
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._partial = b""
        self._partial_is_too_long = False
        self.simulated = False
        self._heard_known_control = False

    def hear(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> None:
        self.detect_simulator(data)
        if self.simulated:
            data = data.translate(None, delete=SIMULATOR_SIGNATURE)
        if self._terminator:
            *messages, self._partial = (self._partial + data).split(self._terminator)
        else:
            messages = [bytes([byte]) for byte in data]
        for message in messages:
            self._receive(message)
        if len(self._partial) > MAX_TEXT_BYTES + len(self._terminator):
            # This message will be dropped when it ends. We keep only its last bytes, which may begin the terminator.
            self._partial = self._partial[-len(self._terminator) :]
            self._partial_is_too_long = True

    def health(self, now: float) -> Health:
        return self.health_without_a_heartbeat()

    def _receive(self, message: bytes) -> None:
        if self._partial_is_too_long or len(message) > MAX_TEXT_BYTES:
            self.context.log.write("dropped", f"Over {MAX_TEXT_BYTES} bytes came with no terminator", self.context.name)
            self._partial_is_too_long = False
            return
        text = normalise(message.decode("latin-1"))
        if text:
            self.handle_input(Control("text", text))
