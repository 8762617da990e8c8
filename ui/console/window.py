"""The console's window: lays the panels out, feeds them snapshots and binds the keys."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMessageBox, QVBoxLayout, QWidget

from studio.rig import Rig
from studio.show.commands import Command, Propose, Take
from studio.show.controller import Snapshot
from ui.console import keys
from ui.console.field import Field
from ui.console.header import Header
from ui.console.line_check_page import LineCheckPage
from ui.console.outputs_panel import OutputsPanel
from ui.console.side_panels import FloorPanel, LineCheck, LogPanel, Prospects
from ui.console.start_panel import StartPanel
from ui.console.take_panel import TakePanel
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.sprites import Look
from ui.outputs.screen import Screen
from ui.outputs.stage import Stage

_TICK_MS = 100
_MONITOR_FPS = 30
_GAP = 10


class ConsoleWindow(QWidget):
    closed = Signal()
    _changed = Signal()

    def __init__(self, rig: Rig, look: Look) -> None:
        super().__init__()
        self._rig = rig
        self.snapshot = rig.snapshot
        self.seq_shown = -1
        self._log_read = 0
        self._refresh_due = False
        self.setWindowTitle(f"{'LIVE' if rig.live else 'Rehearsal'} console · mmc-studio")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.header = Header(rig.live)
        self.start_panel, self.line_check = StartPanel(rig.submit), LineCheck()
        self.monitor = Screen(Stage(look, Framing(name="Console"), _MONITOR_FPS))
        self.outputs = OutputsPanel(rig.submit)
        self.take_panel = TakePanel(rig.submit, lambda: self.seq_shown)
        self.prospects, self.log, self.floor = Prospects(), LogPanel(), FloorPanel(rig.submit)
        self.line_check_page = LineCheckPage(rig, look.theme.sounds, self)
        self.line_check.open_page.clicked.connect(self.line_check_page.open)
        self._lay_out()
        self.bindings = self._bind()
        self.keys = keys.Keys(self._action_for, self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.installEventFilter(self.keys)
        app.focusChanged.connect(self._present_controls)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        self._refresh()
        rig.controller.listen(self._on_snapshot)

    def _lay_out(self) -> None:
        body = QHBoxLayout()
        body.setContentsMargins(_GAP, 0, _GAP, _GAP)
        columns: tuple[tuple[int, list[tuple[QWidget, int]]], ...] = (
            (19, [(self.start_panel, 0), (self.line_check, 1), (self.outputs, 0)]),
            (59, [(self.monitor, 0), (self.take_panel, 1)]),
            (22, [(self.prospects, 0), (self.log, 1), (self.floor, 0)]),
        )
        for share, panels in columns:
            column = QVBoxLayout()
            for panel, stretch in panels:
                column.addWidget(panel, stretch)
            body.addLayout(column, share)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(_GAP)
        whole.addWidget(self.header)
        whole.addLayout(body, 1)
        self.setMinimumSize(1100, 640)
        self.resize(1366, 740)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The monitor is 16:9, and leaves the controls all the room that they need."""
        room = self.height() - self.header.height() - self.take_panel.minimumSizeHint().height() - 3 * _GAP
        self.monitor.setFixedHeight(min(room, self.monitor.width() * 9 // 16) // 18 * 18)

    def _bind(self) -> dict[str, Callable[[], None]]:
        """A key sends its command even when its button is dimmed: the picture may be behind fast fingers."""
        commands: dict[str, Command] = {
            keys.STOP: Propose("stop"),
            keys.CONTINUE: Propose("continue"),
            **{name: press for press, name in keys.PRESSES.items()},
            **{name: Propose(number) for name, number in keys.NUMBERS.items()},
        }
        starts = zip(keys.STARTS, self.start_panel.starts, strict=False)
        return {
            **{name: functools.partial(self._rig.submit, command) for name, command in commands.items()},
            **{name: functools.partial(self.start_panel.start, game) for name, game in starts},
            keys.TAKE: lambda: self._rig.submit(Take(self.seq_shown)),
            keys.NAME: self.start_panel.name.edit,
            keys.LINE_CHECK: self.line_check_page.open,
            keys.HOST: self.outputs.host_text.edit,
            **self.outputs.actions_by_key,
        }

    def _action_for(self, name: str) -> Callable[[], None] | None:
        if move := keys.letters_of(self._rig.snapshot.desk).get(name):
            return functools.partial(self._rig.submit, Propose(move))
        return self.bindings.get(name)

    def _on_snapshot(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """On the show's thread. However fast commands come, at most one refresh is waiting."""
        if not self._refresh_due:
            self._refresh_due = True
            self._changed.emit()

    def _refresh(self) -> None:
        self._refresh_due = False
        self.snapshot = snapshot = self._rig.snapshot
        self.monitor.stage.show_state(read_state(snapshot.view))
        for panel in (self.header, self.start_panel, self.prospects, self.floor, self.outputs):
            panel.present(snapshot)
        self._present_controls()
        self._tick()
        # Not yet seen: a TAKE that is already waiting in the event queue was pressed for the picture before.
        QTimer.singleShot(0, self, functools.partial(setattr, self, "seq_shown", snapshot.view["seq"]))

    def _present_controls(self) -> None:
        self.take_panel.present(self.snapshot, isinstance(QApplication.focusWidget(), Field))

    def _tick(self) -> None:
        log, health = self._rig.log, self._rig.health()
        if lines := log.after(self._log_read):
            self._log_read = lines[-1].number
            self.log.add(lines)
            self.header.notice(lines)
        self.line_check.present(health)
        self.header.tick(log.now(), health)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._rig.live and self._rig.snapshot.view["outcome"] == "playing" and event.spontaneous():
            buttons = QMessageBox.StandardButton
            question = "A live game is being played. It is saved, and will resume on hold. Close the console?"
            if (
                QMessageBox.question(self, "Close?", question, buttons.Close | buttons.Cancel, buttons.Cancel)
                != buttons.Close
            ):
                event.ignore()
                return
        self._ticker.stop()
        self.line_check_page.hide()
        self._refresh_due = True  # for good: nothing more is to be drawn
        if app := QApplication.instance():
            app.removeEventFilter(self.keys)
        self.closed.emit()
