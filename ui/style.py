"""The dark look that the console, the simulator and the preview share, and their common widgets."""

import functools
from pathlib import Path

import fontpkg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QPalette,
    qt_set_sequence_auto_mnemonic,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QLabel, QSizePolicy, QVBoxLayout, QWidget

ROOM, PANEL, CONTROL, LINE = "#0e1014", "#191c23", "#2b303b", "#3a4150"
TEXT, MUTED, DIMMED = "#eef1f7", "#9aa3b5", "#565e6e"
GREEN, AMBER, RED, BLUE, VIOLET = "#178a4c", "#ffb020", "#d0283a", "#2a5cc8", "#6d3fd0"
SAFE_TEXT, WIN_TEXT, LOSS_TEXT = "#4cd890", "#ffd34d", "#ff8591"

GAP = 10
FAMILY = "Barlow Semi Condensed"
_SHEET = f"""
QFrame#panel {{ background: {PANEL}; border-radius: 8px; }}
QLabel#heading {{ color: {MUTED}; font-size: 13px; font-weight: 600; letter-spacing: 1px; }}
QLineEdit, QComboBox, QPushButton {{
    background: {CONTROL}; border: 2px solid transparent; border-radius: 6px; padding: 5px 8px;
}}
QLineEdit {{ background: {ROOM}; border-color: {CONTROL}; }}
QLineEdit:focus {{ border-color: {AMBER}; }}
QPushButton:hover {{ background: {LINE}; }}
QPushButton:checked {{ background: {BLUE}; }}
QPushButton:disabled, QLineEdit:disabled {{ color: {DIMMED}; }}
QTreeWidget {{ background: {ROOM}; border: none; border-radius: 6px; outline: none; }}
QTreeWidget::item {{ padding: 3px 8px 3px 4px; }}
QTreeWidget::item:selected {{ background: {BLUE}; color: {TEXT}; }}
QHeaderView::section {{ background: {ROOM}; color: {MUTED}; border: none; padding: 4px 7px; font-size: 13px; }}
QProgressBar {{ background: {ROOM}; border: none; }}
QProgressBar::chunk {{ background: {BLUE}; }}
QListWidget, QTextEdit, QScrollArea {{ background: transparent; border: none; }}
QListWidget::item {{ padding: 3px 6px; border-radius: 4px; }}
QListWidget::item:selected {{ background: {BLUE}; color: {TEXT}; }}
QScrollBar:vertical {{ background: transparent; width: 8px; }}
QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 4px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


@functools.cache
def load_fonts() -> None:
    for weight in (500, 600, 700):
        QFontDatabase.addApplicationFont(str(Path(fontpkg.path(FAMILY, weight))))


def apply_style(app: QApplication) -> None:
    load_fonts()
    # On macOS, so that the Alt letters work and Ctrl+H is not Hide.
    qt_set_sequence_auto_mnemonic(True)
    app.setAttribute(Qt.ApplicationAttribute.AA_MacDontSwapCtrlAndMeta)
    app.setStyle("Fusion")
    palette = QPalette(QColor(CONTROL), QColor(ROOM))
    role = QPalette.ColorRole
    for part, colour in {role.Base: ROOM, role.Highlight: BLUE, role.PlaceholderText: MUTED}.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText, role.HighlightedText):
        palette.setColor(part, QColor(TEXT))
    app.setPalette(palette)
    app.setFont(font(16))
    app.setStyleSheet(_SHEET)


def font(size: int, weight: int = 500) -> QFont:
    face = QFont(FAMILY)
    face.setPixelSize(size)
    face.setWeight(QFont.Weight(weight))
    face.setFeature(QFont.Tag("tnum"), 1)
    return face


class Label(QLabel):
    """Shows its text as text, even when that looks like markup."""

    def __init__(self, text: str = "", size: int = 16, weight: int = 500, elastic: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(size, weight))
        if elastic:  # a long text must not push the controls about
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or self.fontMetrics().horizontalAdvance(self.text()) <= self.contentsRect().width():
            super().paintEvent(event)
            return
        short = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.contentsRect().width())
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), short)

    def paint(self, colour: str, background: str = "transparent") -> None:
        if (sheet := f"color: {colour}; background: {background};") != self.styleSheet():
            self.setStyleSheet(sheet)


class Panel(QFrame):
    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.setObjectName("panel")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(14, 12, 14, 14)
        self.column.setSpacing(8)
        self.heading = Label(heading.upper())
        self.heading.setObjectName("heading")
        if heading:
            self.column.addWidget(self.heading)


class Key(QAbstractButton):
    """A button with its key written on it. It never takes the focus, so Space is always TAKE."""

    def __init__(
        self, text: str, hint: str = "", size: int = 18, height: int = 52, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.words, self.hint, self.colour, self._size = text, hint, CONTROL, size
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMinimumSize(30, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def present(self, enabled: bool, colour: str = CONTROL, words: str | None = None, hint: str | None = None) -> None:
        self.colour = colour
        self.words = self.words if words is None else words
        self.hint = self.hint if hint is None else hint
        self.setAccessibleName(self.words)
        self.setEnabled(enabled)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = QColor(self.colour if self.isEnabled() or self.colour != CONTROL else "#1f232b")
        ink = QColor(ROOM if face.lightness() > 140 else TEXT if self.isEnabled() or self.colour != CONTROL else DIMMED)
        if self.isEnabled():
            face = face.darker(125) if self.isDown() else face.lighter(115) if self.underMouse() else face
        size = self._size
        while size > 10 and QFontMetrics(font(size, 600)).horizontalAdvance(self.words) > self.width() - 10:
            size -= 1
        box, lift = QRectF(self.rect()), 8 if self.hint else 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(face)
            painter.drawRoundedRect(box, 7, 7)
            painter.setPen(ink)
            painter.setFont(font(size, 600))
            painter.drawText(
                box.translated(0, -lift),
                Qt.AlignmentFlag.AlignCenter,
                painter.fontMetrics().elidedText(self.words, Qt.TextElideMode.ElideRight, self.width() - 2),
            )
            painter.setOpacity(0.75)
            painter.setFont(font(13))
            painter.drawText(box.translated(0, self._size * 0.6 + 1), Qt.AlignmentFlag.AlignCenter, self.hint)
