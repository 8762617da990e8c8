"""One device's line check: a box for each control, which is ticked when it answers, and mapping by pressing."""

from PySide6.QtWidgets import QGridLayout

from studio.app.services.line_check import DeviceCheck
from studio.hardware.buttons import button_actions
from studio.hardware.checklist import Checklist
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel
from ui.widgets.controls import Button, Note, menu, row

_COLUMNS = 8


class TickGrid(QGridLayout):
    """A box for each thing to check, which turns green when it has answered."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, KeyButton] = {}
        self.setSpacing(5)
        for column in range(_COLUMNS):
            self.setColumnStretch(column, 1)

    def box(self, name: str) -> KeyButton:
        if name not in self.boxes:
            line, column = divmod(len(self.boxes), _COLUMNS)
            self.boxes[name] = KeyButton(name, size=15, height=32)
            self.addWidget(self.boxes[name], line, column)
        return self.boxes[name]

    def mark(self, key: str, done: bool, is_next: bool = False, name: str = "") -> None:
        """Ticks a box, or clears it. It shows its key, unless it is given a `name`."""
        if done:
            self.box(key).present(True, style.GOOD, f"✓ {name or key}")
        else:
            self.box(key).present(True, style.ATTENTION if is_next else style.CONTROL, name or key)


class DevicePanel(Panel):
    def __init__(self, device: DeviceCheck, is_narrow: bool = False) -> None:
        super().__init__()
        self._device = device
        self.checklist: Checklist | None = None
        self.status = Label(size=18, weight=600, elastic=True)
        self.next_step = Note()
        self.ticks = TickGrid()
        self.switch = Button("Switch off", lambda: device.switch(off=not device.switched_off), checkable=True)
        self.action = menu(button_actions(), "stop")
        self.map_button = Button("Map the next press to", self._map_next_press, checkable=True)
        self.saying = Note()
        self._has_been_proved = False
        if is_narrow:
            self.column.setContentsMargins(0, 8, 8, 0)
            self.add(self.status, row(self.map_button, self.action, self.switch))
        else:
            self.add(row(self.status, self.map_button, self.action, self.switch, wide=self.status))
        self.add(self.saying, self.next_step, self.ticks)

    def set_testing(self, testing: bool) -> None:
        if testing and not self.checklist:
            self.checklist = self._device.start_checklist()
        elif not testing and self.checklist:
            self.checklist.close()
            self.checklist = None

    def present(self) -> None:
        health = self._device.health()
        checklist = self.checklist
        self.status.setText(f"{health.name} · {health.detail}")
        self.switch.setChecked(self._device.switched_off)
        self.switch.setText("Switch on" if self._device.switched_off else "Switch off")
        self.map_button.setEnabled(checklist is not None)
        self.map_button.setChecked(bool(checklist and checklist.action_to_map))
        next_step = self._mark_controls(checklist) if checklist else ""
        self.next_step.show_message(health.advice or next_step, fault=bool(health.advice))
        lines = self._device.latest_lines()
        self.saying.show_message(f"It is saying:  {'   ·   '.join(lines)}" if lines else "It has said nothing yet.")

    def _mark_controls(self, checklist: Checklist) -> str:
        """Ticks the controls and lamps that have answered, and returns what the crew should do next."""
        controls = checklist.controls
        unheard = [control for control in controls if control not in checklist.heard]
        next_control = unheard[0] if unheard else checklist.lit
        for control in controls:
            self.ticks.mark(str(control), control in checklist.heard, control == next_control)
        for control in controls:
            if control.kind == "buttons":
                self.ticks.mark(f"lamp {control.key}", control in checklist.lamps_seen, control == checklist.lit)
        if not unheard and not self._has_been_proved:
            self._has_been_proved = True
            self._device.note_every_control_answered()
        if next_control:
            return f"Next: {next_control}. Press a button only once its lamp is lit."
        return "Everything answered."

    def _map_next_press(self) -> None:
        if self.checklist:
            self.checklist.action_to_map = self.action.currentText() if self.map_button.isChecked() else ""
