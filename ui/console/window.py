"""The console's window: lays the pages out, feeds them snapshots and binds the keys."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMessageBox, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.health import Health
from studio.show.commands import Command, EndPickUp, LockRemotes, Propose, Take
from studio.show.rulings import Redraw, Undo
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.chests import ChestsPage
from ui.console.pages.control_room import ControlRoomPage
from ui.console.pages.line_check import LineCheckPage
from ui.console.pages.page import Page
from ui.console.pages.paperwork import PaperworkPage
from ui.console.pages.play import PlayPage
from ui.console.pages.rules import RulesPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.rundown import RundownPage
from ui.console.pages.show import ShowPage
from ui.console.panels.header import Header
from ui.console.panels.prospects import ProspectsPanel
from ui.console.panels.side import FloorPanel, LogPanel
from ui.console.panels.tabs import Tabs
from ui.console.panels.take import TakeBar
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.field import Field
from ui.widgets.style import GAP

_TICK_MS = 100


class ConsoleWindow(QWidget):
    closed = Signal()
    _changed = Signal()

    def __init__(
        self, running_show: RunningShow, loaded_theme: LoadedTheme, role_switcher: RoleSwitcher | None = None
    ) -> None:
        super().__init__()
        self._running_show = running_show
        self.snapshot = running_show.snapshot
        self.seq_shown = -1
        self._log_read = 0
        self._refresh_due = False
        self.setWindowTitle(f"{'LIVE' if running_show.live else 'Rehearsal'} console · mmc-studio")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.header = Header("LIVE" if running_show.live else "REHEARSAL")
        self.play, self.take_bar = (
            PlayPage(running_show.submit, self._take, self._undo, loaded_theme),
            TakeBar(self._take),
        )
        self.prospects, self.log, self.floor = (
            ProspectsPanel(running_show.log),
            LogPanel(),
            FloorPanel(running_show.submit),
        )
        # Each is made when it is first wanted, so that a restarted console is back sooner.
        self._makers: dict[type[Page], Callable[[], Page]] = {
            RundownPage: lambda: RundownPage(running_show, lambda: self.turn_to(PlayPage.title)),
            RulingsPage: lambda: RulingsPage(running_show, loaded_theme),
            ChestsPage: lambda: ChestsPage(running_show),
            PaperworkPage: lambda: PaperworkPage(running_show),
            RulesPage: lambda: RulesPage(running_show, loaded_theme),
            ControlRoomPage: lambda: ControlRoomPage(running_show),
            LineCheckPage: lambda: LineCheckPage(running_show, loaded_theme.theme.sounds),
            ShowPage: lambda: ShowPage(running_show, role_switcher),
        }
        self.play.monitor.frame_clock.failed.connect(functools.partial(running_show.log.failed, "The monitor"))
        self.pages: dict[str, Page] = {}
        self.page: Page | None = None
        self._page_keys = {PlayPage.title: PlayPage.key} | {page.title: page.key for page in self._makers}
        self.tabs = Tabs(self._page_keys, self.turn_to)
        self._lay_out()
        self.bindings = self._bind()
        self.keys = keys.KeyMap(self._action_for, self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.installEventFilter(self.keys)
        app.focusChanged.connect(self._present_controls)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        self._refresh()
        self.setFocus()
        running_show.controller.listen(self._on_snapshot)

    def _lay_out(self) -> None:
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # no page moves the sides
        self._stack.addWidget(self.play)
        main, side, body = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        main.addWidget(self._stack, 1)
        main.addWidget(self.take_bar)
        self.take_bar.hide()
        for panel in (self.prospects, self.log, self.floor):
            side.addWidget(panel, int(panel is self.log))
        body.setContentsMargins(GAP, 0, GAP, GAP)
        body.setSpacing(GAP)
        body.addLayout(main, 78)
        body.addLayout(side, 22)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(6)
        whole.addWidget(self.header)
        whole.addWidget(self.tabs)
        whole.addLayout(body, 1)
        self.setMinimumSize(1100, 680)
        self.resize(1366, 740)

    def turn_to(self, title: str) -> None:
        self.setFocus()  # or the page's first field would take the keyboard
        if title not in self.pages and (kind := next((each for each in self._makers if each.title == title), None)):
            self.pages[title] = self._makers[kind]()
            self._stack.addWidget(self.pages[title])
        self.page = self.pages.get(title)
        self._stack.setCurrentWidget(self.page or self.play)
        self.take_bar.setVisible(self.page is not None)
        self._refresh()

    def _bind(self) -> dict[str, Callable[[], None]]:
        """A key sends its command even when its button is dimmed: the picture may be behind fast fingers."""
        commands: dict[str, Command] = {
            keys.STOP: Propose("stop"),
            keys.CONTINUE: Propose("continue"),
            **{name: press for press, name in keys.PRESSES.items()},
            **{name: Propose(number) for name, number in keys.NUMBERS.items()},
        }
        start_panel, outputs = self.play.start_panel, self.play.outputs
        starts = zip(keys.STARTS, start_panel.starts, strict=False)
        return {
            **{name: functools.partial(self._running_show.submit, command) for name, command in commands.items()},
            **{name: functools.partial(start_panel.start, game) for name, game in starts},
            **{name: functools.partial(self.turn_to, title) for title, name in self._page_keys.items()},
            **dict.fromkeys(keys.UNDOS, self._undo),
            keys.TAKE: self._take,
            keys.REDRAW: lambda: self._running_show.submit(Redraw(by=self._producer())),
            keys.LOCK: lambda: self._running_show.submit(
                LockRemotes(not self._running_show.snapshot.state.carried_over.locked)
            ),
            keys.NAME: lambda: self._type_in(start_panel.name),
            keys.HOST: lambda: self._type_in(outputs.host_text),
            "Up": lambda: self._step(-1),
            "Down": lambda: self._step(1),
            **outputs.actions_by_key,
        }

    def _action_for(self, name: str) -> Callable[[], None] | None:
        if move := keys.letters_of(self._running_show.snapshot.prompts).get(name):
            return functools.partial(self._running_show.submit, Propose(move))
        return self.bindings.get(name)

    def _take(self) -> None:
        self._running_show.submit(EndPickUp() if self.snapshot.state.pickup else Take(self.seq_shown))

    def _undo(self) -> None:
        self._running_show.submit(Undo(by=self._producer()))

    def _producer(self) -> str:
        page = self.pages.get(RulingsPage.title)
        return page.by.text() if isinstance(page, RulingsPage) else self._running_show.settings.producer

    def _type_in(self, field: Field) -> None:
        self.turn_to(PlayPage.title)
        field.edit()

    def _step(self, by: int) -> None:
        if self.page and self.page.rows:
            self.page.rows.step(by)

    def _on_snapshot(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """On the show's thread. However fast commands come, at most one refresh is waiting."""
        if not self._refresh_due:
            self._refresh_due = True
            self._changed.emit()

    def _refresh(self) -> None:
        self._refresh_due = not self._ticker.isActive()  # for good, once the window has closed
        self.snapshot = snapshot = self._running_show.snapshot
        controller = self._running_show.controller
        # Not yet seen: a TAKE that is already waiting in the event queue was pressed for the picture before.
        self._present_controls()
        QTimer.singleShot(0, self, functools.partial(setattr, self, "seq_shown", snapshot.view["seq"]))
        waiting = {RulingsPage.title: len(controller.played_index.unexplained)}
        parts: tuple[Callable[[], object], ...] = (
            lambda: self.play.monitor.follow(snapshot.view),
            lambda: self.header.present(snapshot.view, snapshot.state.carried_over.locked),
            lambda: self.tabs.present(snapshot, (self.page or self.play).title, waiting),
            lambda: self.play.start_panel.present(snapshot, next(iter(controller.coming()), None)),
            *(functools.partial(each.present, snapshot) for each in (self.prospects, self.floor, self.play.outputs)),
            lambda: self.page.present(snapshot) if self.page else None,
            self._tick,
        )
        for part in parts:
            with self._running_show.log.containing("Part of the console"):
                part()

    def _present_controls(self) -> None:
        typing = isinstance(QApplication.focusWidget(), Field)
        self.play.take_panel.present(self.snapshot, typing)
        self.take_bar.present(self.snapshot, typing)

    def _tick(self) -> None:
        log, health = self._running_show.log, self._running_show.health()
        if warning := self.snapshot.prompts.warning:
            hint = f" {keys.REDRAW} does that." if self.snapshot.state.in_hand().known else ""
            health.append(Health("Chests", "warning", "value known" if hint else "refill them", warning + hint))
        if lines := log.after(self._log_read):
            self._log_read = lines[-1].number
            self.log.add(lines)
            self.header.notice(lines)
        self.play.line_check.present(health)
        self.header.tick(now := log.now(), health, self._running_show.controller.timecode(now)[:8])
        if self.page:
            self.page.tick()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (
            self._running_show.live
            and self._running_show.snapshot.state.unfinished
            and self._ticker.isActive()
            and not self._may_close()
        ):
            event.ignore()
        elif self._ticker.isActive():
            self.finish()
            self.closed.emit()

    def finish(self) -> None:
        """Stops all that the window does, with no question asked."""
        self._ticker.stop()
        self.prospects.odds_job.ask(None)
        for page in self.pages.values():
            page.hide()
            page.finish()
        self._refresh_due = True
        if app := QApplication.instance():
            app.removeEventFilter(self.keys)
        self.hide()

    def _may_close(self) -> bool:
        close, cancel = QMessageBox.StandardButton.Close, QMessageBox.StandardButton.Cancel
        question = "A live game is being played. It is saved, and will resume on hold. Close the console?"
        return QMessageBox.question(self, "Close?", question, close | cancel, cancel) == close
