"""Makes an action take two presses. The first says in full what will be done, and the second does exactly that."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.zoom import zoomed

_ARMED_MS = 5000
_WATCH_MS = 50
_NOTICE_WIDTH = 460


class Confirmation(QObject):
    """Tells a first press from a second, and shows the words in between. A double click or a held key is one press."""

    armed = Signal(bool)

    def __init__(self, anchor: QWidget, size: int = 18, covers_anchor: bool = False) -> None:
        """Makes the notice, which appears beside `anchor` or on it. It floats, so nothing moves under the pointer."""
        super().__init__(anchor)
        self._anchor = anchor
        self._covers_anchor = covers_anchor
        self.notice = Label(size=size, weight=600)
        self.notice.setParent(anchor)
        self.notice.setWordWrap(True)
        self.notice.setMargin(10)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.setStyleSheet(f"color: {style.WINDOW_BACKGROUND}; background: {style.CONFIRM}; border-radius: 6px")
        self.notice.hide()
        self._describe: Callable[[], str] = str
        self._armed_timer = QTimer(self, singleShot=True, interval=_ARMED_MS)
        self._armed_timer.timeout.connect(self.disarm)
        self._watch_timer = QTimer(self, interval=_WATCH_MS)
        self._watch_timer.timeout.connect(self._disarm_if_changed)
        self._double_click_timer = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._double_click_timer.setTimerType(Qt.TimerType.PreciseTimer)  # Windows delays any other on a busy thread.

    @property
    def awaits_second_press(self) -> bool:
        """Whether a press now would count as the second press."""
        return self._armed_timer.isActive() and not self._double_click_timer.isActive()

    def press(self, describe: Callable[[], str]) -> bool:
        """Counts a press, and returns whether it was the second.

        `describe` names the game, the person and the amount. If its words change, the first press is forgotten.
        """
        self._describe = describe
        self._disarm_if_changed()
        if self.awaits_second_press:
            self.disarm()
            return True
        if not self._armed_timer.isActive():
            for timer in (self._armed_timer, self._watch_timer, self._double_click_timer):
                timer.start()
            self._show_notice(describe())
            self.armed.emit(True)
        return False

    def disarm(self) -> None:
        self._armed_timer.stop()
        self._watch_timer.stop()
        self.notice.hide()
        self.armed.emit(False)

    def _disarm_if_changed(self) -> None:
        if self._armed_timer.isActive() and not (self._anchor.isEnabled() and self._describe() == self.notice.text()):
            self.disarm()

    def _show_notice(self, words: str) -> None:
        anchor = self._anchor
        window = anchor.window()
        notice = self.notice
        notice.setParent(window)
        notice.setText(words)
        notice.ensurePolished()
        width = max(zoomed(window, _NOTICE_WIDTH), anchor.width())
        notice.resize(width, notice.heightForWidth(width))
        corner = anchor.mapTo(window, QPoint())
        left = min(corner.x(), max(0, window.width() - width - style.GAP))
        below = corner.y() if self._covers_anchor else corner.y() + anchor.height() + 4
        fits_below = below + notice.height() < window.height()
        notice.move(left, below if fits_below else corner.y() - notice.height() - 4)
        notice.raise_()
        notice.show()
