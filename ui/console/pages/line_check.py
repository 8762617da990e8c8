"""Walks through every die face, button, lamp, output and sound, and ticks off what answered."""

import functools
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from studio.app.running_show import RunningShow
from studio.hardware.buttons import button_actions
from studio.hardware.checklist import Checklist
from studio.hardware.driver import Driver
from studio.show.commands import AdjustOutputs
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label, Panel
from ui.widgets.controls import Button, Note, menu

_COLUMNS = 8


class Ticks(QGridLayout):
    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[str, KeyButton] = {}
        self.setSpacing(5)
        for column in range(_COLUMNS):
            self.setColumnStretch(column, 1)

    def key(self, name: str) -> KeyButton:
        if name not in self.keys:
            self.addWidget(made := KeyButton(name, size=15, height=32), *divmod(len(self.keys), _COLUMNS))
            self.keys[name] = made
        return self.keys[name]

    def tick(self, name: str, done: bool, is_next: bool = False) -> None:
        colour = style.GREEN if done else style.AMBER if is_next else style.CONTROL
        self.key(name).present(True, colour, f"✓ {name}" if done else name)


class DevicePanel(Panel):
    def __init__(self, running_show: RunningShow, driver: Driver) -> None:
        super().__init__()
        self._running_show, self._driver = running_show, driver
        self.checklist: Checklist | None = None
        self.status, self.next_step, self.ticks = Label(size=18, weight=600, elastic=True), Note(), Ticks()
        self.switch = Button(
            "Switched off", lambda: running_show.switch(driver, not driver.dialect.off), checkable=True
        )
        self.action = menu(button_actions(), "stop")
        self.map_button = Button("Map the next press to", self._map, checkable=True)
        row = QHBoxLayout()
        for each in (self.status, self.map_button, self.action, self.switch):
            row.addWidget(each, int(each is self.status))
        self.column.addLayout(row)
        self.column.addWidget(self.next_step)
        self.column.addLayout(self.ticks)

    def set_testing(self, testing: bool) -> None:
        if testing and not self.checklist:
            self.checklist = Checklist(self._driver.dialect, functools.partial(self._running_show.remap, self._driver))
        elif not testing and self.checklist:
            self.checklist.close()
            self.checklist = None

    def _map(self) -> None:
        if self.checklist:
            self.checklist.mapping = self.action.currentText() if self.map_button.isChecked() else ""

    def present(self) -> None:
        health, checklist = self._driver.health(), self.checklist
        self.status.setText(f"{health.name} · {health.detail}")
        self.switch.setChecked(self._driver.dialect.off)
        self.switch.setText("Switch on" if self._driver.dialect.off else "Switch off")
        self.map_button.setEnabled(checklist is not None)
        self.map_button.setChecked(bool(checklist and checklist.mapping))
        if checklist is None:
            self.next_step.say(health.advice, fault=True)
            return
        controls, lit = checklist.controls, checklist.lit
        coming = next((each for each in controls if each not in checklist.heard), lit)
        for control in controls:
            self.ticks.tick(str(control), control in checklist.heard, control == coming)
        for control in (each for each in controls if each.kind == "buttons"):
            self.ticks.tick(f"lamp {control.key}", control in checklist.lamps_seen, control == lit)
        step = f"Next: {coming}. Press a button only once its lamp is lit." if coming else "Everything answered."
        self.next_step.say(health.advice or step, fault=bool(health.advice))


class LineCheckPage(Page):
    title, key = "Line check", "Ctrl+K"

    def __init__(self, running_show: RunningShow, sounds: Iterable[str]) -> None:
        super().__init__(running_show)
        self._played: set[str] = set()
        self.notice = Label(size=18, elastic=True)
        self.devices = [DevicePanel(running_show, driver) for driver in running_show.drivers]
        self.boards, self.sounds = Ticks(), Ticks()
        for name in sorted(sounds):
            self.sounds.key(name).clicked.connect(lambda _, name=name: self._audition(name))
        column = QVBoxLayout(page := QWidget())
        for each in (self.notice, *self.devices):
            column.addWidget(each)
        for heading, ticks in (
            ("Outputs: ticked when in step. Ctrl+L shows their line-up pattern", self.boards),
            ("Sounds: click each, and listen", self.sounds),
        ):
            column.addWidget(panel := Panel(heading))
            panel.column.addLayout(ticks)
        column.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column.setContentsMargins(0, 0, 0, 0)
        self.columns.addWidget(scroll)

    def _audition(self, name: str) -> None:
        for value in ("", name):  # a board plays it when it changes
            self.running_show.submit(AdjustOutputs("audition", value))

    def tick(self) -> None:
        running_show = self.running_show
        testing = self.isVisible() and "lineup" in running_show.snapshot.prompts.available_commands
        busy = "A live game is on, so the devices are playing it. They can still be switched off."
        self.notice.setText("While this page is open, the devices cannot touch a game." if testing else busy)
        for panel in self.devices:
            panel.set_testing(testing)
            panel.present()
        rows = running_show.publisher.health()
        for row in rows:
            self.boards.tick(row.name, row.light == "good")
        for name, key in self.boards.keys.items():
            key.setVisible(any(row.name == name for row in rows))
        if running_show.publisher.boards.is_sounding():
            self._played.add(running_show.snapshot.view["audition"])
        for name in self.sounds.keys:
            self.sounds.tick(name, name in self._played)

    def hideEvent(self, event: QHideEvent) -> None:
        for panel in self.devices:
            panel.set_testing(False)
