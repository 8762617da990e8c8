"""The console's window: lays the pages out, feeds them snapshots and binds the keys.

When the show has a new snapshot, its thread only sends a signal. Qt's thread then takes the latest snapshot and shows
it everywhere. What changes without a command, such as the clock, the log and the line check, is read ten times a
second.
"""

import functools
from collections.abc import Callable, Mapping
from concurrent.futures import Future

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QVBoxLayout, QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.show.commands import Propose
from studio.show.console_commands import LockRemotes
from studio.show.for_operator.games_to_load import chests_need_attention
from studio.show.for_operator.ruling_prompts import describe_costly_undo
from studio.show.for_operator.throw_prompts import throw_prompt
from studio.show.in_charge import name_of
from studio.show.rulings import Redraw, Undo
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.closing import may_close
from ui.console.key_bindings import play_bindings
from ui.console.keyboard import Keyboard
from ui.console.keyboard_state import keyboard_state
from ui.console.page_stack import PageStack
from ui.console.pages.chests import ChestsPage
from ui.console.pages.page import Page
from ui.console.pages.play import PlayPage
from ui.console.pages.rulings import RulingsPage
from ui.console.pages.settle import SettlePage
from ui.console.pages.studio import StudioPage
from ui.console.panels.every_page.flags import Flags
from ui.console.panels.every_page.floor import FloorPanel
from ui.console.panels.every_page.header import Header
from ui.console.panels.every_page.sound import SoundControls
from ui.console.panels.every_page.start import StartPanel
from ui.console.panels.every_page.tabs import Tabs
from ui.console.panels.play.take import KeyboardState, TakeActions, TakeBar
from ui.console.panels.side.column import SideColumn
from ui.console.panels.side.log import LogPanel
from ui.console.places import PAGES
from ui.console.second_press import SecondPress
from ui.console.stale_input import StaleInputFilter
from ui.console.taking import Taking
from ui.console.throw_actions import ThrowActions
from ui.console.typing_guard import Action
from ui.console.warnings import snapshot_warnings, typing_warnings
from ui.console.wiring import Navigation, page_makers, play_page
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets.field import Field
from ui.widgets.key_cleaner import KeyCleaner
from ui.widgets.style import GAP
from ui.widgets.zoom import fix_size, is_roomy, zoom_to_fit

_TICK_MS = 100
_SMALL_WIDTH = 1366


class ConsoleWindow(QWidget):
    closed = Signal()
    real_show_wanted = Signal()
    _snapshot_changed = Signal()

    def __init__(self, show: RunningShow, theme: LoadedTheme, role_switcher: RoleSwitcher | None = None) -> None:
        super().__init__()
        self._show = show
        self.theme = theme  # the one that its monitors have
        self.snapshot = show.snapshot  # the one that is being shown
        self.more_keys: Mapping[str, Action] = {}
        self._keyboard_state = KeyboardState()
        self._refresh_due = False
        self._finished = False
        self.setWindowTitle(f"{name_of(show.snapshot.console_state)} console · mmc-studio")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.pages = PageStack()
        self.second_press = SecondPress(show.submit, lambda: self.snapshot, self.pages)
        self._submit = submit = self.second_press.submit
        self.taking = Taking(submit, lambda: show.snapshot, show.clock, show.log, self)
        self.keyboard = Keyboard(self._action_for_key, self.taking.typing, self)
        self._throws = ThrowActions(submit, show.clock, show.log)
        take_actions = TakeActions(self.taking, self._undo, self._throws)
        self.header = Header(show.snapshot.console_state)
        self.tabs = Tabs(self.turn_to)
        self.flags = Flags()
        self.sound = SoundControls(submit)
        name = show.folder.resolve().name
        self.start_panel = StartPanel(submit, name, show.log.now(), lambda: show.settings.physical_chests)
        self.floor = FloorPanel(submit, lambda: show.timecode_at(show.log.now()), self.keyboard.toggle_lock)
        self.play = play_page(show, submit, take_actions, self.start_panel.order, theme)
        self.take_bar = TakeBar(take_actions)
        self.side = SideColumn(submit, LogPanel(show.log, show.timecode_at), self.play.monitor)
        navigation = Navigation(self.turn_to, self.press_tab, self.real_show_wanted.emit, self._rule_on)
        self.pages.makers = page_makers(show, submit, role_switcher, lambda: self.theme, self.play, navigation)
        self._bindings = self._bind_keys()
        self._lay_out()
        self._start()

    @property
    def page(self) -> Page:
        return self.pages.page

    def turn_to(self, kind: type[Page]) -> None:
        self.pages.turn_to(kind)
        self._suit_the_page()
        self._refresh()

    def finish(self) -> None:
        """Stops all that the window does, with no question asked."""
        self._finished = True
        self._ticker.stop()
        self.keyboard.typing.reset()
        self.side.prospects.odds_job.cancel()
        self.pages.finish()
        app = QApplication.instance()
        if app:
            for event_filter in self._event_filters:
                app.removeEventFilter(event_filter)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom_to_fit(self)
        self._suit_the_page()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._finished:
            return
        if not may_close(self._show, self):
            event.ignore()
            return
        self.finish()
        self.closed.emit()

    def _start(self) -> None:
        app, show = QApplication.instance(), self._show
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
        self.turn_to(PlayPage)

    def _rule_on(self, game: int) -> None:
        self.turn_to(RulingsPage)
        assert isinstance(self.page, RulingsPage)
        self.page.choose_game(game)

    # Layout

    def _lay_out(self) -> None:
        strip = QHBoxLayout()
        for part, share in ((self.tabs, 0), (self.flags, 1), (self.tabs.pages[ChestsPage], 0), (self.sound, 0)):
            strip.addWidget(part, share)
        self.start_panel.column.insertWidget(2, self.floor.note_field)  # It takes its room from the running order.
        rail = QVBoxLayout()
        rail.addWidget(self.start_panel, 1)
        rail.addWidget(self.floor)
        main = QVBoxLayout()
        main.addWidget(self.pages, 1)
        main.addWidget(self.take_bar)
        body = QHBoxLayout()
        body.addLayout(rail)
        body.addLayout(main, 1)
        body.addWidget(self.side)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(6)
        whole.addWidget(self.header)
        for line, share, bottom in ((strip, 0, 0), (body, 1, GAP)):
            line.setContentsMargins(GAP, 0, GAP, bottom)
            line.setSpacing(GAP)
            whole.addLayout(line, share)
        self.setMinimumSize(1100, 680)
        self.resize(_SMALL_WIDTH, 740)

    def _suit_the_page(self) -> None:
        """Sizes the columns beside the page. In a small window, only the Play page has room for the one at the side."""
        is_playing = self.page is self.play
        width = 310 if is_roomy(self) else 286 if self.width() >= _SMALL_WIDTH else 246
        for column in (self.start_panel, self.floor, self.side, self.sound):
            fix_size(column, width=width)
        self.take_bar.setVisible(not is_playing)
        self.start_panel.offer_key(is_playing)
        if not is_playing:
            self.take_bar.show_note(self.page.note)
        self.side.setVisible(is_playing or is_roomy(self))
        self.side.suit(self.page.shows_the_game)

    # Keys

    def _bind_keys(self) -> dict[str, Action]:
        return {
            **play_bindings(self.play, self.start_panel, self.sound, self._submit, lambda: self.turn_to(PlayPage)),
            **{kind.key: functools.partial(self.press_tab, kind, kind.key) for kind in PAGES},
            **{key: functools.partial(self.press_tab, StudioPage, key) for key in keys.STUDIO_PARTS},
            **dict.fromkeys(keys.UNDOS, self._undo),
            keys.REJECT: self.taking.reject,
            keys.REDRAW: lambda: self._submit(Redraw(by=self._producer())),
            keys.LOCK_REMOTES: lambda: self._submit(LockRemotes(not self._show.snapshot.state.carried_over.locked)),
            keys.NOTE: self.floor.make_note,
            "Up": lambda: self.page.step_through_rows(-1),
            "Down": lambda: self.page.step_through_rows(1),
        }

    def _action_for_key(self, key: str) -> Action | None:
        """Gives what a key does now, or None. Letters and digits mean something only on the Play page."""
        if key == keys.TAKE:
            return self.taking.take_as_shown()
        if len(key) == 1 and self.page is not self.play:
            return None
        if move := keys.letter_keys(self._show.snapshot.prompts).get(key):
            return functools.partial(self._submit, Propose(move))
        return {**self.more_keys, **self._bindings, **self._throws.waiting_keys(), **self.page.own_keys()}.get(key)

    def press_tab(self, kind: type[Page], key: str) -> None:
        self.turn_to(kind)
        self.page.opened_with(key)

    def _undo(self) -> Future[None]:
        """Undoes a beat. Only the Play page shows what that costs, so on any other a first press says it."""
        undo = Undo(by=self._producer())
        return self._submit(undo) if self.page is self.play else self._submit(undo, describe_costly_undo)

    def _producer(self) -> str:
        """Gives the name that is typed under Who, on the open page or else on the Rulings page."""
        for page in (self.page, self.pages.made.get(RulingsPage)):
            if isinstance(page, RulingsPage | SettlePage):
                return page.who_and_why.by.text()
        return self._show.settings.producer

    def _note_focus(self) -> None:
        if isinstance(QApplication.focusWidget(), Field) and self.keyboard.typing.is_wary:
            self.keyboard.typing.reset()  # The operator has found the field that the words were meant for.
        self._present_keyboard_state()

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
        self.snapshot = self.play.snapshot = snapshot
        self._present_keyboard_state()
        # A Space that is already in Qt's queue was pressed before this snapshot could be seen, so it must not take it.
        QTimer.singleShot(0, self, lambda: self._note_shown(snapshot))
        panels = (self.start_panel, self.play, self.side, self.floor, self.sound)
        updates: list[Callable[[Snapshot], None]] = [panel.present for panel in panels]
        updates += [self._present_throw, lambda _: self.header.present(snapshot.view)]
        if self.page is not self.play:
            updates.append(self.page.present)
        updates.append(lambda _: self._tick())
        for update in updates:
            with self._show.log.catching_failures("Part of the console"):  # One that fails must not stop the others.
                update(snapshot)

    def _present_throw(self, snapshot: Snapshot) -> None:
        prompt = throw_prompt(snapshot)
        self.play.contestant.present_throw(prompt)
        self.take_bar.present_throw(prompt)
        self._throws.note_shown(prompt)

    def _note_shown(self, snapshot: Snapshot) -> None:
        self.taking.reading_time.note_shown(snapshot)
        self._present_keyboard_state_if_changed()

    def _present_keyboard_state_if_changed(self) -> None:
        if keyboard_state(self.keyboard, self.taking.reading_time, self.snapshot) != self._keyboard_state:
            self._present_keyboard_state()

    def _present_keyboard_state(self) -> None:
        self._keyboard_state = keyboard_state(self.keyboard, self.taking.reading_time, self.snapshot)
        self.play.take_panel.present(self.snapshot, self._keyboard_state)
        self.take_bar.present(self.snapshot, self._keyboard_state)
        self.floor.present_lock(self.keyboard.is_locked)
        self.flags.present(self.snapshot, self.keyboard.is_locked)

    def _to_do(self) -> dict[type[Page], int]:
        """Counts what is waiting on each page: drafts, an offered look, things to settle, and chests to see to."""
        return {
            **{kind: int(page.has_unsaved_change) for kind, page in self.pages.made.items()},
            **({StudioPage: 1} if self._show.looks.standing().has_new_offer else {}),
            SettlePage: len(self._show.doubts) + len(self.snapshot.questions),
            ChestsPage: int(chests_need_attention(self.snapshot, self._show.settings.physical_chests)),
        }

    def _tick(self) -> None:
        show = self._show
        self._stale_input.note_running()
        if self.snapshot is not show.snapshot:
            self._on_snapshot(show.snapshot, ())
        self._present_keyboard_state_if_changed()
        health = [*snapshot_warnings(self.snapshot), *show.health()]
        now = show.log.now()
        self.header.notice(self.side.log.add_new_lines())
        troubles = [*typing_warnings(self.keyboard.typing, self.page is self.play), *health]
        self.header.tick(now, troubles, show.timecode_at(now)[: len("HH:MM:SS")])
        self.header.present_ltc(show.timecode_input.state, show.timecode_input.health())
        self.header.present_tally(show.publisher.boards.tally())
        self.tabs.present(type(self.page), self._to_do())
        self.start_panel.order.tick(now)
        self.side.present_health(health)
        self.page.tick()
