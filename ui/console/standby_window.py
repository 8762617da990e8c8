"""The window of a console that is not in charge: the game as it stands, and one confirmed action."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.common.errors import Refused
from studio.failover.standby import Standby
from studio.show.public_view import View
from ui.console.panels.header import Header
from ui.console.panels.monitor import Monitor
from ui.console.panels.side import LineCheckPanel, LogPanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Note, TwoPressButton
from ui.widgets.style import GAP

TAKE_OVER = "Ctrl+T"
_TICK_MS = 100


class StandbyWindow(QWidget):
    closed = Signal()

    def __init__(self, standby: Standby, loaded_theme: LoadedTheme, role_switcher: RoleSwitcher) -> None:
        super().__init__()
        self._standby, self._role_switcher = standby, role_switcher
        self._view: View | None = None
        self._log_read = 0
        self.setWindowTitle("Standby console · mmc-studio")
        self.header, self.monitor, self.line_check, self.log = (
            Header("STANDBY"),
            Monitor(loaded_theme),
            LineCheckPanel(),
            LogPanel(),
        )
        self.why, self.standing = Label(standby.why, 21, 600, elastic=True), Note(18)
        self.why.setWordWrap(True)
        self.take_over = TwoPressButton(f"TAKE OVER  ({TAKE_OVER}, twice)", self._take_over, style.RED, TAKE_OVER)
        action = Panel()
        for each in (self.why, self.standing, self.take_over):
            action.column.addWidget(each)
        main, side, body = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        for column, widget, share in (
            (main, self.monitor, 1),
            (main, action, 0),
            (side, self.line_check, 1),
            (side, self.log, 3),
        ):
            column.addWidget(widget, share)
        body.setContentsMargins(GAP, 0, GAP, GAP)
        body.addLayout(main, 70)
        body.addLayout(side, 30)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(GAP)
        whole.addWidget(self.header)
        whole.addLayout(body, 1)
        self.resize(1366, 740)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._tick()

    def _tick(self) -> None:
        standby, health = self._standby, self._standby.health()
        if (view := standby.view) and view != self._view:
            self._view = view
            self.monitor.follow(view)
            self.header.present(view)
        if lines := standby.log.after(self._log_read):
            self._log_read = lines[-1].number
            self.log.add(lines)
            self.header.notice(lines)
        self.line_check.present(health)
        self.header.tick(now := standby.log.now(), health, f"{now:%H:%M:%S}")
        advice = [row.advice for row in health if row.advice]
        here = f"{view['mode'].capitalize()} record at entry {view['seq']}, level with the boards." if view else ""
        self.standing.say(" ".join(dict.fromkeys(advice)) or here or "There is no record yet.", fault=bool(advice))
        self.take_over.setEnabled(view is not None)

    def _take_over(self) -> None:
        try:
            self._role_switcher.take_over()
        except Refused as refusal:
            self._standby.log.write("warning", str(refusal), "console")

    def finish(self) -> None:
        self._ticker.stop()
        self.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish()
        self.closed.emit()
