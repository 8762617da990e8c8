"""A die tray and button box on the far side of a wire. It speaks the real bytes to the real driver."""

import functools
import random
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

from studio.common.errors import Refused
from studio.hardware.buttons import DEFAULT_BUTTONS, words_for
from studio.hardware.dialects.interface import SIMULATOR_MARK
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Framer, Hello, Lamp, Who, encode
from studio.osc.transport.network import Address
from studio.rehearsal.simulated_wires import ModemWire, PtyWire, SocketWire

ALIVE_SECONDS = 0.25
DELAY_SECONDS = 0.5
LASTING_FAULTS = ("bounce", "double", "stuck", "delay", "unplug")
PASSING_FAULTS = ("cocked", "noise", "reboot")
CONTACTS = {11: "cts", 12: "dsr", 1: "dcd", 2: "ri"}  # a gpi device has only these buttons
STUCK_BUTTON = 1

_TICK_SECONDS = 0.005
_CONTACT_SECONDS = 0.06  # a press, and the gap after it, outlast a host's debounce

Kind = Literal["studio", "lines", "gpi"]


class SimulatedDevice:
    """It always owns up to being a simulator, so a live show refuses it. Any thread may work it."""

    def __init__(
        self, name: str = "simulator", port: int = 0, kind: Kind = "studio", host: str = "127.0.0.1", pty: bool = False
    ) -> None:
        if pty and kind == "gpi":
            raise Refused("A pseudo-terminal has no modem lines. Leave --pty out for gpi.")
        self.kind, self._name = kind, name
        self._wire = PtyWire() if pty else (ModemWire if kind == "gpi" else SocketWire)(Address(host, port))
        self.url = self._wire.url
        self.faults: frozenset[str] = frozenset()
        self._jobs: deque[tuple[float, Callable[[], None]]] = deque()  # only the simulator's thread touches the wire
        self._power_up()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="simulator", daemon=True)
        self._thread.start()

    @property
    def settings(self) -> dict[str, Any]:
        """The [[device]] table that reads this simulator."""
        buttons = {index: words_for(command) for index, command in DEFAULT_BUTTONS.items()}
        text = {f"DIE {face}": f"roll {face}" for face in range(1, 7)} | {
            f"BTN {n}": words for n, words in buttons.items()
        }
        tables = {"lines": {"text": text}, "gpi": {"contacts": {pin: buttons[n] for n, pin in CONTACTS.items()}}}
        return {"url": self.url, "driver": self.kind, **tables.get(self.kind, {})}

    def die(self, face: int | str) -> None:
        """Reports a face, "rolling" or "cocked"."""
        self._later(functools.partial(self._say_die, str(face)))

    def button(self, index: int, down: bool) -> None:
        if "stuck" in self.faults and index == STUCK_BUTTON:
            return
        edges = [(index, level) for level in ((down, not down) * 2 if "bounce" in self.faults else ())] + [
            (index, down)
        ]
        if "double" in self.faults:  # a neighbour is hit too
            edges.append((index + (1 if index % 2 else -1), down))
        for edge in edges:
            self._later(functools.partial(self._say_button, *edge))

    def press(self, index: int) -> None:
        self.button(index, True)
        self._later(lambda: time.sleep(_CONTACT_SECONDS))
        self.button(index, False)
        self._later(lambda: time.sleep(_CONTACT_SECONDS))

    def set_fault(self, fault: str, on: bool = True) -> None:
        if fault == "stuck" and on != (fault in self.faults):
            self._later(functools.partial(self._say_button, STUCK_BUTTON, on))
        if fault in LASTING_FAULTS:
            self.faults = self.faults | {fault} if on else self.faults - {fault}
        elif on and fault == "cocked":
            self.die("cocked")
        elif on:
            noise = random.randbytes(600).replace(b"\n", b"") + b"\n"
            self._later(self._reboot if fault == "reboot" else functools.partial(self._say, noise))

    def close(self) -> None:
        """Once it has said all that it was asked to."""
        self._closing.set()
        self._thread.join()
        self._wire.close()

    def _later(self, job: Callable[[], None]) -> None:
        self._jobs.append((time.monotonic() + DELAY_SECONDS * ("delay" in self.faults), job))

    def _power_up(self) -> None:
        self.lamps: frozenset[int] = frozenset()
        self.greeted = False
        self._hello = Hello(self._name, secrets.token_hex(2), simulated=True)
        self._booted, self._count = time.monotonic(), 0

    def _reboot(self) -> None:
        self._power_up()
        self._say(encode(self._hello) if self.kind == "studio" else b"")

    def _stamp(self, counted: bool = True) -> tuple[int, int]:
        self._count += counted
        return self._count, int((time.monotonic() - self._booted) * 1000)

    def _say(self, data: bytes) -> None:
        self._wire.send(data if self.kind == "studio" else SIMULATOR_MARK + data)

    def _say_die(self, face: str) -> None:
        if self.kind == "studio":
            self._say(encode(Die(*self._stamp(), face)))
        elif self.kind == "lines" and face != "rolling":
            self._say(f"DIE {face}\n".encode())

    def _say_button(self, index: int, down: bool) -> None:
        if isinstance(self._wire, ModemWire):
            if pin := CONTACTS.get(index):
                setattr(self._wire.adapter, pin.replace("dcd", "cd"), down)
            self._say(b"")
        elif self.kind == "studio":
            self._say(encode(Button(*self._stamp(), index, down)))
        elif down:
            self._say(f"BTN {index}\n".encode())

    def _serve(self) -> None:
        framer, alive_at = Framer(), 0.0
        while self._jobs or not self._closing.is_set():
            self._wire.plug("unplug" not in self.faults)
            for line in framer.feed(self._wire.receive(_TICK_SECONDS)):
                if isinstance(line, Who) and self.kind == "studio":
                    self._say(encode(self._hello))
                    self.greeted = True
                elif isinstance(line, Lamp):
                    self.lamps = self.lamps | {line.index} if line.on else self.lamps - {line.index}
            if self._jobs and self._jobs[0][0] <= time.monotonic():
                self._jobs.popleft()[1]()
            if time.monotonic() >= alive_at:
                alive_at = time.monotonic() + ALIVE_SECONDS
                self._say(encode(Alive(*self._stamp(False))) if self.kind == "studio" else b"")
