"""Contact closures on a serial adapter's CTS, DSR, DCD and RI lines."""

from collections.abc import Collection, Mapping

from studio.hardware.dialect import Dialect, Pin, Wiring
from studio.show.commands import Command, Source
from studio.show.health import Health


class Gpi(Dialect):
    """A contact counts once it has been steady for the debounce time. An inverted one acts when it opens."""

    poll_seconds = 0.002

    def __init__(
        self, wiring: Wiring, actions: Mapping[Pin, Command], inverted: Collection[Pin], debounce_seconds: float
    ) -> None:
        super().__init__(wiring)
        self.pins = tuple(actions)
        self._actions, self._inverted, self._debounce = actions, inverted, debounce_seconds
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._raw: dict[Pin, tuple[bool, float]] = {}  # pressed, and since when
        self._settled: dict[Pin, bool] = {}
        self._held: dict[str, float] = {}
        self._heard = False

    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        for pin, asserted in pins.items():
            pressed = asserted != (pin in self._inverted)
            if pin not in self._raw or self._raw[pin][0] != pressed:
                self._raw[pin] = (pressed, now)
        for pin, (pressed, since) in sorted(self._raw.items(), key=lambda item: item[1][1]):  # the first wins
            if now - since >= self._debounce and self._settled.get(pin) != pressed:
                self._settle(pin, pressed, now)
        return b""

    def _settle(self, pin: Pin, pressed: bool, now: float) -> None:
        was_released = self._settled.get(pin) is False  # a contact that is found pressed is no press
        self._settled[pin] = pressed
        if not pressed:
            self._held.pop(pin.upper(), None)
            return
        self._held[pin.upper()] = now
        if was_released:
            self._heard = True
            self.wiring.submit(self._actions[pin], Source("hardware", f"{self.wiring.name} {pin.upper()}"))

    def health(self, now: float) -> Health:
        name = self.wiring.name
        quiet = Health(name, "good", "heard") if self._heard else Health(name, "unknown", "open, not heard")
        return self.stuck(self._held, "contact", now) or quiet
