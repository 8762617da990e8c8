"""The widgets that every window is built from: a label, a panel and a button that shows its key."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QLabel, QLayout, QSizePolicy, QVBoxLayout, QWidget

from ui.widgets.style import CONTROL, DIMMED, DISABLED_CONTROL, TEXT, WINDOW_BACKGROUND, font
from ui.widgets.zoom import zoomed

_SMALLEST_FONT_SIZE = 10
_HINT_SIZE = 14
_LINE_HEIGHT = 1.2  # times the size of the type
_LIGHT_BACKGROUND = 140  # Above this lightness, out of 255, a button needs dark text.


class Label(QLabel):
    """Shows plain text, even if it looks like HTML. A line that is too long is shortened in the middle."""

    def __init__(self, text: str = "", size: int = 16, weight: int = 500, elastic: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(size, weight))
        self.setProperty("textSize", size)
        if elastic:  # The label takes what width there is, so a long text cannot push other controls aside.
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (
            self.wordWrap()
            or self.buddy()
            or self.fontMetrics().horizontalAdvance(self.text()) <= self.contentsRect().width()
        ):
            super().paintEvent(event)
            return
        short = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.contentsRect().width())
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), short)

    def set_colours(self, colour: str, background: str = "transparent") -> None:
        sheet = f"color: {colour}; background: {background};"
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)


class Panel(QFrame):
    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.setObjectName("panel")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(14, 12, 14, 14)
        self.column.setSpacing(8)
        self.heading = Label(heading.upper(), 13)
        self.heading.setObjectName("heading")
        if heading:
            self.column.addWidget(self.heading)

    def add(self, *parts: QWidget | QLayout, tall: QWidget | None = None) -> None:
        """Puts the parts one below another. The `tall` one takes the height left over."""
        for part in parts:
            if isinstance(part, QLayout):
                self.column.addLayout(part)
            else:
                self.column.addWidget(part, 1 if part is tall else 0)


class KeyButton(QAbstractButton):
    """A button with its key written on it. It never takes the focus, so Space is always TAKE."""

    def __init__(
        self, text: str, hint: str = "", size: int = 18, height: int = 52, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.label = text
        self.hint = hint
        self.headline = ""  # It is written large, above the label.
        self.colour = CONTROL
        self._font_size = size
        self._height = height
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(30, zoomed(self, self._height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def present(self, enabled: bool, colour: str = CONTROL, label: str | None = None, hint: str | None = None) -> None:
        self.colour = colour
        if label is not None:
            self.label = label
        if hint is not None:
            self.hint = hint
        self.setAccessibleName(self.label)
        self.setEnabled(enabled)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = [(self.label, self._font_size, 600), (self.hint, _HINT_SIZE, 500)]
        if self.headline:
            lines[:1] = [(self.headline, self._font_size, 700), (self.label, self._font_size * 2 // 3, 600)]
        lines = [(text, zoomed(self, size), weight) for text, size, weight in lines if text]
        top = (self.height() - _LINE_HEIGHT * sum(size for _, size, _ in lines)) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._background_colour())
            painter.drawRoundedRect(self.rect(), 7, 7)
            painter.setPen(self._text_colour())
            for text, size, weight in lines:
                painter.setFont(font(self._size_that_fits(text, size), weight))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 2)
                painter.drawText(QRectF(0, top, self.width(), _LINE_HEIGHT * size), Qt.AlignmentFlag.AlignCenter, shown)
                top += _LINE_HEIGHT * size

    @property
    def _greyed_out(self) -> bool:
        """Whether to draw it as disabled. A button that was given a colour keeps it, because that shows a state."""
        return not self.isEnabled() and self.colour == CONTROL

    def _background_colour(self) -> QColor:
        if self._greyed_out:
            return QColor(DISABLED_CONTROL)
        colour = QColor(self.colour)
        if self.isEnabled() and self.isDown():
            return colour.darker(125)
        if self.isEnabled() and self.underMouse():
            return colour.lighter(115)
        return colour

    def _text_colour(self) -> QColor:
        if self._greyed_out:
            return QColor(DIMMED)
        return QColor(WINDOW_BACKGROUND if QColor(self.colour).lightness() > _LIGHT_BACKGROUND else TEXT)

    def _size_that_fits(self, text: str, size: int) -> int:
        available_width = self.width() - 8
        while size > _SMALLEST_FONT_SIZE and QFontMetrics(font(size, 600)).horizontalAdvance(text) > available_width:
            size -= 1
        return size
