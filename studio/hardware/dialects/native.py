"""The console's side of our own serial protocol, which docs/serial.md describes.

We send WHO until the device answers with HELLO, and accept nothing from it before that. The device then sends a DIE or
BTN line for each thing that happens, and an ALIVE line several times a second. We send a LAMP line whenever a button's
lamp should change. If the device falls silent, we go back to sending WHO.

The device numbers its DIE and BTN lines from 1, and each ALIVE repeats the latest number. So a number that we have seen
is a repeat, which is dropped, and a gap means lost lines, of which the operator is warned. The count is kept when the
port is reopened. It starts again only when a different HELLO shows that the device has restarted.

Each line also has the time by the device's clock. A roll or a press that was held up for over a second is dropped,
because the operator may have typed it meanwhile, and it would then be offered as the next move.
"""

import logging
from collections.abc import Callable, Mapping

from studio.common.health import Health
from studio.games.interface import DIE_FACES, DIE_MOVE
from studio.hardware.buttons import ButtonMap, lit_buttons
from studio.hardware.dialects.device_clock import STALE_SECONDS, DeviceClock
from studio.hardware.dialects.interface import Control, DeviceContext, Dialect, Pin
from studio.hardware.dialects.native_protocol import VERSION, Alive, Button, Die, Framer, Hello, Lamp, Line, Who, encode
from studio.show.commands import LateThrow, Propose
from studio.show.for_operator.prompts import OperatorPrompts

WHO_INTERVAL_SECONDS = 0.5
SILENT_SECONDS = 0.8
NOISE_LOG_INTERVAL_SECONDS = 5.0
RESET_SECONDS = 4.0
"""How long a device may take to greet us. An Arduino restarts when its port is opened."""


class NativeDialect(Dialect):
    def __init__(
        self,
        context: DeviceContext,
        buttons: ButtonMap,
        prompts: Callable[[], OperatorPrompts],
        wanted_id: str | None = None,
    ) -> None:
        die_actions = {Control("die", str(face)): Propose(face, DIE_MOVE) for face in DIE_FACES}
        button_actions = {Control("buttons", str(index)): command for index, command in buttons.items()}
        super().__init__(context, {**die_actions, **button_actions})
        self._name = context.name
        self._log = context.log
        self._prompts = prompts
        self._wanted_id = wanted_id
        self._hello: Hello | None = None
        self._last_line_number: int | None = None
        self._held_since: dict[Control, float] = {}
        self._device_clock = DeviceClock()
        self._garbled_lines = 0
        self._noise_logged_at = -NOISE_LOG_INTERVAL_SECONDS
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._framer = Framer()
        self._greeted = False
        self._wrong_id = ""  # what the device calls itself, if that is not the wanted id
        self._heard_at = now
        self._next_who_at = now
        self._lamps_sent: frozenset[int] | None = None

    def hear(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> None:
        for line in self._framer.feed(data):
            self.receive(line, now)

    def bytes_to_send(self, now: float) -> bytes:
        return b"".join(encode(line) for line in self.lines_due(self._lamps_to_light(), now))

    def is_wrong_device(self, now: float) -> bool:
        never_greeted_us = not self._greeted and now - self._heard_at > RESET_SECONDS
        return bool(self._wrong_id) or never_greeted_us

    def receive(self, line: Line | None, now: float) -> None:
        """Acts on one line from the device, or on None for a garbled one.

        WHO and LAMP can only be echoes of our own lines, and are ignored.
        """
        if line is None:
            if self._greeted:  # Before that it is no fault: opening the port can cut a line short.
                self._count_garbled_line(now)
        elif isinstance(line, Hello):
            self._receive_hello(line)
            self._heard_at = now
        elif isinstance(line, Die | Button | Alive):
            if self._greeted:
                self._receive_numbered_line(line, now)
                self._heard_at = now
            elif not isinstance(line, Alive):
                self._log.write("dropped", "A line came before the device had greeted us", self._name)

    def lines_due(self, lit: frozenset[int], now: float) -> list[Line]:
        """Lists what to send now: a WHO while the device is unknown or silent, or else any lamps that have changed."""
        if not self._greeted or now - self._heard_at > SILENT_SECONDS:
            if now < self._next_who_at:
                return []
            self._next_who_at = now + WHO_INTERVAL_SECONDS
            return [Who()]
        if self.refusal():
            return []
        changed = self._buttons.keys() if self._lamps_sent is None else self._lamps_sent ^ lit
        self._lamps_sent = lit
        return [Lamp(index, index in lit) for index in sorted(changed)]

    def health(self, now: float) -> Health:
        name = self._name
        silence = now - self._heard_at
        if self._wrong_id:
            advice = (
                f"{name} calls itself {self._wrong_id}, not {self._wanted_id}. Swap its cable, or correct its `id`."
            )
            return Health(name, "bad", "wrong device", advice)
        if not self._greeted and silence <= RESET_SECONDS:
            return Health(name, "unknown", "calling")
        if silence > SILENT_SECONDS:
            advice = f"{name} is not answering. Check its cable and power. You can type the move meanwhile."
            return Health(name, "bad", f"silent {silence:.0f} s", advice)
        if refusal := self.refusal():
            return Health(name, "bad", "refused", refusal)
        if warning := self.stuck_control_warning(self._held_since, now):
            return warning
        return Health(name, "good", "simulated" if self.simulated else "answering")

    def refusal(self) -> str:
        if self._hello and self._hello.version != VERSION:
            return f"{self._name} speaks protocol {self._hello.version}, not {VERSION}. Load matching firmware."
        return super().refusal()

    @property
    def _buttons(self) -> ButtonMap:
        return {
            int(control.key): command
            for control, command in self.actions.items()
            if control.kind == "buttons" and command
        }

    def _lamps_to_light(self) -> frozenset[int]:
        if self.off:
            return frozenset()
        if self.line_check_listener:
            lamp = self.line_check_lamp
            return frozenset([int(lamp.key)]) if lamp else frozenset()
        return lit_buttons(self._buttons, self._prompts())

    def _receive_hello(self, hello: Hello) -> None:
        if self._wanted_id not in (None, hello.device):
            self._wrong_id = hello.device
            self._greeted = False
            return
        previous_hello = self._hello
        self._hello = hello
        self._wrong_id = ""
        self._greeted = True
        self._lamps_sent = None  # We cannot know which lamps are lit, so all of them are sent again.
        self.simulated = hello.simulated
        if hello == previous_hello:
            return
        self._held_since.clear()
        self._device_clock = DeviceClock()
        if previous_hello is None:
            self._last_line_number = None  # It may have been counting for hours, so any number can come first.
            self._log.write("note", f"Connected as {hello.device}", self._name)
        else:
            self._last_line_number = 0
            self._log.write("note", f"Restarted as {hello.device}", self._name)
        if refusal := self.refusal():
            self._log.write("warning", refusal, self._name)

    def _count_garbled_line(self, now: float) -> None:
        self._garbled_lines += 1
        if now - self._noise_logged_at >= NOISE_LOG_INTERVAL_SECONDS:
            self._noise_logged_at = now
            text = f"Garbled line number {self._garbled_lines}. If more come, check the cable."
            self._log.write("note", text, self._name)

    def _receive_numbered_line(self, line: Die | Button | Alive, now: float) -> None:
        if refusal := self.refusal():
            if not isinstance(line, Alive):
                self._log.write("dropped", refusal, self._name)
        elif self._accept_line_number(line):
            self._act_on(line, now)

    def _accept_line_number(self, line: Die | Button | Alive) -> bool:
        """Checks the line's number against the count, and returns whether the line is new."""
        lines_before = line.n if isinstance(line, Alive) else line.n - 1
        if self._last_line_number is None:
            self._last_line_number = lines_before
        if lines_before < self._last_line_number:
            if isinstance(line, Alive):  # The count went back, so the device restarted and we missed its greeting.
                self._greeted = False
            else:
                self._log.write("dropped", f"Line {line.n} came twice", self._name)
            return False
        missed = lines_before - self._last_line_number
        if missed:
            text = f"Missed {missed} of {self._name}'s lines. Check the last roll or press with the floor."
            self._log.write("warning", text, self._name)
            self._held_since.clear()  # One of the missed lines may have been a button's release.
        self._last_line_number = line.n
        return True

    def _act_on(self, line: Die | Button | Alive, now: float) -> None:
        age = self._device_clock.age_of_line(line.ms, now)
        match line:
            case Die(face="rolling") | Button(down=False):  # These give no command, so they go only to the log file.
                logging.getLogger("studio").info("heard [%s] %s", self._name, line)
                if isinstance(line, Button):
                    self._held_since.pop(Control("buttons", str(line.index)), None)
            case Die() | Button() if age > STALE_SECONDS:
                self._report_late(line, age)
            case Die(face="cocked") if not self.off:
                self._log.write("warning", "The die is cocked. Have it rolled again.", self._name, passing=True)
                is_roll_awaited = DIE_MOVE in self._prompts().available_commands
                if is_roll_awaited and not self.line_check_listener and not self.refusal():
                    self.context.report_incident(f"The die was cocked in {self._name}")
            case Die(face=face):
                self.handle_input(Control("die", face))
            case Button(index=index):
                button = Control("buttons", str(index))
                if button in self.actions:
                    self._held_since[button] = now
                self.handle_input(button)

    def _report_late(self, line: Die | Button, age: float) -> None:
        """Warns of an input that was held up. A roll or a pick goes to the show all the same, but only to wait."""
        what = f"The roll ({line.face})" if isinstance(line, Die) else f"The press of button {line.index}"
        text = f"{what} from {self._name} came {age:.0f} s late, and was not played. Check it with the floor."
        self._log.write("dropped" if self.off else "warning", text, self._name)
        control = Control("die", line.face) if isinstance(line, Die) else Control("buttons", str(line.index))
        command = self.actions.get(control)
        if isinstance(command, Propose) and not (self.off or self.line_check_listener):
            self.context.submit(LateThrow(command), self.source_of(control))
