"""The line on the host's monitor: the operator's own, or each line of what the rundown says of the contestant."""

from PySide6.QtWidgets import QWidget

from studio.show.commands import AdjustOutputs, Submit
from studio.show.for_operator.host_lines import lines_for_host
from studio.show.snapshot import Snapshot
from studio.show.state import MAX_HOST_TEXT
from ui.console import keys
from ui.widgets.basic import KeyButton
from ui.widgets.controls import row
from ui.widgets.field import Field
from ui.widgets.zoom import fix_size


class HostLine(QWidget):
    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self._submit = submit
        self._next_line = ""
        self.text = Field(f"A line for the host ({keys.HOST})")
        self.text.setMaxLength(MAX_HOST_TEXT)
        self.text.returnPressed.connect(lambda: submit(AdjustOutputs("host_text", self.text.text())))
        self.tell = KeyButton("Host", keys.TELL_HOST, 16, 44)
        self.tell.clicked.connect(self.tell_host)
        fix_size(self.tell, width=84)
        fix_size(self.text, height=44)
        self.setLayout(row(self.text, self.tell, wide=self.text))

    def tell_host(self) -> None:
        """Sends the next line about the contestant to the host's monitor. The press after the last line clears it."""
        if self.tell.isEnabled():
            self._submit(AdjustOutputs("host_text", self._next_line))

    def present(self, snapshot: Snapshot) -> None:
        on_monitor, booking = snapshot.view["host_text"], snapshot.present_booking
        if not self.text.hasFocus():
            self.text.setText(on_monitor)
            self.text.setCursorPosition(0)
        lines = list(dict.fromkeys(lines_for_host(booking))) if booking else []
        place = lines.index(on_monitor) + 1 if on_monitor in lines else 0
        self._next_line = [*lines, ""][place]
        count = f" {place + 1}/{len(lines)}" if len(lines) > 1 else ""
        self.tell.present(bool(lines), label="Clear host" if place and not self._next_line else f"Host{count}")
