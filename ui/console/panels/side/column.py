"""The stakes, the log and the line check, one above another."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.common.health import Health
from studio.show.commands import Submit
from studio.show.for_operator.plain_words import in_plain_words
from studio.show.snapshot import Snapshot
from ui.console.panels.chests.card_check import ChestCardCheckPanel
from ui.console.panels.monitor import Monitor, Programme, ScreenRow
from ui.console.panels.side.log import LogPanel
from ui.console.panels.side.prospects import ProspectsPanel
from ui.console.panels.tables import LineCheckPanel
from ui.widgets.style import GAP


class SideColumn(QWidget):
    def __init__(self, submit: Submit, log: LogPanel, monitor: Monitor) -> None:
        super().__init__()
        self.programme = Programme(monitor.second_screen())
        self._picture = ScreenRow(self.programme)
        self.prospects = ProspectsPanel()
        self.log = log
        self.line_check = LineCheckPanel()
        self.card_check = ChestCardCheckPanel(submit)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        shares = {self._picture: 100, self.prospects: 0, self.log: 3, self.line_check: 2, self.card_check: 0}
        for panel, share in shares.items():
            column.addWidget(panel, share)

    def suit(self, page_shows_the_game: bool) -> None:
        """Shows the stakes beside a page that has the programme, and the programme beside any other."""
        self._picture.setVisible(not page_shows_the_game)
        self.prospects.setVisible(page_shows_the_game)

    def present_health(self, health: Sequence[Health]) -> None:
        self.line_check.present([replace(part, detail=in_plain_words(part.detail)) for part in health])

    def present(self, snapshot: Snapshot) -> None:
        self.programme.present(snapshot)
        self.prospects.present(snapshot)
        self.card_check.present(snapshot)
