"""Walks through every die face, button, lamp, output and sound, and ticks off what answered."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from studio.app.services.line_check import DeviceCheck, LineCheck
from studio.hardware.buttons import button_actions
from studio.hardware.checklist import Checklist
from studio.show.commands import AdjustOutputs, Submit
from ui.console import keys
from ui.console.pages.page import Page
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

    def mark(self, name: str, done: bool, is_next: bool = False) -> None:
        if done:
            self.box(name).present(True, style.GREEN, f"✓ {name}")
        else:
            self.box(name).present(True, style.AMBER if is_next else style.CONTROL, name)


class DevicePanel(Panel):
    def __init__(self, device: DeviceCheck) -> None:
        super().__init__()
        self._device = device
        self.checklist: Checklist | None = None
        self.status = Label(size=18, weight=600, elastic=True)
        self.next_step = Note()
        self.ticks = TickGrid()
        self.switch = Button("Switch off", lambda: device.switch(off=not device.switched_off), checkable=True)
        self.action = menu(button_actions(), "stop")
        self.map_button = Button("Map the next press to", self._map_next_press, checkable=True)
        self.add(
            row(self.status, self.map_button, self.action, self.switch, wide=self.status), self.next_step, self.ticks
        )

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

    def _mark_controls(self, checklist: Checklist) -> str:
        """Returns what the crew should do next."""
        controls = checklist.controls
        unheard = [control for control in controls if control not in checklist.heard]
        next_control = unheard[0] if unheard else checklist.lit
        for control in controls:
            self.ticks.mark(str(control), control in checklist.heard, control == next_control)
        for control in controls:
            if control.kind == "buttons":
                self.ticks.mark(f"lamp {control.key}", control in checklist.lamps_seen, control == checklist.lit)
        if next_control:
            return f"Next: {next_control}. Press a button only once its lamp is lit."
        return "Everything answered."

    def _map_next_press(self) -> None:
        if self.checklist:
            self.checklist.action_to_map = self.action.currentText() if self.map_button.isChecked() else ""


class LineCheckPage(Page):
    title = "Line check"
    key = "Ctrl+K"

    def __init__(self, submit: Submit, line_check: LineCheck, sounds: Iterable[str]) -> None:
        super().__init__(submit)
        self._line_check = line_check
        self._sounds_heard: set[str] = set()
        self.notice = Label(size=18, elastic=True)
        self.devices = [DevicePanel(device) for device in line_check.devices]
        self.boards = TickGrid()
        self.sounds = TickGrid()
        for name in sorted(sounds):
            self.sounds.box(name).clicked.connect(lambda _, name=name: self._audition(name))
        boards_panel = Panel(f"Outputs: ticked when in step. {keys.LINEUP} shows their line-up pattern")
        boards_panel.add(self.boards)
        sounds_panel = Panel("Sounds: click each, and listen")
        sounds_panel.add(self.sounds)
        contents = QWidget()
        column = QVBoxLayout(contents)
        column.setContentsMargins(0, 0, 0, 0)
        for part in (self.notice, *self.devices, boards_panel, sounds_panel):
            column.addWidget(part)
        column.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(contents)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.columns.addWidget(scroll)

    def tick(self) -> None:
        testing = self.isVisible() and not self.snapshot.live_game_in_play
        if testing:
            self.notice.setText("While this page is open, the devices cannot touch a game.")
        else:
            self.notice.setText("A live game is on, so the devices are playing it. They can still be switched off.")
        for panel in self.devices:
            panel.set_testing(testing)
            panel.present()
        in_step = {board.name: board.light == "good" for board in self._line_check.board_health()}
        for name, is_in_step in in_step.items():
            self.boards.mark(name, is_in_step)
        for name, box in self.boards.boxes.items():
            box.setVisible(name in in_step)
        if self._line_check.a_board_is_sounding():
            self._sounds_heard.add(self.snapshot.state.carried_over.outputs.audition)
        for name in self.sounds.boxes:
            self.sounds.mark(name, name in self._sounds_heard)

    def hideEvent(self, event: QHideEvent) -> None:
        for panel in self.devices:
            panel.set_testing(False)

    def _audition(self, name: str) -> None:
        self.submit(AdjustOutputs("audition", ""))  # A board plays the sound when the name changes.
        self.submit(AdjustOutputs("audition", name))
