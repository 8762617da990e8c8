"""What the operator sets on the boards: the host's line, the sound and the line-up pattern."""

from collections.abc import Callable

from studio.show.commands import AdjustOutputs, Command
from studio.show.snapshot import Snapshot
from studio.show.state import MAX_HOST_TEXT, QUIETEST
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel
from ui.widgets.controls import row
from ui.widgets.field import Field

_STEP_DB = 3


class OutputsPanel(Panel):
    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__("Outputs")
        self._send = send
        self._view: dict[str, int] = {}
        self.host_text = Field(f"A line for the host ({keys.HOST})")
        self.host_text.setMaxLength(MAX_HOST_TEXT)
        self.host_text.returnPressed.connect(lambda: send(AdjustOutputs("host_text", self.host_text.text())))
        self.actions_by_key = {
            keys.MUTE: lambda: send(AdjustOutputs("mute", not self._view["mute"])),
            keys.LINEUP: lambda: send(AdjustOutputs("lineup", not self._view["lineup"])),
            keys.QUIETER: lambda: self._nudge(-_STEP_DB),
            keys.LOUDER: lambda: self._nudge(_STEP_DB),
        }
        names = ("Mute", "Line-up", "Quieter", "Louder")
        self.buttons = {
            name: KeyButton(name, hint, 15, 44) for name, hint in zip(names, self.actions_by_key, strict=True)
        }
        for key in self.buttons.values():
            key.clicked.connect(self.actions_by_key[key.hint])
        self.column.addWidget(self.host_text)
        self.column.addLayout(row(*self.buttons.values()))

    def _nudge(self, decibels: int) -> None:
        self._send(AdjustOutputs("level", max(QUIETEST, min(0, self._view["level"] + decibels))))

    def present(self, snapshot: Snapshot) -> None:
        self._view = view = snapshot.view
        self.heading.setText(f"OUTPUTS · SOUND {'MUTED' if view['mute'] else str(view['level']) + ' dB'}")
        if not self.host_text.hasFocus():
            self.host_text.setText(view["host_text"])
        self.buttons["Mute"].present(True, style.AMBER if view["mute"] else style.CONTROL)
        self.buttons["Line-up"].present(
            "lineup" in snapshot.prompts.available_commands, style.AMBER if view["lineup"] else style.CONTROL
        )
        self.buttons["Quieter"].present(view["level"] > QUIETEST)
        self.buttons["Louder"].present(view["level"] < 0)
