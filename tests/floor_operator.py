"""Works a real console window with key presses and clicks."""

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from studio.show.commands import Press, Propose, Take
from studio.show.sources import CONSOLE
from tests.support import PATIENCE
from ui.console.typing_guard import WARY_MOMENT_SECONDS
from ui.widgets.threads.background import when_done

TO_THE_OFFER = (Propose(6), Take(), Take(), Propose(5), Take(), Take())
_LONGEST_CHAIN = 2  # One result can lead a page to ask for another.


class Operator:
    def __init__(self, qtbot, running_show, window, clock):
        self.qtbot, self.running_show, self.window, self.clock = qtbot, running_show, window, clock

    @property
    def view(self):
        return self.running_show.snapshot.view

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE * 1000)

    def settle(self):
        """Until the services and the show have dealt with all that was asked, and the window shows it."""
        for _ in range(_LONGEST_CHAIN):
            for job in self.running_show.jobs.unfinished():
                self._wait_for(job)
            self._wait_for(self.running_show.submit(Press.PING))
        self.wait(lambda: self.window.taking.reading_time.seq_shown == self.view["seq"])
        self.window._tick()  # The log and the line check are otherwise read only ten times a second.

    def _wait_for(self, future):
        answered = []
        when_done(future, QApplication.instance(), answered.append)  # It is delivered after all earlier results.
        while not answered:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def tab_of(self, title):
        return next(tab for place, tab in self.window.tabs.places.items() if place.title == title)

    def give(self, *commands, source=CONSOLE):
        """Gives commands behind the window's back."""
        for command in commands:
            self.clock.now += 1
            self.running_show.submit(command, source).result()
        self.settle()

    def hit(self, name, target=None):
        key = QKeySequence(name)[0]
        self.qtbot.keyClick(target or QApplication.focusWidget() or self.window, key.key(), key.keyboardModifiers())

    def press(self, names, target=None):
        for name in names.split():
            self.clock.now += 1
            self.hit(name, target)
            self.let_what_was_typed_act()
            self.settle()

    def let_what_was_typed_act(self):
        if self.window.keyboard.typing.is_holding:
            self.pause(WARY_MOMENT_SECONDS)
            self.wait(lambda: not self.window.keyboard.typing.is_holding)  # Some shows have a real clock.

    def pause(self, seconds):
        """Lets time pass, in which the window has every chance to act on what was typed."""
        self.clock.now += seconds
        for _ in range(2):
            self.window.keyboard.typing.act_if_due()

    def click(self, *buttons):
        for button in buttons:
            self.clock.now += 1
            self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
            self.settle()

    def type(self, text):
        for letter in text:  # a tab moves the focus
            self.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab if letter == "\t" else letter)

    def confirm(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.wait(lambda: button.awaits_second_press)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
