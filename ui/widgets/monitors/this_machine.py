"""Lists this machine's monitors, and can put each one's name on it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.monitors.monitor_names import monitors_by_name

_IDENTIFY_MS = 4000


def monitors() -> dict[str, str]:
    """Gives a description of each monitor, by its name."""
    return {
        name: f"{screen.model()} {screen.size().width()}×{screen.size().height()}".strip()
        for name, screen in monitors_by_name(QGuiApplication.screens()).items()
        if name
    }


def identify_monitors(parent: QWidget) -> list[Label]:
    """Shows each monitor's name on it. The names go away by themselves, and never take the keyboard."""
    signs = []
    for name, screen in monitors_by_name(QGuiApplication.screens()).items():
        sign = Label(name)
        sign.setParent(parent, Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
        area = screen.geometry()
        sign.setStyleSheet(f"color: {style.TEXT}; background: {style.NEXT}; font-size: {area.height() // 8}px")
        sign.setWordWrap(True)
        sign.setScreen(screen)
        sign.setGeometry(area.adjusted(area.width() // 4, area.height() // 3, -area.width() // 4, -area.height() // 3))
        sign.show()
        QTimer.singleShot(_IDENTIFY_MS, sign, sign.deleteLater)
        signs.append(sign)
    return signs
