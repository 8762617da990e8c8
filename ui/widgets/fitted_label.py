"""A label whose text is always shown whole, in a space that never changes: long text is set smaller."""

import itertools

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from ui.widgets.basic import Label
from ui.widgets.style import font
from ui.widgets.zoom import zoomed

_SMALLEST_EASY_SIZE = 12
_SMALLEST_SIZE = 9
_WRAPPINGS = (Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere)


class FittedLabel(Label):
    def __init__(self, size: int, weight: int = 500, height: int = 0) -> None:
        """Makes an empty label. With no `height`, it takes whatever its layout gives it."""
        super().__init__(size=size, weight=weight)
        self._size = size
        self._weight = weight
        self._height = height
        self.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed if height else QSizePolicy.Policy.Ignored
        )

    def sizeHint(self) -> QSize:
        return QSize(0, zoomed(self, self._height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fitted(self) -> tuple[QFont, int]:
        """Finds the largest font in which the text fits, and how to break it. Words are kept whole if possible."""
        box = self.contentsRect()
        smallest_easy_size = zoomed(self, _SMALLEST_EASY_SIZE)
        easy_sizes = range(zoomed(self, self._size), smallest_easy_size - 1, -1)
        hard_sizes = range(smallest_easy_size - 1, _SMALLEST_SIZE - 1, -1)
        for sizes, wrapping in itertools.product((easy_sizes, hard_sizes), _WRAPPINGS):
            for size in sizes:
                face = font(size, self._weight)
                needed = QFontMetrics(face).boundingRect(box, wrapping, self.text())
                if needed.width() <= box.width() and needed.height() <= box.height():
                    return face, wrapping
        return face, wrapping

    def paintEvent(self, event: QPaintEvent) -> None:
        face, wrapping = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.drawText(self.contentsRect(), self.alignment().value | wrapping, self.text())
