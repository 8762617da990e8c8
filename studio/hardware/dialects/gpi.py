"""Contact closures on a serial adapter's CTS, DSR, DCD and RI lines.

The driver reads the four lines every few milliseconds. A contact bounces as it closes, so we keep two things for each
line: its latest reading, with the time when that began, and its settled state. A reading becomes the settled state once
it has lasted for the debounce time, and a change from released to pressed is then one press.

A contact that is already pressed when the port opens is not a press. An inverted contact is pressed when it is open.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple, get_args

from studio.common.health import Health
from studio.hardware.dialects.interface import Control, DeviceContext, Dialect, Pin
from studio.show.commands import Command


class _Reading(NamedTuple):
    pressed: bool
    since: float


class GpiDialect(Dialect):
    poll_seconds = 0.002

    def __init__(
        self, context: DeviceContext, actions: Mapping[Pin, Command], inverted: Collection[Pin], debounce_seconds: float
    ) -> None:
        super().__init__(context, {Control("contacts", pin): command for pin, command in actions.items()})
        self.pins = get_args(Pin)
        self._inverted = inverted
        self._debounce_seconds = debounce_seconds
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._readings: dict[Pin, _Reading] = {}
        self._settled_as_pressed: dict[Pin, bool] = {}
        self._held_since: dict[Control, float] = {}
        self.simulated = False
        self._heard_known_control = False

    def hear(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> None:
        self.detect_simulator(data)
        for pin, asserted in pins.items():
            pressed = not asserted if pin in self._inverted else asserted
            previous = self._readings.get(pin)
            if previous is None:
                self._settle(pin, pressed, now)
            if previous is None or previous.pressed != pressed:
                self._readings[pin] = _Reading(pressed, now)
        # When two contacts settle together, the one that was pressed first must reach the show first.
        for pin in sorted(self._readings, key=lambda pin: self._readings[pin].since):
            reading = self._readings[pin]
            is_steady = now - reading.since >= self._debounce_seconds
            if is_steady and self._settled_as_pressed[pin] != reading.pressed:
                self._settle(pin, reading.pressed, now)

    def health(self, now: float) -> Health:
        return self.stuck_control_warning(self._held_since, now) or self.health_without_a_heartbeat()

    def _settle(self, pin: Pin, pressed: bool, now: float) -> None:
        is_first_reading = pin not in self._settled_as_pressed
        self._settled_as_pressed[pin] = pressed
        contact = Control("contacts", pin)
        if not pressed:
            self._held_since.pop(contact, None)
            return
        if contact in self.actions:
            self._held_since[contact] = now
        if not is_first_reading:
            self.handle_input(contact)
