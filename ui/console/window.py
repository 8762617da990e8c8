"""The console's window: lays the pages out, feeds them snapshots and binds the keys.

When the show has a new snapshot, its thread only sends a signal. Qt's thread then takes the latest snapshot and shows
it everywhere. What changes without a command, such as the clock, the log and the line check, is read ten times a
second.
"""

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
from ui.console.pages.copies import CopiesPage
from ui.console.pages.page import Page
from ui.console.pages.play import PlayPage
from ui.console.pages.rulings import RulingsPage
from ui.console.panels.floor import FloorPanel
from ui.console.panels.header import LIVE, REHEARSAL, Header
from ui.console.panels.log import LogPanel
from ui.console.panels.prospects import ProspectsPanel
from ui.console.panels.tabs import Tabs
from ui.console.panels.take import TakeBar
from ui.console.stale_input import StaleInputFilter
from ui.console.wiring import page_makers
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.field import Field
from ui.widgets.style import GAP

_TICK_MS = 100


class ConsoleWindow(QWidget):
    closed = Signal()
    _snapshot_changed = Signal()

    def __init__(self, show: RunningShow, theme: LoadedTheme, role_switcher: RoleSwitcher | None = None) -> None:
        super().__init__()
        self._show = show
        self.snapshot = show.snapshot  # the one that is being shown
        self.seq_shown = -1
        self._doubts_shown = 0
        self._refresh_due = False
        self._finished = False
        self.setWindowTitle(f"{'LIVE' if show.live else 'Rehearsal'} console · mmc-studio")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.header = Header(LIVE if show.live else REHEARSAL)
        self.play = PlayPage(show.submit, self._take, self._undo, theme)
        self.play.monitor.frame_clock.failed.connect(functools.partial(show.log.failed, "The monitor"))
        self.take_bar = TakeBar(self._take)
        self.prospects = ProspectsPanel()
        self.log = LogPanel(show.log)
        self.floor = FloorPanel(show.submit)
        self._page_makers = page_makers(show, role_switcher, theme, lambda: self.turn_to(PlayPage))
        self.pages: dict[type[Page], Page] = {PlayPage: self.play}  # those that have been made
        self.page: Page = self.play
        self.tabs = Tabs([PlayPage, *self._page_makers], self.turn_to)
        self._lay_out()

        self.bindings = self._bind_keys()
        self.keys = keys.KeyMap(self._action_for_key, self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._stale_input = StaleInputFilter(show.live, show.log, self)
        app.installEventFilter(self.keys)
        app.installEventFilter(self._stale_input)  # The last to be installed is the first to be asked.
        app.focusChanged.connect(self._present_take)
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._snapshot_changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        show.listen(self._on_snapshot)
        self._refresh()
        self.setFocus()

    def turn_to(self, kind: type[Page]) -> None:
        self.setFocus()  # Otherwise the page's first field would take the keyboard.
        if kind not in self.pages:
            self.pages[kind] = self._page_makers[kind]()
            self._stack.addWidget(self.pages[kind])
        self.page = self.pages[kind]
        self._stack.setCurrentWidget(self.page)
        self.take_bar.setVisible(self.page is not self.play)
        self._refresh()

    def finish(self) -> None:
        """Stops all that the window does, with no question asked."""
        self._finished = True
        self._ticker.stop()
        self.prospects.odds_job.cancel()
        for page in self.pages.values():
            page.hide()
            page.finish()
        app = QApplication.instance()
        if app:
            app.removeEventFilter(self.keys)
            app.removeEventFilter(self._stale_input)
        self.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._finished:
            return
        if self._show.snapshot.live_game_in_play and not self._ask_whether_to_close():
            event.ignore()
            return
        self.finish()
        self.closed.emit()

    def _ask_whether_to_close(self) -> bool:
        close = QMessageBox.StandardButton.Close
        cancel = QMessageBox.StandardButton.Cancel
        question = "A live game is being played. It is saved, and will resume on hold. Close the console?"
        return QMessageBox.question(self, "Close?", question, close | cancel, cancel) == close

    def _lay_out(self) -> None:
        self._stack = QStackedWidget()
        # A page's wish for more room is ignored, so that the side column keeps its width.
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._stack.addWidget(self.play)
        main = QVBoxLayout()
        main.addWidget(self._stack, 1)
        main.addWidget(self.take_bar)
        self.take_bar.hide()
        side = QVBoxLayout()
        side.addWidget(self.prospects)
        side.addWidget(self.log, 1)
        side.addWidget(self.floor)
        body = QHBoxLayout()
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

    # Keys

    def _bind_keys(self) -> dict[str, Callable[[], object]]:
        """A key sends its command even when its button is dimmed, since fast fingers can be ahead of the window."""
        commands: dict[str, Command] = {
            keys.STOP: Propose("stop"),
            keys.CONTINUE: Propose("continue"),
            **{key: press for press, key in keys.PRESSES.items()},
            **{key: Propose(move) for move, key in keys.MOVES.items()},
        }
        start_panel = self.play.start_panel
        outputs = self.play.outputs
        return {
            **{key: functools.partial(self._show.submit, command) for key, command in commands.items()},
            **{key: functools.partial(start_panel.start, game) for game, key in keys.start_keys().items()},
            **{kind.key: functools.partial(self.turn_to, kind) for kind in self.tabs.tabs},
            **dict.fromkeys(keys.UNDOS, self._undo),
            keys.TAKE: self._take,
            keys.REDRAW: self._redraw,
            keys.LOCK: self._toggle_lock,
            keys.NAME: lambda: self._type_in(start_panel.name),
            keys.HOST: lambda: self._type_in(outputs.host_text),
            keys.MUTE: outputs.toggle_mute,
            keys.LINEUP: outputs.toggle_lineup,
            keys.QUIETER: outputs.turn_down,
            keys.LOUDER: outputs.turn_up,
            "Up": lambda: self._step_through_rows(-1),
            "Down": lambda: self._step_through_rows(1),
        }

    def _action_for_key(self, key: str) -> Callable[[], object] | None:
        move = keys.letter_keys(self._show.snapshot.prompts).get(key)
        return functools.partial(self._show.submit, Propose(move)) if move else self.bindings.get(key)

    def _take(self) -> None:
        self._show.submit(EndPickUp() if self.snapshot.state.pickup else Take(self.seq_shown))

    def _undo(self) -> None:
        self._show.submit(Undo(by=self._producer()))

    def _redraw(self) -> None:
        self._show.submit(Redraw(by=self._producer()))

    def _toggle_lock(self) -> None:
        self._show.submit(LockRemotes(not self._show.snapshot.state.carried_over.locked))

    def _producer(self) -> str:
        page = self.pages.get(RulingsPage)
        return page.by.text() if isinstance(page, RulingsPage) else self._show.settings.producer

    def _type_in(self, field: Field) -> None:
        self.turn_to(PlayPage)
        field.edit()

    def _step_through_rows(self, by: int) -> None:
        if self.page.rows:
            self.page.rows.step(by)

    # Showing the show

    def _on_snapshot(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """This runs on the show's thread. However fast commands come, at most one refresh is waiting."""
        if not self._refresh_due and not self._finished:
            self._refresh_due = True
            self._snapshot_changed.emit()

    def _refresh(self) -> None:
        if self._finished:
            return
        self._refresh_due = False
        snapshot = self._show.snapshot
        self.snapshot = snapshot
        self._present_take()
        # A Space that is already in Qt's queue was pressed before this snapshot could be seen, so it must not take it.
        QTimer.singleShot(0, self, lambda: self._note_shown(snapshot))
        to_do: dict[type[Page], int] = {
            RulingsPage: len(snapshot.played_index.unexplained),
            CopiesPage: self._doubts_shown,
        }
        updates: list[Callable[[], None]] = [
            lambda: self.play.present(snapshot),
            lambda: self.header.present(snapshot.view, snapshot.state.carried_over.locked),
            lambda: self.tabs.present(snapshot, type(self.page), to_do),
            lambda: self.prospects.present(snapshot),
            lambda: self.floor.present(snapshot),
        ]
        if self.page is not self.play:
            updates.append(lambda: self.page.present(snapshot))
        for update in (*updates, self._tick):
            with self._show.log.catching_failures("Part of the console"):  # One that fails must not stop the others.
                update()

    def _note_shown(self, snapshot: Snapshot) -> None:
        self.seq_shown = snapshot.state.seq

    def _present_take(self) -> None:
        typing = isinstance(QApplication.focusWidget(), Field)
        self.play.take_panel.present(self.snapshot, typing)
        self.take_bar.present(self.snapshot, typing)

    def _tick(self) -> None:
        self._stale_input.note_running()
        if self._doubts_shown != len(self._show.doubts):
            self._doubts_shown = len(self._show.doubts)
            self._snapshot_changed.emit()
        health = [*self._show.health(), *_chest_warning(self.snapshot)]
        now = self._show.log.now()
        self.header.notice(self.log.add_new_lines())
        self.header.tick(now, health, self.snapshot.timecode_at(now)[: len("HH:MM:SS")])
        self.play.line_check.present(health)
        self.page.tick()


def _chest_warning(snapshot: Snapshot) -> list[Health]:
    warning = snapshot.prompts.warning
    if not warning:
        return []
    if snapshot.state.in_hand().seen_but_closed:
        return [Health("Chests", "warning", "value known", f"{warning} {keys.REDRAW} does that.")]
    return [Health("Chests", "warning", "refill them", warning)]
