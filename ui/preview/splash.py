"""The card that is shown while the preview's code loads, which takes about a second.

It is not a QSplashScreen, which on X11 takes a whole second to show.
"""

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel

from ui.widgets import style

_OPENING = "Opening the preview…"
_SIZE = (340, 96)
_LONGEST_WAIT_MS = 200


class Splash(QLabel):
    def __init__(self) -> None:
        """Shows the card, and lets Qt run until it has been painted."""
        super().__init__(_OPENING, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setWindowFlag(Qt.WindowType.SplashScreen)
        self.setWindowTitle(_OPENING)
        self.setFont(style.font(18, 600))
        self.setStyleSheet(f"color: {style.TEXT}; background: {style.PANEL};")
        self.setFixedSize(*_SIZE)
        self.move(self.screen().availableGeometry().center() - self.rect().center())
        self._until_painted = QEventLoop(self)
        self.show()
        QTimer.singleShot(_LONGEST_WAIT_MS, self._until_painted, self._until_painted.quit)
        self._until_painted.exec()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._until_painted.quit()
