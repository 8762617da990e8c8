"""What the driver needs of each kind of device. A dialect does no I/O: bytes, pins and the time go in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from studio.common.errors import quoted
from studio.common.health import Health
from studio.common.log import Log
from studio.show.commands import Command, Source

STUCK_SECONDS = 5.0
SIMULATOR_MARK = b"\x1f\x1c\x1e\x1d"
"""How our simulators own up in dialects that have no greeting. Nothing in it is printable."""

Pin = Literal["cts", "dsr", "dcd", "ri"]


class Control(NamedTuple):
    """Something on a device that can be worked. Its kind is the settings' table that gives it an action."""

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


class Dialect(ABC):
    poll_seconds = 0.05  # the longest that the driver waits for a byte before it calls `exchange` anyway
    pins: tuple[Pin, ...] = ()  # the modem lines that it wants read

    def __init__(self, context: DeviceContext, actions: Mapping[Control, Command | None]) -> None:
        """A control whose action is None is known, and does nothing."""
        self.context, self.actions = context, dict(actions)
        self.off = False  # by the operator
        self.tester: Callable[[Control], None] | None = None  # gets every input, in place of the show
        self.test_lamp: Control | None = None
        self.simulated = self._heard = False
        self._recent = b""

    @abstractmethod
    def connected(self, now: float) -> None:
        """The port has just been opened."""

    @abstractmethod
    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        """Takes what has arrived, and returns what to send."""

    @abstractmethod
    def health(self, now: float) -> Health:
        """Any thread may ask."""

    def is_stranger(self, now: float) -> bool:
        """Whatever is on this port is not the device that we want, so another should be tried."""
        return False

    def act(self, control: Control) -> None:
        """Every input ends here, and so is either logged or played."""
        name, log = self.context.name, self.context.log
        source = Source("hardware", name, self.simulated, str(control))
        self._heard |= control in self.actions
        if self.off:
            log.write("dropped", "The device is switched off", source)
        elif tester := self.tester:
            log.write("note", "Heard in the line check", source)
            tester(control)
        elif control not in self.actions:
            log.write("dropped", f"{control} has no action. Map it in the line check.", name)
        elif (command := self.actions[control]) is not None:
            self.context.submit(command, source)

    def watch_for_the_mark(self, data: bytes) -> None:
        self.simulated |= SIMULATOR_MARK in self._recent + data
        self._recent = (self._recent + data)[-len(SIMULATOR_MARK) :]

    def refusal(self) -> str:
        if self.simulated and self.context.live:
            return f"{self.context.name} is a simulator, which cannot play in a live show. Connect the real device."
        return ""

    def health_without_a_heartbeat(self) -> Health:
        name = self.context.name
        if self.refusal():
            return Health(name, "bad", "refused", self.refusal())
        if self.simulated or self._heard:
            return Health(name, "good", "simulated" if self.simulated else "heard")
        return Health(name, "unknown", "open, not heard")

    def stuck(self, held_since: Mapping[Control, float], now: float) -> Health | None:
        name = self.context.name
        for control, since in list(held_since.items()):
            if now - since > STUCK_SECONDS:
                advice = f"{name}: {control} is stuck. Free it. You can type the move meanwhile."
                return Health(name, "warning", f"{control} stuck", advice)
        return None
