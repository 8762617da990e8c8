"""The console's main page: the next game, the line check, the outputs, the monitor and TAKE."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent

from studio.show.commands import Submit
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.console.panels.monitor import Monitor
from ui.console.panels.outputs import OutputsPanel
from ui.console.panels.start import StartPanel
from ui.console.panels.tables import LineCheckPanel
from ui.console.panels.take import TakePanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.style import GAP

_HEIGHT_STEP = 18  # A multiple of this gives a 16:9 picture a whole, even width.


class PlayPage(Page):
    title = "Play"
    key = "Esc"

    def __init__(self, submit: Submit, take: Callable[[], None], undo: Callable[[], None], theme: LoadedTheme) -> None:
        super().__init__(submit)
        self.start_panel = StartPanel(submit)
        self.line_check = LineCheckPanel()
        self.outputs = OutputsPanel(submit)
        self.monitor = Monitor(theme)
        self.take_panel = TakePanel(submit, take, undo)
        self.add_column(20, self.start_panel, self.line_check, self.outputs, tall=self.line_check)
        self.add_column(58, self.monitor, self.take_panel)

    def present(self, snapshot: Snapshot) -> None:
        """Unlike the others, this page is kept up to date while it is hidden, because its keys still work."""
        super().present(snapshot)
        self.start_panel.present(snapshot)
        self.outputs.present(snapshot)
        self.monitor.follow(snapshot.view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The monitor is 16:9, and leaves the controls all the room that they need."""
        room = self.height() - self.take_panel.minimumSizeHint().height() - GAP
        height = min(room, self.monitor.width() * 9 // 16)
        self.monitor.setFixedHeight(max(90, height - height % _HEIGHT_STEP))
