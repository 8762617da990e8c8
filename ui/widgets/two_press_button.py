"""A button for a serious action. The first press says in full what will be done, and the second does exactly that."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Button

_ARMED_MS = 5000
_WATCH_MS = 50
_NOTICE_WIDTH = 460


class TwoPressButton(Button):
    """A double click or a held key is one press."""

    def __init__(
        self, text: str, action: Callable[[], object], describe: Callable[[], str], colour: str = "", key: str = ""
    ) -> None:
        """`describe` names the game, the person and the amount. If its words change, the button is disarmed.

        Given a `colour`, it is drawn large, as the main button of its page.
        """
        super().__init__(text, self._press, key=key)
        self.notice = Label(size=18, weight=600)  # It floats over the page, so that nothing moves under the pointer.
        self.notice.setParent(self)
        self.notice.setWordWrap(True)
        self.notice.setMargin(10)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._text = text
        self._action = action
        self._describe = describe
        self._colour = colour
        self._armed_for = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(self.sizeHint().width())
        self._armed_timer = QTimer(self, singleShot=True, interval=_ARMED_MS)
        self._armed_timer.timeout.connect(self._disarm)
        self._watch_timer = QTimer(self, interval=_WATCH_MS)
        self._watch_timer.timeout.connect(self._disarm_if_changed)
        self._double_click_timer = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._disarm()

    @property
    def awaits_second_press(self) -> bool:
        """Whether a press now would count as the second press."""
        return self._armed_timer.isActive() and not self._double_click_timer.isActive()

    def hideEvent(self, event: QHideEvent) -> None:
        self._disarm()

    def _press(self) -> None:
        self._disarm_if_changed()
        if self.awaits_second_press:
            self._disarm()
            self._action()
        elif not self._armed_timer.isActive():
            self._arm()

    def _arm(self) -> None:
        self._armed_for = self._describe()
        for timer in (self._armed_timer, self._watch_timer, self._double_click_timer):
            timer.start()
        self._set_appearance("Again, to confirm", style.AMBER, style.WINDOW_BACKGROUND)
        self._show_notice()

    def _disarm_if_changed(self) -> None:
        if self._armed_timer.isActive() and not (self.isEnabled() and self._describe() == self._armed_for):
            self._disarm()

    def _disarm(self) -> None:
        self._armed_timer.stop()
        self._watch_timer.stop()
        self.notice.hide()
        self._set_appearance(self._text, self._colour or style.CONTROL, style.TEXT)

    def _show_notice(self) -> None:
        window = self.window()
        notice = self.notice
        notice.setParent(window)
        notice.setText(self._armed_for)
        notice.setStyleSheet(f"color: {style.WINDOW_BACKGROUND}; background: {style.AMBER}; border-radius: 6px")
        width = max(_NOTICE_WIDTH, self.width())
        notice.resize(width, notice.heightForWidth(width))
        corner = self.mapTo(window, QPoint())
        left = min(corner.x(), window.width() - width - style.GAP)
        below = corner.y() + self.height() + 4
        fits_below = below + notice.height() < window.height()
        notice.move(left, below if fits_below else corner.y() - notice.height() - 4)
        notice.raise_()
        notice.show()

    def _set_appearance(self, text: str, background: str, text_colour: str) -> None:
        self.setText(text)
        large = "font-size: 30px; font-weight: 600; min-height: 64px;" if self._colour else ""
        colours = f"background: {background}; color: {text_colour};"
        self.setStyleSheet(f"QPushButton {{ {large} }} QPushButton:enabled {{ {colours} }}")
