"""The console's window: lays the pages out, feeds them snapshots and binds the keys.

When the show has a new snapshot, its thread only sends a signal. Qt's thread then takes the latest snapshot and shows
it everywhere. What changes without a command, such as the clock, the log and the line check, is read ten times a
second.
"""

import functools
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMessageBox, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.show.commands import Press, Propose, Take
from studio.show.console_commands import EndPickUp, LockRemotes
from studio.show.for_operator.ruling_prompts import describe_costly_undo
from studio.show.for_operator.throw_prompts import throw_prompt
from studio.show.in_charge import name_of
from studio.show.rulings import Redraw, Undo
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.key_bindings import meaning_of_letter, play_bindings
from ui.console.keyboard import Keyboard
from ui.console.pages.page import Page
from ui.console.pages.play import PlayPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.settle import SettlePage
from ui.console.pages.setup import SetupPage
from ui.console.panels.every_page.floor import FloorPanel
from ui.console.panels.every_page.header import Header
from ui.console.panels.every_page.log import LogPanel
from ui.console.panels.every_page.note_field import NoteField
from ui.console.panels.every_page.prospects import ProspectsPanel
from ui.console.panels.every_page.tabs import Tabs
from ui.console.panels.play.take import KeyboardState, TakeActions, TakeBar
from ui.console.reading_time import ReadingTime
from ui.console.second_press import SecondPress
from ui.console.stale_input import StaleInputFilter
from ui.console.throw_actions import ThrowActions
from ui.console.typing_guard import Action
from ui.console.warnings import snapshot_warnings, typing_warnings
from ui.console.wiring import PAGES_OF_THE_SETTINGS, Navigation, page_makers, play_page
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.field import Field
from ui.widgets.key_cleaner import KeyCleaner
from ui.widgets.style import GAP
from ui.widgets.zoom import zoom_fixed_sizes, zoom_to_fit

_TICK_MS = 100


class ConsoleWindow(QWidget):
    closed = Signal()
    real_show_wanted = Signal()
    _snapshot_changed = Signal()

    def __init__(self, show: RunningShow, theme: LoadedTheme, role_switcher: RoleSwitcher | None = None) -> None:
        super().__init__()
        self._show = show
        self.snapshot = show.snapshot  # the one that is being shown
        self.reading_time = ReadingTime(show.clock)
        self._keyboard_state = KeyboardState()
        self._doubts_shown = 0
        self._refresh_due = False
        self._finished = False
        self.setWindowTitle(f"{name_of(show.snapshot.console_state)} console · mmc-studio")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.header = Header(show.snapshot.console_state)
        self._stack = QStackedWidget()
        self.second_press = SecondPress(show.submit, lambda: self.snapshot, self._stack)
        self._submit = submit = self.second_press.submit
        self.keyboard = Keyboard(self._action_for_key, show.clock, self)
        self._throws = ThrowActions(submit, show.clock, show.log)
        take_actions = TakeActions(self._take, self._reject, self._undo, self._throws)
        self.play = play_page(show, submit, take_actions, theme)
        self.play.monitor.show_folder = show.folder
        self.play.monitor.frame_clock.failed.connect(functools.partial(show.log.failed, "The monitor"))
        self.take_bar = TakeBar(take_actions)
        self.prospects = ProspectsPanel()
        self.log = LogPanel(show.log, show.timecode_at)
        self.note_field = NoteField(submit)
        self.log.add(self.note_field)
        self.floor = FloorPanel(submit, self._make_note, self.keyboard.toggle_lock)
        navigation = Navigation(self.turn_to, self._has_unsaved_set_up, self.real_show_wanted.emit, self._rule_on)
        self._page_makers = page_makers(show, submit, role_switcher, theme, navigation)
        self._settings_of_pages = show.settings
        self.pages: dict[type[Page], Page] = {PlayPage: self.play}  # those that have been made
        self.page: Page = self.play
        self.tabs = Tabs([PlayPage, *self._page_makers], self.turn_to)
        self._lay_out()

        self._bindings = self._bind_keys()
        self.more_keys: Mapping[str, Action] = {}
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._stale_input = StaleInputFilter(show.snapshot.is_on_air, show.log, self)
        self._event_filters = (self.keyboard, KeyCleaner(self), self._stale_input)  # The last is asked first.
        for event_filter in self._event_filters:
            app.installEventFilter(event_filter)
        app.focusChanged.connect(self._note_focus)
        self.keyboard.changed.connect(self._present_keyboard_state)
        # On Windows an ordinary timer waits until the thread is idle, so two busy monitors would seem to be a freeze.
        self._ticker = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._snapshot_changed.connect(self._refresh, Qt.ConnectionType.QueuedConnection)
        show.listen(self._on_snapshot)
        self._refresh()
        self.setFocus()

    def turn_to(self, kind: type[Page]) -> None:
        self.setFocus()  # Otherwise the page's first field would take the keyboard.
        self._forget_pages_of_old_settings()
        if kind not in self.pages:
            self.pages[kind] = self._page_makers[kind]()
            self._stack.addWidget(self.pages[kind])
            zoom_fixed_sizes(self.pages[kind])
        self.page = self.pages[kind]
        self._stack.setCurrentWidget(self.page)
        self.take_bar.setVisible(self.page is not self.play)
        self._refresh()

    def finish(self) -> None:
        """Stops all that the window does, with no question asked."""
        self._finished = True
        self._ticker.stop()
        self.keyboard.typing.unlock()
        self.prospects.odds_job.cancel()
        for page in self.pages.values():
            page.hide()
            page.finish()
        app = QApplication.instance()
        if app:
            for event_filter in self._event_filters:
                app.removeEventFilter(event_filter)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom_to_fit(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._finished:
            return
        if (self._show.snapshot.is_on_air or self._show.unsettled) and not self._ask_whether_to_close():
            event.ignore()
            return
        self.finish()
        self.closed.emit()

    def _forget_pages_of_old_settings(self) -> None:
        if self._show.settings != self._settings_of_pages:
            self._settings_of_pages = self._show.settings
            for kind in PAGES_OF_THE_SETTINGS:
                if kind in self.pages and self.pages[kind] is not self.page:
                    self.pages.pop(kind).deleteLater()

    def _rule_on(self, game: int) -> None:
        self.turn_to(RulingsPage)
        assert isinstance(self.page, RulingsPage)
        self.page.choose_game(game)

    def _has_unsaved_set_up(self) -> bool:
        page = self.pages.get(SetupPage)
        return isinstance(page, SetupPage) and page.has_unsaved_change

    def _ask_whether_to_close(self) -> bool:
        """Asks the operator. A system that is shutting down closes windows too, and that must not end a live show."""
        close = QMessageBox.StandardButton.Close
        cancel = QMessageBox.StandardButton.Cancel
        question = "End the live show, and close the console? The boards go blank, and the record is kept."
        if self._show.snapshot.live_game_in_play:
            question = "A live game is being played. It is saved, and will resume on hold. Close the console?"
        elif not self._show.snapshot.is_on_air:
            question = "Close the console, and leave it like that?"
        question = f"{self._show.unsettled}\n\n{question}".strip()
        return QMessageBox.question(self, "Close?", question, close | cancel, cancel) == close

    def _lay_out(self) -> None:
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

    def _bind_keys(self) -> dict[str, Action]:
        return {
            **play_bindings(self.play, self._submit, lambda: self.turn_to(PlayPage)),
            **{kind.key: functools.partial(self.turn_to, kind) for kind in self.tabs.tabs},
            **dict.fromkeys(keys.UNDOS, self._undo),
            keys.TAKE: self._take,
            keys.REJECT: self._reject,
            keys.REDRAW: lambda: self._submit(Redraw(by=self._producer())),
            keys.LOCK_REMOTES: self._toggle_lock,
            keys.NOTE: self._make_note,
            "Up": lambda: self._step_through_rows(-1),
            "Down": lambda: self._step_through_rows(1),
        }

    def _action_for_key(self, key: str) -> Action | None:
        """Gives what a key does now, or None. Letters and digits mean something only on the Play page."""
        if len(key) == 1 and self.page is not self.play:
            return None
        move = keys.letter_keys(self._show.snapshot.prompts).get(key)
        if move:
            return functools.partial(self._submit, Propose(move))
        return {**self.more_keys, **self._bindings, **self._throws.waiting_keys(), **self.page.own_keys()}.get(key)

    def _take(self) -> None:
        pickup = self.snapshot.state.pickup
        self._submit(EndPickUp() if pickup and not pickup.waits else Take(self.reading_time.seq_read))

    def _reject(self) -> None:
        self._submit(EndPickUp() if self.snapshot.state.pickup else Press.REJECT)

    def _undo(self) -> None:
        """Undoes a beat. Only the Play page shows what that costs, so on any other a first press says it."""
        undo = Undo(by=self._producer())
        if self.page is self.play:
            self._submit(undo)
        else:
            self._submit(undo, describe_costly_undo)

    def _make_note(self) -> None:
        self.note_field.stamp(self._show.timecode_at(self._show.log.now()))

    def _toggle_lock(self) -> None:
        self._show.submit(LockRemotes(not self._show.snapshot.state.carried_over.locked))

    def _producer(self) -> str:
        """Gives the name that is typed under Who, on the open page or else on the Rulings page."""
        for page in (self.page, self.pages.get(RulingsPage)):
            if isinstance(page, RulingsPage | SettlePage):
                return page.who_and_why.by.text()
        return self._show.settings.producer

    def _step_through_rows(self, by: int) -> None:
        if self.page.rows:
            self.page.rows.step(by)

    # Showing the show

    def _on_snapshot(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """Asks Qt's thread for a refresh, from the show's. However fast commands come, at most one is waiting."""
        if not self._refresh_due and not self._finished:
            self._refresh_due = True
            self._snapshot_changed.emit()

    def _refresh(self) -> None:
        if self._finished:
            return
        self._refresh_due = False
        snapshot = self._show.snapshot
        if snapshot.state.beat_id != self.snapshot.state.beat_id:
            self.second_press.confirmation.disarm()
        self.snapshot = snapshot
        self._present_keyboard_state()
        # A Space that is already in Qt's queue was pressed before this snapshot could be seen, so it must not take it.
        QTimer.singleShot(0, self, lambda: self._note_shown(snapshot))
        to_do: dict[type[Page], int] = {
            SettlePage: self._doubts_shown + len(snapshot.questions),
            SetupPage: self._has_unsaved_set_up(),
        }
        updates: list[Callable[[], None]] = [
            lambda: self.play.present(snapshot),
            lambda: self._present_throw(snapshot),
            lambda: self.header.present(snapshot.view),
            lambda: self.tabs.present(type(self.page), to_do),
            lambda: self.prospects.present(snapshot),
            lambda: self.floor.present(snapshot),
        ]
        if self.page is not self.play:
            updates.append(lambda: self.page.present(snapshot))
        for update in (*updates, self._tick):
            with self._show.log.catching_failures("Part of the console"):  # One that fails must not stop the others.
                update()

    def _present_throw(self, snapshot: Snapshot) -> None:
        prompt = throw_prompt(snapshot)
        self.play.throws.present(prompt)
        self.take_bar.present_throw(prompt)
        self._throws.note_shown(prompt)

    def _note_shown(self, snapshot: Snapshot) -> None:
        self.reading_time.note_shown(snapshot)
        if self._read_keyboard_state() != self._keyboard_state:
            self._present_keyboard_state()

    def _note_focus(self) -> None:
        if isinstance(QApplication.focusWidget(), Field) and self.keyboard.typing.is_locked:
            self.keyboard.typing.unlock()  # The operator has found the field that the words were meant for.
        self._present_keyboard_state()

    def _read_keyboard_state(self) -> KeyboardState:
        typing = self.keyboard.typing
        hint = keys.TAKE
        if self.keyboard.is_locked:
            hint = f"The keyboard is locked: {keys.LOCK_KEYBOARD}, then Space"
        elif typing.is_locked:
            hint = "Press Esc, then Space"
        elif isinstance(QApplication.focusWidget(), Field):
            hint = "Press Enter to leave the field, then Space"
        elif typing.letter:
            hint = "Too soon: wait, then Space" if typing.took_too_soon else "One moment"
        return KeyboardState(
            hint, typing.letter, meaning_of_letter(typing.letter, self.snapshot), self.reading_time.is_being_read
        )

    def _present_keyboard_state(self) -> None:
        self._keyboard_state = self._read_keyboard_state()
        self.play.take_panel.present(self.snapshot, self._keyboard_state)
        self.take_bar.present(self.snapshot, self._keyboard_state)
        self.floor.present_lock(self.keyboard.is_locked)
        self.tabs.present_flags(self.snapshot, self.keyboard.is_locked)

    def _tick(self) -> None:
        self._stale_input.note_running()
        if self._doubts_shown != len(self._show.doubts) or self.snapshot is not self._show.snapshot:
            self._doubts_shown = len(self._show.doubts)
            self._on_snapshot(self._show.snapshot, ())
        if self._read_keyboard_state() != self._keyboard_state:
            self._present_keyboard_state()
        health = [*snapshot_warnings(self.snapshot), *self._show.health()]
        now = self._show.log.now()
        self.header.notice(self.log.add_new_lines())
        troubles = [*typing_warnings(self.keyboard.typing), *health]
        self.header.tick(now, troubles, self._show.timecode_at(now)[: len("HH:MM:SS")])
        self.header.present_ltc(self._show.timecode_input.state, self._show.timecode_input.health())
        self.header.present_tally(self._show.publisher.boards.tally())
        self.play.line_check.present(health)
        self.page.tick()
