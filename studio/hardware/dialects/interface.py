"""What the driver needs of each kind of device.

A dialect does no I/O. The driver gives it the bytes that arrived, the modem lines and the time, and it turns them into
commands for the show.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from studio.common.errors import quoted
from studio.common.health import Health
from studio.common.log import Log
from studio.show.commands import Command
from studio.show.sources import Source

STUCK_SECONDS = 5.0
SIMULATOR_SIGNATURE = b"\x1f\x1c\x1e\x1d"
"""Unprintable bytes that our simulators send in dialects with no greeting, so that a live show can refuse them."""

Pin = Literal["cts", "dsr", "dcd", "ri"]
PYSERIAL_PIN_NAMES: Mapping[Pin, str] = {"cts": "cts", "dsr": "dsr", "dcd": "cd", "ri": "ri"}


class Control(NamedTuple):
    """One input of a device, such as a button. Its kind names the table in the settings that gives it an action."""

    kind: Literal["die", "buttons", "text", "contacts"]
    key: str

    def __str__(self) -> str:
        names = {"die": f"die {self.key}", "buttons": f"button {self.key}", "contacts": self.key.upper()}
        return names.get(self.kind, quoted(self.key))


@dataclass(frozen=True, slots=True)
class DeviceContext:
    """How a device reaches the show."""

    name: str
    live: bool
    submit: Callable[[Command, Source], None]
    log: Log
    report_incident: Callable[[str], None] = lambda text: None


class Dialect(ABC):
    poll_seconds = 0.05  # the longest that the driver waits for a byte before it calls `hear` anyway
    pins: tuple[Pin, ...] = ()  # the modem lines that the driver should read

    def __init__(self, context: DeviceContext, actions: Mapping[Control, Command | None]) -> None:
        """Keeps the action that each control has been given.

        A control whose action is None is ignored quietly. One that is not in `actions` is logged as unmapped.
        """
        self.context = context
        self.actions = dict(actions)
        self.off = False  # The operator has switched the device off.
        self.simulated = False
        # During a line check, every input goes to this listener and not to the show, and only this lamp is lit.
        self.line_check_listener: Callable[[Control], None] | None = None
        self.line_check_lamp: Control | None = None
        self._heard_known_control = False
        self._last_bytes = b""

    @abstractmethod
    def connected(self, now: float) -> None:
        """Starts afresh, because the port has just been opened."""

    @abstractmethod
    def hear(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> None:
        """Takes what has arrived. `pins` lacks any modem line that is not known yet."""

    def bytes_to_send(self, now: float) -> bytes:
        """Gives what to write to the device now. The driver asks only when it has taken all that it was sent before."""
        return b""

    @abstractmethod
    def health(self, now: float) -> Health:
        """Gives the device's row of the line check. Any thread may call this."""

    def is_wrong_device(self, now: float) -> bool:
        """Says whether something other than the wanted device is on this port, so that another should be tried."""
        return False

    def handle_input(self, control: Control) -> None:
        """Submits the control's action to the show, or logs why it does not."""
        name = self.context.name
        log = self.context.log
        source = self.source_of(control)
        line_check_listener = self.line_check_listener  # It is read once, because another thread may clear it.
        if control in self.actions:
            self._heard_known_control = True
        if self.off:
            log.write("dropped", "The device is switched off", source)
        elif line_check_listener:
            log.write("note", "Heard in the line check", source)
            line_check_listener(control)
        elif control not in self.actions:
            log.write("dropped", f"{control} has no action. Map it in the line check.", name)
        else:
            command = self.actions[control]
            if command is not None:
                self.context.submit(command, source)

    def source_of(self, control: Control) -> Source:
        return Source("hardware", self.context.name, self.simulated, str(control))

    def detect_simulator(self, data: bytes) -> None:
        """Looks for the simulator's signature, which may be split between two reads."""
        recent = self._last_bytes + data
        if SIMULATOR_SIGNATURE in recent:
            self.simulated = True
        self._last_bytes = recent[-len(SIMULATOR_SIGNATURE) :]

    def refusal(self) -> str:
        """Says why this device may not play, or gives "" if it may."""
        if self.simulated and self.context.live:
            return f"{self.context.name} is a simulator, which cannot play in a live show. Connect the real device."
        return ""

    def health_without_a_heartbeat(self) -> Health:
        """Gives the health of a device that sends nothing while idle.

        It is known to work only once it has been used.
        """
        name = self.context.name
        if self.refusal():
            return Health(name, "bad", "refused", self.refusal())
        if self.simulated:
            return Health(name, "good", "simulated")
        if self._heard_known_control:
            return Health(name, "good", "heard")
        return Health(name, "unknown", "open, not heard")

    def stuck_control_warning(self, held_since: Mapping[Control, float], now: float) -> Health | None:
        name = self.context.name
        for control, since in list(held_since.items()):  # The driver's thread may change it meanwhile.
            if now - since > STUCK_SECONDS:
                advice = f"{name}: {control} is stuck. Free it. You can type the move meanwhile."
                return Health(name, "warning", f"{control} stuck", advice)
        return None
