"""What the driver needs of each kind of device. A dialect does no I/O: bytes, pins and the time go in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from studio.show.commands import Command, Source
from studio.show.health import Health
from studio.show.log import Log

STUCK_SECONDS = 5.0

Pin = Literal["cts", "dsr", "dcd", "ri"]


@dataclass(frozen=True, slots=True)
class Wiring:
    """How a device reaches the show."""

    name: str
    live: bool
    submit: Callable[[Command, Source], None]
    log: Log


class Dialect(ABC):
    poll_seconds = 0.05  # the longest that the driver waits for a byte before it calls `exchange` anyway
    pins: tuple[Pin, ...] = ()  # the modem lines that it wants read

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring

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

    def stuck(self, held_since: Mapping[str, float] | Mapping[int, float], kind: str, now: float) -> Health | None:
        name = self.wiring.name
        for which, since in list(held_since.items()):
            if now - since > STUCK_SECONDS:
                advice = f"{kind.capitalize()} {which} of {name} is stuck. Free it. You can type the move meanwhile."
                return Health(name, "warning", f"{kind} {which} stuck", advice)
        return None
