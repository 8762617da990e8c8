"""The card that is shown while the preview's code loads, which takes about a second."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QSplashScreen

from ui.widgets import style

OPENING = "Opening the preview…"
_SIZE = (340, 96)


def show_splash() -> QSplashScreen:
    card = QPixmap(*_SIZE)
    card.fill(QColor(style.PANEL))
    splash = QSplashScreen(card)
    splash.setWindowTitle(OPENING)
    splash.setFont(style.font(18, 600))
    splash.showMessage(OPENING, Qt.AlignmentFlag.AlignCenter, QColor(style.TEXT))
    splash.show()
    return splash
