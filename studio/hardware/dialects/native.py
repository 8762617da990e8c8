"""The host's side of our own serial protocol."""

import logging
from collections.abc import Callable, Mapping

from studio.common.health import Health
from studio.games.interface import DIE_FACES
from studio.hardware.buttons import ButtonMap, lit_buttons
from studio.hardware.dialects.interface import Control, DeviceContext, Dialect, Pin
from studio.hardware.dialects.native_protocol import VERSION, Alive, Button, Die, Framer, Hello, Lamp, Line, Who, encode
from studio.show.commands import Propose
from studio.show.prompts import OperatorPrompts

ASK_SECONDS = 0.5
SILENT_SECONDS = 0.8
NOISE_SECONDS = 5.0  # between two log lines about noise
RESET_SECONDS = 4.0  # an Arduino restarts when its port is opened


class NativeDialect(Dialect):
    """It outlives a connection, so that a line repeated after a reconnection is still dropped."""

    def __init__(
        self,
        context: DeviceContext,
        buttons: ButtonMap,
        prompts: Callable[[], OperatorPrompts],
        wanted_id: str | None = None,
    ) -> None:
        faces = {Control("die", str(face)): Propose(face, "roll") for face in DIE_FACES}
        super().__init__(context, {**faces, **{Control("buttons", str(n)): each for n, each in buttons.items()}})
        self.name, self._log, self._prompts, self._wanted_id = context.name, context.log, prompts, wanted_id
        self._hello: Hello | None = None
        self._last_n: int | None = None
        self._held: dict[Control, float] = {}
        self._garbled, self._garbled_logged_at = 0, -NOISE_SECONDS
        self.connected(0.0)

    def connected(self, now: float) -> None:
        self._framer = Framer()
        self._greeted = False
        self._other_id = ""
        self._heard_at = now
        self._ask_at = now
        self._lamps: frozenset[int] | None = None

    def exchange(self, data: bytes, pins: Mapping[Pin, bool], now: float) -> bytes:
        for line in self._framer.feed(data):
            self.receive(line, now)
        return b"".join(map(encode, self.lines_due(self._lit(), now)))

    def is_stranger(self, now: float) -> bool:
        return bool(self._other_id) or (not self._greeted and now - self._heard_at > RESET_SECONDS)

    def receive(self, line: Line | None, now: float) -> None:
        if isinstance(line, Hello):
            self._greet(line)
        elif not self._greeted or not isinstance(line, Die | Button | Alive):
            if isinstance(line, Die | Button):
                self._log.write("dropped", "A line came before the device had greeted us", self.name)
            elif line is None and self._greeted:  # before that, a greeting cut short is to be expected
                self._count_noise(now)
            return  # or an echo of our own
        elif self.refusal():
            if not isinstance(line, Alive):
                self._log.write("dropped", self.refusal(), self.name)
        elif self._is_new(line):
            self._act(line, now)
        self._heard_at = now

    def lines_due(self, lit: frozenset[int], now: float) -> list[Line]:
        """What to send now: a WHO while the device is unknown or silent, and any lamps that have changed."""
        if not self._greeted or now - self._heard_at > SILENT_SECONDS:
            if now < self._ask_at:
                return []
            self._ask_at = now + ASK_SECONDS
            return [Who()]
        if self.refusal():
            return []
        changed = self._buttons.keys() if self._lamps is None else self._lamps ^ lit
        self._lamps = lit
        return [Lamp(index, index in lit) for index in sorted(changed)]

    def health(self, now: float) -> Health:
        name, silence = self.name, now - self._heard_at
        if self._other_id:
            advice = (
                f"{name} calls itself {self._other_id}, not {self._wanted_id}. Swap its cable, or correct its `id`."
            )
            return Health(name, "bad", "wrong device", advice)
        if not self._greeted and silence <= RESET_SECONDS:
            return Health(name, "unknown", "calling")
        if silence > SILENT_SECONDS:
            advice = f"{name} is not answering. Check its cable and power. You can type the move meanwhile."
            return Health(name, "bad", f"silent {silence:.0f} s", advice)
        if refusal := self.refusal():
            return Health(name, "bad", "refused", refusal)
        if stuck := self.stuck(self._held, now):
            return stuck
        return Health(name, "good", "simulated" if self.simulated else "answering")

    def refusal(self) -> str:
        if self._hello and self._hello.version != VERSION:
            return f"{self.name} speaks protocol {self._hello.version}, not {VERSION}. Load matching firmware."
        return super().refusal()

    @property
    def _buttons(self) -> ButtonMap:
        return {int(each.key): action for each, action in self.actions.items() if each.kind == "buttons" and action}

    def _lit(self) -> frozenset[int]:
        if self.tester or self.off:
            return frozenset([int(self.test_lamp.key)] if self.test_lamp and not self.off else [])
        return lit_buttons(self._buttons, self._prompts())

    def _greet(self, hello: Hello) -> None:
        self._other_id = "" if self._wanted_id in (None, hello.device) else hello.device
        if self._other_id:
            self._greeted = False
            return
        known, self._hello, self._greeted, self._lamps = self._hello, hello, True, None
        self.simulated = hello.simulated
        if hello == known:
            return
        # A device that we meet for the first time may have been counting for hours.
        self._last_n = None if known is None else 0
        self._held.clear()
        self._log.write("note", f"{'Restarted' if known else 'Connected'} as {hello.device}", self.name)
        if refusal := self.refusal():
            self._log.write("warning", refusal, self.name)

    def _count_noise(self, now: float) -> None:
        self._garbled += 1
        if now - self._garbled_logged_at >= NOISE_SECONDS:
            self._garbled_logged_at = now
            self._log.write("note", f"Garbled line number {self._garbled}. If more come, check the cable.", self.name)

    def _is_new(self, line: Die | Button | Alive) -> bool:
        counted_before = line.n if isinstance(line, Alive) else line.n - 1
        if self._last_n is None:
            self._last_n = counted_before
        if counted_before < self._last_n:
            if isinstance(line, Alive):  # its count went back: it restarted, and we missed the greeting
                self._greeted = False
            else:
                self._log.write("dropped", f"Line {line.n} came twice", self.name)
            return False
        if missed := counted_before - self._last_n:
            text = f"Missed {missed} of {self.name}'s lines. Check the last roll or press with the floor."
            self._log.write("warning", text, self.name)
            self._held.clear()  # a release may be among them
        self._last_n = line.n
        return True

    def _act(self, line: Die | Button | Alive, now: float) -> None:
        match line:
            case Die(face="cocked") if not self.off:
                self._log.write("warning", "The die is cocked. Have it rolled again.", self.name)
            case Die(face="rolling") | Button(down=False):  # no command, so these go only to the log file
                logging.getLogger("studio").info("heard [%s] %s", self.name, line)
                if isinstance(line, Button):
                    self._held.pop(Control("buttons", str(line.index)), None)
            case Die(face=face):
                self.act(Control("die", face))
            case Button(index=index):
                if (button := Control("buttons", str(index))) in self.actions:
                    self._held[button] = now
                self.act(button)
