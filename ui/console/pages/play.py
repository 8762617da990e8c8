"""The console's main page: the next game, the line check, the outputs, the monitor and TAKE."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.show.commands import Command
from ui.console.panels.monitor import Monitor
from ui.console.panels.outputs import OutputsPanel
from ui.console.panels.side import LineCheckPanel
from ui.console.panels.start import StartPanel
from ui.console.panels.take import TakePanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.style import GAP


class PlayPage(QWidget):
    title, key = "Play", "Esc"

    def __init__(
        self,
        send: Callable[[Command], None],
        take: Callable[[], None],
        undo: Callable[[], None],
        loaded_theme: LoadedTheme,
    ) -> None:
        super().__init__()
        self.start_panel, self.line_check, self.outputs = StartPanel(send), LineCheckPanel(), OutputsPanel(send)
        self.monitor, self.take_panel = Monitor(loaded_theme), TakePanel(send, take, undo)
        body = QHBoxLayout(self)
        body.setContentsMargins(0, 0, 0, 0)
        body.setSpacing(GAP)
        columns: tuple[tuple[int, list[tuple[QWidget, int]]], ...] = (
            (20, [(self.start_panel, 0), (self.line_check, 1), (self.outputs, 0)]),
            (58, [(self.monitor, 0), (self.take_panel, 1)]),
        )
        for share, panels in columns:
            column = QVBoxLayout()
            for panel, stretch in panels:
                column.addWidget(panel, stretch)
            body.addLayout(column, share)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The monitor is 16:9, and leaves the controls all the room that they need."""
        room = self.height() - self.take_panel.minimumSizeHint().height() - GAP
        self.monitor.setFixedHeight(max(90, min(room, self.monitor.width() * 9 // 16) // 18 * 18))
