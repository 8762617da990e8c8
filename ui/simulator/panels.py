"""The simulator's panels for switching hardware faults on, and for choosing how the simulated contestant plays."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QHBoxLayout

from studio.ltc.reports import Order
from studio.rehearsal.autoplayer import TEMPERAMENTS, Autoplayer, Temperament
from studio.rehearsal.drills import Drill, drill_names, load_drill
from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, menu

_FAULT_LABELS = {"double": "Two at once", "stuck": "Stuck button", "cocked": "Cocked die"}
_FAULT_COLUMNS = 4


class FaultsPanel(Panel):
    def __init__(self, device: SimulatedDevice) -> None:
        super().__init__("Faults")
        self._device = device
        self.buttons: dict[str, Button] = {}
        grid = QGridLayout()
        grid.setSpacing(5)
        for index, fault in enumerate((*LASTING_FAULTS, *PASSING_FAULTS)):
            label = _FAULT_LABELS.get(fault, fault.capitalize())
            button = Button(label, functools.partial(self._toggle, fault), checkable=fault in LASTING_FAULTS)
            button.setMinimumWidth(40)
            grid.addWidget(button, index // _FAULT_COLUMNS, index % _FAULT_COLUMNS)
            self.buttons[fault] = button
        self.column.addLayout(grid)

    def _toggle(self, fault: str) -> None:
        self._device.set_fault(fault, fault not in self._device.faults)

    def present(self) -> None:
        for fault in LASTING_FAULTS:
            self.buttons[fault].setChecked(fault in self._device.faults)


class TimecodePanel(Panel):
    def __init__(self, order: Callable[[Order], None]) -> None:
        super().__init__("Timecode")
        self.unplug = Button("Unplug", lambda: order("unplug" if self.unplug.isChecked() else "plug"), checkable=True)
        self.jump = Button("Jump", lambda: order("jump"))
        self.wrong_rate = Button(
            "Wrong rate", lambda: order("wrong rate" if self.wrong_rate.isChecked() else "right rate"), checkable=True
        )
        row = QHBoxLayout()
        for button in (self.unplug, self.jump, self.wrong_rate):
            row.addWidget(button)
        self.column.addLayout(row)


class _Contestant(NamedTuple):
    """An item of the menu. With neither a temperament nor a drill, the user plays."""

    label: str
    temperament: Temperament | None = None
    drill: Drill | None = None


def _contestants(current_drill: Drill | None) -> list[_Contestant]:
    drills = [load_drill(name) for name in drill_names()]
    if current_drill and current_drill not in drills:  # It came from the user's own file.
        drills.append(current_drill)
    return [
        _Contestant("You play"),
        *(_Contestant(temperament.capitalize(), temperament=temperament) for temperament in TEMPERAMENTS),
        *(_Contestant(f"Drill: {drill.title}", drill=drill) for drill in drills),
    ]


class AutoplayerPanel(Panel):
    def __init__(self, autoplayer: Autoplayer) -> None:
        super().__init__("Contestant")
        self._autoplayer = autoplayer
        self._contestants = _contestants(autoplayer.drill)
        self.contestant_menu = menu(contestant.label for contestant in self._contestants)
        self.contestant_menu.setCurrentIndex(self._index_of_current_contestant())
        self.contestant_menu.currentIndexChanged.connect(self._choose_contestant)
        self.hands_off = Button("Hands off", self._toggle_hands_off, checkable=True)
        self.hands_off.setChecked(autoplayer.hands_off)
        row = QHBoxLayout()
        row.addWidget(self.contestant_menu, 1)
        row.addWidget(self.hands_off)
        self.column.addLayout(row)

    def _index_of_current_contestant(self) -> int:
        if self._autoplayer.drill:
            return [contestant.drill for contestant in self._contestants].index(self._autoplayer.drill)
        return [contestant.temperament for contestant in self._contestants].index(self._autoplayer.temperament)

    def _choose_contestant(self, index: int) -> None:
        contestant = self._contestants[index]
        self._autoplayer.drill = contestant.drill
        self._autoplayer.temperament = contestant.temperament

    def _toggle_hands_off(self) -> None:
        self._autoplayer.hands_off = not self._autoplayer.hands_off
