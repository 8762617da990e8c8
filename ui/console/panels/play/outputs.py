"""What the operator sets on the boards: the host's line, the sound and the line-up pattern."""

from studio.show.commands import AdjustOutputs, Submit
from studio.show.snapshot import Snapshot
from studio.show.state import MAX_HOST_TEXT, QUIETEST, OutputSettings
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.field import Field

_STEP_DB = 3


class OutputsPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self._submit = submit
        self._outputs = OutputSettings()
        self.host_text = Field(f"A line for the host ({keys.HOST})")
        self.host_text.setMaxLength(MAX_HOST_TEXT)
        self.host_text.returnPressed.connect(lambda: submit(AdjustOutputs("host_text", self.host_text.text())))
        self.mute = KeyButton("Mute", keys.MUTE, 15, 44)
        self.lineup = KeyButton("Line-up", keys.LINEUP, 15, 44)
        self.quieter = KeyButton("Quieter", keys.QUIETER, 15, 44)
        self.louder = KeyButton("Louder", keys.LOUDER, 15, 44)
        self.mute.clicked.connect(self.toggle_mute)
        self.lineup.clicked.connect(self.toggle_lineup)
        self.quieter.clicked.connect(self.turn_down)
        self.louder.clicked.connect(self.turn_up)
        self.column.setContentsMargins(10, 8, 10, 8)
        self.column.setSpacing(5)
        self.add(row(self.heading, self.host_text, wide=self.host_text))
        self.add(row(self.mute, self.lineup, self.quieter, self.louder))

    def toggle_mute(self) -> None:
        self._submit(AdjustOutputs("mute", not self._outputs.mute))

    def toggle_lineup(self) -> None:
        self._submit(AdjustOutputs("lineup", not self._outputs.lineup))

    def turn_down(self) -> None:
        self._submit(AdjustOutputs("level", max(QUIETEST, self._outputs.level - _STEP_DB)))

    def turn_up(self) -> None:
        self._submit(AdjustOutputs("level", min(0, self._outputs.level + _STEP_DB)))

    def present(self, snapshot: Snapshot) -> None:
        outputs = snapshot.state.carried_over.outputs
        self._outputs = outputs
        self.heading.setText("SOUND MUTED" if outputs.mute else f"SOUND {outputs.level} dB")
        if not self.host_text.hasFocus():
            self.host_text.setText(outputs.host_text)
        self.mute.present(True, style.ATTENTION if outputs.mute else style.CONTROL)
        self.lineup.present(not snapshot.live_game_in_play, style.ATTENTION if outputs.lineup else style.CONTROL)
        self.quieter.present(outputs.level > QUIETEST)
        self.louder.present(outputs.level < 0)
