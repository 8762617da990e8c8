"""The widgets that every window is built from: a label, a panel and a button that shows its key."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QLabel, QSizePolicy, QVBoxLayout, QWidget

from ui.widgets.style import CONTROL, DIMMED, ROOM, TEXT, font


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


class KeyButton(QAbstractButton):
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
