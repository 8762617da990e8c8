"""The spare's window: the game as it stands, and the confirmed action of taking over."""

from concurrent.futures import Future

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.common.errors import Refused
from studio.failover.spare.spare_console import SpareConsole
from studio.games.game import Outcome
from studio.games.picture import currency_in
from studio.show.in_charge import Event, can, name_of
from studio.show.public_view import View
from ui.console.panels.every_page.header import Header
from ui.console.panels.monitor import Monitor
from ui.console.panels.side.log import LogPanel
from ui.console.panels.studio.setup_choice import SetupChoicePanel
from ui.console.panels.tables import LineCheckPanel
from ui.graphics.engine.sprites import LoadedTheme
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Note
from ui.widgets.key_cleaner import KeyCleaner
from ui.widgets.style import GAP
from ui.widgets.threads.background import when_done
from ui.widgets.two_press_button import TwoPressButton
from ui.widgets.zoom import zoom_to_fit

TAKE_OVER = "Ctrl+T"
ANOTHER_SHOW = "Ctrl+O"
_TICK_MS = 100


class SpareWindow(QWidget):
    closed = Signal()
    another_show_wanted = Signal()

    def __init__(self, spare: SpareConsole, theme: LoadedTheme, role_switcher: RoleSwitcher) -> None:
        super().__init__()
        self._spare = spare
        self._role_switcher = role_switcher
        self._view_shown: View | None = None
        self.setWindowTitle(f"{name_of(spare.console_state)} console · mmc-studio")
        self.header = Header(spare.console_state)
        self.monitor = Monitor(theme)
        self.monitor.show_folder = spare.folder
        self.line_check = LineCheckPanel()
        self.log = LogPanel(spare.log, spare.timecode_at)
        self.why = Label(spare.why, 21, 600, elastic=True)
        self.why.setWordWrap(True)
        self.readiness = Note(18)
        self.readiness.setMinimumHeight(46)  # The confirmation appears here, and must not cut into the line above.
        self.take_over = TwoPressButton(
            f"TAKE OVER  ({TAKE_OVER}, twice)", self._take_over, self._describe_taking_over, style.ON_AIR, TAKE_OVER
        )
        self.choice = SetupChoicePanel(lambda key, use_theirs: self._follow_up(role_switcher.choose(key, use_theirs)))
        self.be_the_spare = TwoPressButton(
            "&Be the spare",
            lambda: self._follow_up(role_switcher.be_the_spare()),
            lambda: "Make this folder the show's spare. It reports to the other console, and passes on its games.",
        )
        self.be_the_spare.setVisible(can(spare.console_state, Event.BE_THE_SPARE))
        self.another_show = TwoPressButton(
            f"Follow another show  ({ANOTHER_SHOW}, twice)",
            self.another_show_wanted.emit,
            lambda: "Stop following this show, and go to the front door, where another can be opened.",
            key=ANOTHER_SHOW,
        )
        self._lay_out()
        self.installEventFilter(KeyCleaner(self))
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()
        self._tick()

    def finish(self) -> None:
        self._ticker.stop()
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom_to_fit(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish()
        self.closed.emit()

    def _lay_out(self) -> None:
        action = Panel()
        action.add(self.why, self.readiness, self.take_over)
        main = QVBoxLayout()
        main.addWidget(self.monitor, 1)
        main.addWidget(self.choice)
        main.addWidget(action)
        side = QVBoxLayout()
        side.addWidget(self.line_check, 2)
        side.addWidget(self.log, 3)
        side.addWidget(self.be_the_spare)
        side.addWidget(self.another_show)
        body = QHBoxLayout()
        body.setContentsMargins(GAP, 0, GAP, GAP)
        body.addLayout(main, 70)
        body.addLayout(side, 30)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(GAP)
        whole.addWidget(self.header)
        whole.addLayout(body, 1)
        self.resize(1366, 740)

    def _tick(self) -> None:
        view = self._spare.view
        if view and view != self._view_shown:
            self._view_shown = view
            self.monitor.follow(view)
            self.header.present(view)
        health = self._spare.health()
        now = self._spare.log.now()
        self.line_check.present(health)
        self.header.notice(self.log.add_new_lines())
        self.header.tick(now, health, self._spare.timecode_at(now)[: len("HH:MM:SS")])
        advice = dict.fromkeys(row.advice for row in health if row.advice)
        if advice:
            self.readiness.show_warning(" ".join(advice))
            if any(row.light == "bad" for row in health):
                self.readiness.set_colours(style.BAD_TEXT)
        elif self._spare.show_has_ended:
            self.readiness.show_message(
                "The show has been ended. Taking over puts it on air again, with the boards clear."
            )
        elif view:
            self.readiness.show_message(f"The {view['mode']} record is here, level with the boards.")
        else:
            self.readiness.show_message("There is no record yet.")
        self.choice.present(self._spare.setup_choices)
        self.take_over.setEnabled(view is not None and not self._spare.setup_choices)

    def _describe_taking_over(self) -> str:
        view = self._spare.view
        stops = " Another console is on air now, and will stop." if self._spare.another_is_on_air else ""
        if self._spare.show_has_ended:
            return "This show has been ended. Put it on air again, from this console. Every prize from then on is real."
        if view is None or view["outcome"] is None:
            return f"Take the show over, before its first game.{stops}"
        standing = Outcome(view["outcome"]).describe_standing(view["bank"], view["winnings"], currency_in(view))
        return f"Take the show over at {view['contestant'] or 'a walk-on'}, {view['title']} ({standing}).{stops}"

    def _take_over(self) -> None:
        self._follow_up(self._role_switcher.take_over())

    def _follow_up(self, change: Future[None]) -> None:
        when_done(change, self, self._warn_if_refused)

    def _warn_if_refused(self, change: Future[None]) -> None:
        try:
            change.result()
        except Refused as refusal:
            self._spare.log.write("warning", str(refusal), "console")
