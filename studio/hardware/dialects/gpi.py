"""Contact closures on a serial adapter's CTS, DSR, DCD and RI lines."""

from collections.abc import Collection, Mapping
from typing import get_args

from studio.common.health import Health
from studio.hardware.dialects.interface import Control, DeviceContext, Dialect, Pin
from studio.show.commands import Command


class GpiDialect(Dialect):
    """A contact counts once it has been steady for the debounce time. An inverted one acts when it opens."""

    poll_seconds = 0.002

    def __init__(
        self, context: DeviceContext, actions: Mapping[Pin, Command], inverted: Collection[Pin], debounce_seconds: float
    ) -> None:
        super().__init__(context, {Control("contacts", pin): command for pin, command in actions.items()})
        self.pins = get_args(Pin)
        self._inverted, self._debounce = inverted, debounce_seconds
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._raw: dict[Pin, tuple[bool, float]] = {}  # pressed, and since when
        self._settled: dict[Pin, bool] = {}
        self._held: dict[Control, float] = {}
        self.simulated = self._heard = False

    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        self.watch_for_the_mark(data)
        for pin, asserted in pins.items():
            pressed = asserted != (pin in self._inverted)
            if pin not in self._raw:
                self._settle(pin, pressed, now)
            if pin not in self._raw or self._raw[pin][0] != pressed:
                self._raw[pin] = (pressed, now)
        for pin, (pressed, since) in sorted(self._raw.items(), key=lambda item: item[1][1]):  # the first wins
            if now - since >= self._debounce and self._settled.get(pin) != pressed:
                self._settle(pin, pressed, now)
        return b""

    def _settle(self, pin: Pin, pressed: bool, now: float) -> None:
        was_released = self._settled.get(pin) is False  # a contact that is found pressed is no press
        self._settled[pin] = pressed
        contact = Control("contacts", pin)
        if not pressed:
            self._held.pop(contact, None)
            return
        if contact in self.actions:
            self._held[contact] = now
        if was_released:
            self.act(contact)

    def health(self, now: float) -> Health:
        return self.stuck(self._held, now) or self.health_without_a_heartbeat()
