"""Gear that a studio already owns, which sends a line of text of its own for each thing that happens."""

from collections.abc import Mapping

from studio.common.health import Health
from studio.hardware.dialects.interface import SIMULATOR_MARK, Control, DeviceContext, Dialect, Pin
from studio.show.commands import Command

MAX_TEXT = 256  # bytes


def plain(text: str) -> str:
    """Letter case, spaces and framing characters such as STX do not count."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split()).casefold()


class LinesDialect(Dialect):
    """With no terminator, each byte is a message. A text whose action is None is known, and does nothing."""

    def __init__(self, context: DeviceContext, actions: Mapping[str, Command | None], terminator: bytes) -> None:
        super().__init__(context, {Control("text", plain(text)): command for text, command in actions.items()})
        self._terminator = terminator
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._partial = b""
        self._overlong = False
        self.simulated = self._heard = False

    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        self.watch_for_the_mark(data)
        data = data.translate(None, SIMULATOR_MARK) if self.simulated else data
        if not self._terminator:
            whole = [bytes([byte]) for byte in data]
        else:
            *whole, self._partial = (self._partial + data).split(self._terminator)
        for raw in whole:
            if self._overlong or len(raw) > MAX_TEXT:
                self.context.log.write("dropped", f"Over {MAX_TEXT} bytes came with no terminator", self.context.name)
            elif text := plain(raw.decode("latin-1")):
                self.act(Control("text", text))
            self._overlong = False
        if len(self._partial) > MAX_TEXT + len(self._terminator):
            # Its tail must not pass for a message, but it may hold the start of the terminator.
            self._partial, self._overlong = self._partial[-len(self._terminator) :], True
        return b""

    def health(self, now: float) -> Health:
        return self.health_without_a_heartbeat()
