"""The simulator's faults, and the director's choice of contestant."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QHBoxLayout

from studio.rehearsal.autoplayer import TEMPERAMENTS, Autoplayer
from studio.rehearsal.drills import Drill, drill_names, load_drill
from studio.rehearsal.simulated_device import LASTING_FAULTS, PASSING_FAULTS, SimulatedDevice
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, menu

_NAMES = {"double": "Two at once", "stuck": "Stuck button", "cocked": "Cocked die"}


class FaultsPanel(Panel):
    def __init__(self, device: SimulatedDevice) -> None:
        super().__init__("Faults")
        self._device = device
        self.buttons = {
            fault: Button(_NAMES.get(fault, fault.capitalize()), self._switch(fault), fault in LASTING_FAULTS)
            for fault in (*LASTING_FAULTS, *PASSING_FAULTS)
        }
        grid = QGridLayout()
        grid.setSpacing(5)
        for index, each in enumerate(self.buttons.values()):
            each.setMinimumWidth(40)
            grid.addWidget(each, *divmod(index, 4))
        self.column.addLayout(grid)

    def _switch(self, fault: str) -> Callable[[], None]:
        return lambda: self._device.set_fault(fault, fault not in self._device.faults)

    def present(self) -> None:
        for fault in LASTING_FAULTS:
            self.buttons[fault].setChecked(fault in self._device.faults)


class AutoplayerPanel(Panel):
    def __init__(self, autoplayer: Autoplayer) -> None:
        super().__init__("Contestant")
        self._autoplayer = autoplayer
        drills = [*map(load_drill, drill_names()), *filter(None, [autoplayer.drill])]
        self._ways: dict[str, Drill | str | None] = {
            "You play": None,
            **{each.capitalize(): each for each in TEMPERAMENTS},
            **{f"Drill: {drill.title}": drill for drill in drills},
        }
        self.way = menu(
            self._ways,
            f"Drill: {autoplayer.drill.title}" if autoplayer.drill else (autoplayer.temperament or "").capitalize(),
        )
        self.way.currentTextChanged.connect(self._choose)
        self.hands_off = Button(
            "Hands off", lambda: setattr(autoplayer, "hands_off", not autoplayer.hands_off), checkable=True
        )
        self.hands_off.setChecked(autoplayer.hands_off)
        row = QHBoxLayout()
        row.addWidget(self.way, 1)
        row.addWidget(self.hands_off)
        self.column.addLayout(row)

    def _choose(self, name: str) -> None:
        way = self._ways[name]
        self._autoplayer.drill = way if isinstance(way, Drill) else None
        self._autoplayer.temperament = next((each for each in TEMPERAMENTS if each == way), None)
