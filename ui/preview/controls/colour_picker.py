"""A swatch of colour, and the picker that opens under it."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QKeyEvent, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from ui.graphics.theme.old_colours import OLD_COLOURS
from ui.graphics.theme.roles import ROLES
from ui.preview.controls.look import ACCENT, bar, heading
from ui.widgets import style
from ui.widgets.controls import Button

_WIDTH = 236
_SQUARE = QRectF(0, 0, _WIDTH, 150)
_HUES = QRectF(0, 160, _WIDTH, 14)
_SWATCHES_IN_A_ROW = 12


def as_hex(typed: str) -> str:
    """Tidies a typed colour to "#rrggbb" or "#rgb", since design tools copy one with or without its #.

    Anything else is left for the theme's reader to explain.
    """
    digits = re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", typed.strip().lower())
    return f"#{digits[1]}" if digits else typed.strip()


class Swatch(QAbstractButton):
    def __init__(self, colour: str = "", tip: str = "", side: int = 26) -> None:
        super().__init__()
        self.colour = colour  # It is empty for no colour.
        self.setToolTip(tip)
        self.setAccessibleName(tip)
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(ACCENT), 2) if self.underMouse() else QPen(QColor(style.LINE), 1))
            painter.setBrush(QColor(self.colour or style.WINDOW_BACKGROUND))
            painter.drawRoundedRect(area, 4, 4)
            if not self.colour:
                painter.setPen(QPen(QColor(style.BAD), 1.5))
                painter.drawLine(area.bottomLeft() + QPointF(4, -4), area.topRight() + QPointF(-4, 4))


class _Spectrum(QWidget):
    """A square of saturation and brightness, above a strip of hues."""

    moved = Signal(str)
    released = Signal(str)

    def __init__(self, colour: str) -> None:
        super().__init__()
        self.setFixedSize(_WIDTH, int(_HUES.bottom()) + 2)
        self._holding_hue = False
        self.show_colour(colour)

    def show_colour(self, name: str) -> None:
        colour = QColor(name or "white")
        self._hue, self._saturation, self._brightness = max(0, colour.hueF()), colour.saturationF(), colour.valueF()
        self.update()

    @property
    def _name(self) -> str:
        return QColor.fromHsvF(self._hue, self._saturation, self._brightness).name()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._holding_hue = event.position().y() > _SQUARE.bottom()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        across = max(0, min(1, event.position().x() / _WIDTH))
        if self._holding_hue:
            self._hue = across
        else:
            self._saturation = across
            self._brightness = 1 - max(0, min(1, event.position().y() / _SQUARE.height()))
        self.update()
        self.moved.emit(self._name)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit(self._name)

    def paintEvent(self, event: QPaintEvent) -> None:
        hues = [QColor.fromHsvF(step / 6, 1, 1) for step in range(7)]
        gradients = (
            (_SQUARE, _SQUARE.topRight(), [QColor("white"), QColor.fromHsvF(self._hue, 1, 1)]),
            (_SQUARE, _SQUARE.bottomLeft(), [QColor(0, 0, 0, 0), QColor("black")]),
            (_HUES, _HUES.topRight(), hues),
        )
        marks = (
            QPointF(self._saturation * _WIDTH, (1 - self._brightness) * _SQUARE.height()),
            QPointF(self._hue * _WIDTH, _HUES.center().y()),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for area, end, colours in gradients:
                gradient = QLinearGradient(area.topLeft(), end)
                gradient.setStops([(index / (len(colours) - 1), colour) for index, colour in enumerate(colours)])
                painter.setBrush(gradient)
                painter.drawRoundedRect(area, 4, 4)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for mark in marks:
                for pen in (QPen(QColor(0, 0, 0, 140), 4), QPen(QColor("white"), 2)):
                    painter.setPen(pen)
                    painter.drawEllipse(mark, 6, 6)


class ColourPicker(QFrame):
    """A pop-up for choosing a colour.

    It stays open, so that the picture can be watched as colours are tried. A click elsewhere closes it, and takes any
    colour that has been typed. Only Esc throws that away.
    """

    def __init__(
        self,
        under: Swatch,
        palette: Mapping[str, str],
        choose: Callable[[str], None],
        remove: tuple[str, Callable[[], None]] | None = None,
    ) -> None:
        """Opens the picker under a swatch.

        `choose` is given "#rrggbb" or a name in `palette`. `remove` is the text and the action of a last button.
        """
        super().__init__(under.window(), Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choose = choose
        self._palette = palette
        self._sample = Swatch(under.colour)
        self.spectrum = _Spectrum(under.colour)
        self.hex = QLineEdit(under.colour, placeholderText="#rrggbb")
        self.spectrum.moved.connect(self._show)
        self.spectrum.released.connect(choose)
        self.hex.returnPressed.connect(self.close)

        column = QVBoxLayout(self)
        column.setContentsMargins(12, 12, 12, 12)
        column.setSpacing(8)
        if under.accessibleName():
            column.addWidget(heading(under.accessibleName()))
        column.addWidget(self.spectrum)
        column.addLayout(bar(self._sample, self.hex))
        if palette:
            column.addWidget(heading("The theme's colours"))
            column.addLayout(self._palette_grid())
        if remove:
            button = Button(remove[0], self._close_without_choosing)
            button.clicked.connect(lambda: remove[1]())
            column.addWidget(button)
        self._open_under(under)

    def _palette_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(1)
        for index, name in enumerate(name for name in self._palette if name not in OLD_COLOURS):
            swatch = Swatch(self._palette[name], ROLES.get(name, name), 18)
            swatch.clicked.connect(partial(self._choose_and_close, name))
            grid.addWidget(swatch, *divmod(index, _SWATCHES_IN_A_ROW))
        return grid

    def _open_under(self, swatch: Swatch) -> None:
        self.adjustSize()
        window = swatch.window().geometry()
        corner = swatch.mapToGlobal(QPoint(0, swatch.height() + 4))
        if corner.y() + self.height() > window.bottom():
            corner.setY(corner.y() - swatch.height() - 8 - self.height())
        self.move(min(corner.x(), window.right() - self.width() - 8), corner.y())
        self.show()
        self.hex.setFocus()
        self.hex.selectAll()

    def _show(self, colour: str) -> None:
        self.hex.setText(colour)
        self._sample.colour = colour
        self._sample.update()

    def _choose_and_close(self, colour: str) -> None:
        self._close_without_choosing()
        self._choose(colour)

    def _close_without_choosing(self) -> None:
        self.hex.setModified(False)
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_without_choosing()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.hex.isModified():
            self.hex.setModified(False)
            self._choose(as_hex(self.hex.text()))
