"""A button for a serious action, which takes two presses."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy

from ui.widgets import style
from ui.widgets.confirmation import Confirmation
from ui.widgets.controls import Button

_ARMED_TEXT = "Again, to confirm"


class TwoPressButton(Button):
    def __init__(
        self, text: str, action: Callable[[], object], describe: Callable[[], str], colour: str = "", key: str = ""
    ) -> None:
        """Makes the button. Given a `colour`, it is drawn large, as the main one of its page.

        `describe` says what would be done. While it gives no words, one press is enough.
        """
        super().__init__(text, self._press, key=key)
        self._text = text
        self._action = action
        self._describe = describe
        self._colour = colour
        self._confirmation = Confirmation(self)
        self._confirmation.armed.connect(self._show_whether_armed)
        self.notice = self._confirmation.notice
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        if colour:
            self.setProperty("textSize", 30)
            self.setFont(style.font(30, 600))
        self._show_whether_armed(False)

    @property
    def awaits_second_press(self) -> bool:
        return self._confirmation.awaits_second_press

    def sizeHint(self) -> QSize:
        """Gives a size that is the same whether or not the button is armed."""
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._text) + metrics.height(), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hideEvent(self, event: QHideEvent) -> None:
        self._confirmation.disarm()

    def _press(self) -> None:
        if not self._describe() or self._confirmation.press(self._describe):
            self._action()

    def _show_whether_armed(self, armed: bool) -> None:
        has_room = self.fontMetrics().horizontalAdvance(f"  {_ARMED_TEXT}    ") < self.width()
        self.setText((_ARMED_TEXT if has_room else "Confirm") if armed else self._text)
        background = style.CONFIRM if armed else self._colour or style.CONTROL
        colours = f"background: {background}; color: {style.WINDOW_BACKGROUND if armed else style.TEXT};"
        large = "min-height: 1.8em;" if self._colour else ""
        self.setStyleSheet(f"QPushButton {{ {large} }} QPushButton:enabled {{ {colours} }}")
