"""One device's line check: a box for each control, which is ticked when it answers, and mapping by pressing."""

from PySide6.QtWidgets import QGridLayout

from studio.app.services.line_check import DeviceCheck
from studio.hardware.buttons import button_actions
from studio.hardware.checklist import Checklist
from studio.hardware.dialects.interface import Control
from studio.show.snapshot import Snapshot
from ui.console.panels.studio.part import PartPanel
from ui.widgets import style
from ui.widgets.basic import KeyButton
from ui.widgets.controls import Button, Note, menu, row
from ui.widgets.fitted_label import FittedLabel


class TickGrid(QGridLayout):
    """A box for each thing to check, which turns green when it has answered."""

    def __init__(self, columns: int = 8) -> None:
        super().__init__()
        self._columns = columns
        self.boxes: dict[str, KeyButton] = {}
        self.setSpacing(5)
        for column in range(columns):
            self.setColumnStretch(column, 1)

    def box(self, name: str) -> KeyButton:
        if name not in self.boxes:
            line, column = divmod(len(self.boxes), self._columns)
            self.boxes[name] = KeyButton(name, size=15, height=32)
            self.addWidget(self.boxes[name], line, column)
        return self.boxes[name]

    def mark(self, key: str, done: bool, is_next: bool = False, name: str = "") -> None:
        """Ticks a box, or clears it. It shows its key, unless it is given a `name`."""
        if done:
            self.box(key).present(True, style.GOOD, f"✓ {name or key}")
        else:
            self.box(key).present(True, style.NEXT if is_next else style.CONTROL, name or key)


class DevicePanel(PartPanel):
    """While it is in sight the device cannot touch a game, unless a live one is on."""

    def __init__(self, device: DeviceCheck) -> None:
        super().__init__()
        self._device = device
        self.checklist = device.checklist
        self.status = FittedLabel(18, 600)
        self.next_step = Note(16)
        self.ticks = TickGrid()
        self.switch = Button("Switch off", lambda: device.switch(off=not device.switched_off), checkable=True)
        self.action = menu(button_actions(), "stop")
        self.map_button = Button("Map the next press to", self._map_next_press, checkable=True)
        self.saying = Note()
        self._has_been_proved = not self._unheard()
        self.lay_out(
            row(self.status, self.map_button, self.action, self.switch, wide=self.status),
            self.next_step,
            self.ticks,
            self.saying,
        )

    def tick(self, snapshot: Snapshot) -> None:
        checklist = self.checklist
        if snapshot.live_game_in_play:
            checklist.close()
        elif not checklist.is_open:
            checklist.open()
        self.status.setText(self._device.health().detail.capitalize())
        self.switch.setChecked(self._device.switched_off)
        self.switch.setText("Switch on" if self._device.switched_off else "Switch off")
        self.map_button.setEnabled(checklist.is_open)
        self.map_button.setChecked(bool(checklist.action_to_map))
        next_step = self._mark_controls(checklist)
        self.next_step.show_message(next_step if checklist.is_open else "It is playing the live game.")
        lines = self._device.latest_lines()
        self.saying.show_message(f"It is saying:  {'   ·   '.join(lines)}" if lines else "It has said nothing yet.")

    def stop(self) -> None:
        self.checklist.close()

    def _unheard(self) -> list[Control]:
        return [control for control in self.checklist.controls if control not in self.checklist.heard]

    def _mark_controls(self, checklist: Checklist) -> str:
        """Ticks the controls and lamps that have answered, and returns what the crew should do next."""
        controls = checklist.controls
        unheard = self._unheard()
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
            return f"Next: {next_control}. Press a button only once its lamp is lit. Meanwhile it plays no game."
        return "Everything answered."

    def _map_next_press(self) -> None:
        self.checklist.action_to_map = self.action.currentText() if self.map_button.isChecked() else ""
