"""The boards' sound, and their line-up pattern."""

from PySide6.QtWidgets import QWidget

from studio.show.commands import AdjustOutputs, Submit
from studio.show.snapshot import Snapshot
from studio.show.state import QUIETEST, OutputSettings
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton
from ui.widgets.controls import row

_STEP_DB = 3


class SoundControls(QWidget):
    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self._submit = submit
        self._outputs = OutputSettings()
        self.mute = KeyButton("Mute", keys.MUTE, 15, 44)
        self.quieter = KeyButton("Quieter", keys.QUIETER, 15, 44)
        self.louder = KeyButton("Louder", keys.LOUDER, 15, 44)
        self.lineup = KeyButton("Line-up", keys.LINEUP, 15, 44)
        self.mute.clicked.connect(self.toggle_mute)
        self.quieter.clicked.connect(self.turn_down)
        self.louder.clicked.connect(self.turn_up)
        self.lineup.clicked.connect(self.toggle_lineup)
        buttons = row(self.mute, self.quieter, self.louder, self.lineup)
        buttons.setSpacing(4)
        self.setLayout(buttons)

    def toggle_mute(self) -> None:
        self._submit(AdjustOutputs("mute", not self._outputs.mute))

    def toggle_lineup(self) -> None:
        self._submit(AdjustOutputs("lineup", not self._outputs.lineup))

    def turn_down(self) -> None:
        self._submit(AdjustOutputs("level", max(QUIETEST, self._outputs.level - _STEP_DB)))

    def turn_up(self) -> None:
        self._submit(AdjustOutputs("level", min(0, self._outputs.level + _STEP_DB)))

    def present(self, snapshot: Snapshot) -> None:
        self._outputs = outputs = snapshot.state.carried_over.outputs
        plays = snapshot.console_state.value.plays
        self.mute.present(plays, style.HELD if outputs.mute else style.CONTROL, "Muted" if outputs.mute else "Mute")
        level = f"{outputs.level} dB" if outputs.level else "Quieter"
        self.quieter.present(plays and outputs.level > QUIETEST, label=level)
        self.louder.present(plays and outputs.level < 0)
        can_line_up = "lineup" in snapshot.prompts.available_commands
        self.lineup.present(can_line_up, style.ON_AIR if outputs.lineup else style.CONTROL)
