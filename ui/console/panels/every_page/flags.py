"""A flag for each thing that is out of the ordinary, in the colour of what it means."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.show.snapshot import Snapshot
from ui.widgets import style
from ui.widgets.fitted_label import FittedLabel

_INKS = {style.HELD: style.WINDOW_BACKGROUND, style.ON_AIR: style.TEXT, style.PRACTICE: style.TEXT}


class Flags(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.raised: list[str] = []
        self._labels = {colour: FittedLabel(20, 700) for colour in _INKS}
        strip = QHBoxLayout(self)
        strip.setContentsMargins(0, 0, 0, 0)
        strip.setSpacing(4)
        for colour, label in self._labels.items():
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setContentsMargins(8, 0, 8, 0)
            label.setStyleSheet(f"color: {_INKS[colour]}; background: {colour}; border-radius: 7px")
            strip.addWidget(label, 1)

    def present(self, snapshot: Snapshot, keyboard_is_locked: bool) -> None:
        view = snapshot.view
        card = f"{view['card']} {snapshot.recap.episode}".strip().upper()
        by_colour: dict[str, dict[str, object]] = {
            style.HELD: {
                "ON HOLD": view["hold"],
                "GAME CLEARED" if view["card"] else "GRAPHICS CLEARED": not view["visible"],
                "REMOTES LOCKED": snapshot.state.carried_over.locked,
                "KEYBOARD LOCKED": keyboard_is_locked,
            },
            style.ON_AIR: {f"{card} ON AIR": view["card"], "LINE-UP ON AIR": view["lineup"]},
            style.PRACTICE: {"DEMONSTRATION": view["demo"], "PICK-UP": view["cause"] == "pickup"},
        }
        self.raised = []
        for colour, flags in by_colour.items():
            raised = [flag for flag, is_raised in flags.items() if is_raised]
            self._labels[colour].setText(" · ".join(raised))
            self._labels[colour].setVisible(bool(raised))
            self.raised += raised
