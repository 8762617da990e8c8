"""A simulated die tray and button box, which sends real bytes to the real driver.

It can imitate each of the three kinds of device, over a socket or a pseudo-terminal. It always identifies itself as a
simulator, in its greeting or by a signature, so that a live show refuses it.

Any thread may call its public methods. They only queue a job, and the simulator's own thread runs the jobs in order.
Only that thread touches the wire. Between jobs it answers WHO, notes LAMP lines and sends the heartbeat. A lasting
fault changes how the device behaves until it is switched off again, and a passing fault happens once.
"""

import functools
import random
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from studio.common.errors import Refused
from studio.common.processes.threads import daemon_thread
from studio.games.interface import DIE_FACES, DIE_MOVE
from studio.hardware.buttons import DEFAULT_BUTTONS, words_for
from studio.hardware.dialects.interface import PYSERIAL_PIN_NAMES, SIMULATOR_SIGNATURE, Pin
from studio.hardware.dialects.native_protocol import Alive, Button, Die, Framer, Hello, Lamp, Who, encode
from studio.osc.transport.network import Address
from studio.rehearsal.simulated_wires import ModemWire, PtyWire, SocketWire
from studio.show.commands import Command

ALIVE_SECONDS = 0.25
DELAY_SECONDS = 0.5
LASTING_FAULTS = ("bounce", "double", "stuck", "delay", "unplug")
PASSING_FAULTS = ("cocked", "noise", "reboot")
CONTACTS: dict[int, Pin] = {11: "cts", 12: "dsr", 1: "dcd", 2: "ri"}  # A gpi device has only these buttons.
STUCK_BUTTON = 1

_TICK_SECONDS = 0.005
_CONTACT_SECONDS = 0.06  # A press, and the gap after it, must last longer than the console's debounce time.
_BOUNCES = 2
_NOISE_BYTES = 600

Kind = Literal["studio", "lines", "gpi"]


class _Job(NamedTuple):
    due_at: float
    run: Callable[[], None]


def _open_wire(kind: Kind, address: Address, pty: bool) -> SocketWire | PtyWire:
    if pty and kind == "gpi":
        raise Refused("A pseudo-terminal has no modem lines. Leave --pty out for gpi.")
    if pty:
        return PtyWire()
    if kind == "gpi":
        return ModemWire(address)
    return SocketWire(address)


class SimulatedDevice:
    def __init__(
        self, name: str = "simulator", port: int = 0, kind: Kind = "studio", host: str = "127.0.0.1", pty: bool = False
    ) -> None:
        self.kind = kind
        self._name = name
        self._wire = _open_wire(kind, Address(host, port), pty)
        self.url = self._wire.url
        self.faults: frozenset[str] = frozenset()  # the lasting faults that are on
        self._jobs: deque[_Job] = deque()
        self._power_up()
        self._closing = threading.Event()
        self._thread = daemon_thread("simulator", self._serve)
        self._thread.start()

    @property
    def settings(self) -> dict[str, Any]:
        """Gives the [[device]] table that reads this simulator."""
        settings: dict[str, Any] = {"url": self.url, "driver": self.kind}
        button_actions = {index: words_for(command) for index, command in DEFAULT_BUTTONS.items()}
        if self.kind == "lines":
            die_texts = {f"DIE {face}": f"{DIE_MOVE} {face}" for face in DIE_FACES}
            button_texts = {f"BTN {index}": action for index, action in button_actions.items()}
            settings["text"] = die_texts | button_texts
        elif self.kind == "gpi":
            settings["contacts"] = {pin: button_actions[index] for index, pin in CONTACTS.items()}
        return settings

    def button_for(self, command: Command) -> int | None:
        """Finds the button that gives `command`, if this device has one."""
        for index, action in DEFAULT_BUTTONS.items():
            if action == command and (self.kind != "gpi" or index in CONTACTS):
                return index
        return None

    def die(self, face: int | str) -> None:
        """Reports a face, "rolling" or "cocked"."""
        self._queue(functools.partial(self._send_die, str(face)))

    def button(self, index: int, down: bool) -> None:
        if "stuck" in self.faults and index == STUCK_BUTTON:
            return
        if "bounce" in self.faults:
            for _ in range(_BOUNCES):
                self._queue_button(index, down)
                self._queue_button(index, not down)
        self._queue_button(index, down)
        if "double" in self.faults:
            neighbour = index + 1 if index % 2 else index - 1
            self._queue_button(neighbour, down)

    def press(self, index: int) -> None:
        self.button(index, True)
        self._queue(lambda: time.sleep(_CONTACT_SECONDS))
        self.button(index, False)
        self._queue(lambda: time.sleep(_CONTACT_SECONDS))

    def set_fault(self, fault: str, on: bool = True) -> None:
        if fault in LASTING_FAULTS:
            was_on = fault in self.faults
            if fault == "stuck" and on != was_on:
                self._queue_button(STUCK_BUTTON, down=on)
            self.faults = self.faults | {fault} if on else self.faults - {fault}
        elif on:
            self._cause_passing_fault(fault)

    def close(self) -> None:
        """Stops the simulator, once every queued job has run."""
        self._closing.set()
        self._thread.join()
        self._wire.close()

    def _cause_passing_fault(self, fault: str) -> None:
        if fault == "cocked":
            self.die("cocked")
        elif fault == "reboot":
            self._queue(self._reboot)
        else:
            noise = random.randbytes(_NOISE_BYTES).replace(b"\n", b"") + b"\n"
            self._queue(functools.partial(self._send, noise))

    def _queue(self, job: Callable[[], None]) -> None:
        delay = DELAY_SECONDS if "delay" in self.faults else 0.0
        self._jobs.append(_Job(time.perf_counter() + delay, job))

    def _queue_button(self, index: int, down: bool) -> None:
        self._queue(functools.partial(self._send_button, index, down))

    # Once the simulator's thread has started, only it calls the methods below.

    def _power_up(self) -> None:
        self.lamps: frozenset[int] = frozenset()
        self._hello = Hello(self._name, secrets.token_hex(2), simulated=True)
        self._booted_at = time.perf_counter()
        self._line_count = 0

    def _serve(self) -> None:
        framer = Framer()
        next_heartbeat_at = 0.0
        while self._jobs or not self._closing.is_set():
            self._wire.set_plugged("unplug" not in self.faults)
            for line in framer.feed(self._wire.receive(_TICK_SECONDS)):
                if isinstance(line, Who) and self.kind == "studio":
                    self._send(encode(self._hello))
                elif isinstance(line, Lamp):
                    self.lamps = self.lamps | {line.index} if line.on else self.lamps - {line.index}
            if self._jobs and self._jobs[0].due_at <= time.perf_counter():
                self._jobs.popleft().run()
            if time.perf_counter() >= next_heartbeat_at:
                next_heartbeat_at = time.perf_counter() + ALIVE_SECONDS
                self._send_heartbeat()

    def _reboot(self) -> None:
        self._power_up()
        if self.kind == "studio":
            self._send(encode(self._hello))
        else:
            self._send_signature()

    def _uptime_ms(self) -> int:
        return int((time.perf_counter() - self._booted_at) * 1000)

    def _send(self, data: bytes) -> None:
        self._wire.send(data if self.kind == "studio" else SIMULATOR_SIGNATURE + data)

    def _send_signature(self) -> None:
        self._wire.send(SIMULATOR_SIGNATURE)

    def _send_heartbeat(self) -> None:
        if self.kind == "studio":
            self._send(encode(Alive(self._line_count, self._uptime_ms())))
        else:
            self._send_signature()

    def _send_die(self, face: str) -> None:
        if self.kind == "studio":
            self._line_count += 1
            self._send(encode(Die(self._line_count, self._uptime_ms(), face)))
        elif self.kind == "lines" and face != "rolling":
            self._send(f"DIE {face}\n".encode())

    def _send_button(self, index: int, down: bool) -> None:
        if isinstance(self._wire, ModemWire):
            if index in CONTACTS:
                setattr(self._wire.adapter, PYSERIAL_PIN_NAMES[CONTACTS[index]], down)
            self._send_signature()  # Sending anything also reports the modem lines.
        elif self.kind == "studio":
            self._line_count += 1
            self._send(encode(Button(self._line_count, self._uptime_ms(), index, down)))
        elif down:
            self._send(f"BTN {index}\n".encode())
