"""Fields that each show one value of the theme, and the form that holds them.

A field keeps no value of its own. It is given a function that reads the value and one that changes it, and `refresh`
shows whatever is true now. So undo, a refusal and a change on disk all reach the screen in the same way.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Protocol

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo
from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSlider,
    QSpinBox,
    QStyledItemDelegate,
    QWidget,
)

from ui.graphics.theme.roles import ROLES
from ui.preview.controls.colour_picker import ColourPicker, Swatch
from ui.preview.controls.look import bar, heading, icon_button, quiet_label
from ui.widgets.controls import Button, Note

MAX_COLOURS = 12
_LABEL_WIDTH = 84
_ANY_NUMBER = 9999
_LAID_OUT_AFTER_MS = 30
_COLOURS_IN_A_ROW = 7
_ROOM_FOR_A_SAMPLE = QSize(16, 32)
_LEAVING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Field(Protocol):
    def refresh(self) -> None: ...


def limits_of(kind: Any) -> tuple[float, float]:
    """Gives the lowest and the highest value of a number in the theme's model, from its type or from its field."""
    schema = TypeAdapter(Annotated[float, kind] if isinstance(kind, FieldInfo) else kind).json_schema()
    return schema["minimum"], schema["maximum"]


class NoteField(Note):
    def __init__(self, read: Callable[[], str], is_warning: bool = False) -> None:
        super().__init__()
        self._read = read
        self._is_warning = is_warning

    def refresh(self) -> None:
        (self.show_warning if self._is_warning else self.show_message)(self._read())


class ButtonField(Button):
    """A button whose label depends on the theme."""

    def __init__(self, read: Callable[[], str], action: Callable[[], object]) -> None:
        super().__init__("", action)
        self._read = read

    def refresh(self) -> None:
        self.setText(self._read())


class NumberField(QSpinBox):
    def __init__(
        self, read: Callable[[], int], change: Callable[[int], None], lowest: int, highest: int, suffix: str = ""
    ) -> None:
        super().__init__(minimum=lowest, maximum=highest, suffix=suffix)
        self.setKeyboardTracking(False)
        self._read = read
        self._shown: int | None = None
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(change)

    def refresh(self) -> None:
        if not self._shown == self.value() == self._read():  # Otherwise, what is being typed is left alone.
            self.show_value(self._read())

    def show_value(self, value: int) -> None:
        self._shown = value
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in _LEAVING_KEYS:
            self.clearFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the panel, and never changes the theme.


class DecimalField(QDoubleSpinBox):
    """A number with so many decimals. One that is typed outside its limits becomes the nearest limit."""

    def __init__(
        self,
        read: Callable[[], float],
        change: Callable[[float], None],
        lowest: float,
        highest: float,
        decimals: int,
        suffix: str,
    ) -> None:
        super().__init__(decimals=decimals, suffix=suffix, singleStep=0.1 if decimals else 1)
        self._read = read
        self._shown: float | None = None
        self.setRange(-_ANY_NUMBER, _ANY_NUMBER)  # Qt would silently drop the digit that goes past a limit.
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(lambda value: change(max(lowest, min(highest, value if decimals else int(value)))))

    def refresh(self) -> None:
        if not self._shown == self.value() == self._read():
            self._shown = self._read()
            with QSignalBlocker(self):
                self.setValue(self._shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (".", ","):  # Either is the decimal mark, whatever the computer's language.
            self.lineEdit().insert(self.locale().decimalPoint())
            return
        super().keyPressEvent(event)
        if event.key() in _LEAVING_KEYS:
            self.clearFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SliderField(QWidget):
    """A slider with its number beside it. `sliding` hears of each step of a drag, and `change` of its end."""

    def __init__(
        self,
        read: Callable[[], int],
        change: Callable[[int], None],
        lowest: int,
        highest: int,
        suffix: str = "%",
        sliding: Callable[[int], None] = lambda value: None,
    ) -> None:
        super().__init__()
        self._read = read
        self.number = NumberField(read, change, lowest, highest, suffix)
        self.number.setFixedWidth(56)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(lowest, highest)
        self.slider.setTracking(False)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.sliderMoved.connect(self.number.show_value)
        self.slider.sliderMoved.connect(sliding)
        self.slider.sliderReleased.connect(lambda: change(self.slider.sliderPosition()))
        self.slider.valueChanged.connect(change)
        self.setLayout(bar(self.slider, 4, self.number))

    def refresh(self) -> None:
        if not self.slider.isSliderDown():
            self.number.refresh()
            self.slider.blockSignals(True)
            self.slider.setValue(self._read())
            self.slider.blockSignals(False)


class TextField(QLineEdit):
    def __init__(self, read: Callable[[], str], change: Callable[[str], None]) -> None:
        super().__init__()
        self._read = read
        self._change = change
        self.editingFinished.connect(self._on_finished)
        self.returnPressed.connect(self.clearFocus)

    def refresh(self) -> None:
        if not self.isModified() and self.text() != self._read():
            self.setText(self._read())
            self.setCursorPosition(0)

    def _on_finished(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._change(self.text())
            self.refresh()


class ChoiceField(QComboBox):
    """A menu of values. `choices` gives the label of each, and `font_of` may give the font in which to show one."""

    def __init__(
        self,
        read: Callable[[], Any],
        change: Callable[[Any], None],
        choices: Callable[[], Mapping[Any, str]],
        font_of: Callable[[Any], QFont] | None = None,
    ) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=4)
        self._read = read
        self._choices = choices
        self._font_of = font_of
        self._shown: Mapping[Any, str] = {}
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setItemDelegate(QStyledItemDelegate(self))  # A menu's own delegate takes no notice of a row's size.
        self.activated.connect(lambda index: change(list(self._shown)[index]))

    def refresh(self) -> None:
        choices = self._choices()
        if choices != self._shown:
            self._shown = choices
            self.clear()
            self.addItems(list(choices.values()))
        value = self._read()
        self.setCurrentIndex(list(choices).index(value) if value in choices else -1)

    def showPopup(self) -> None:
        if self._font_of:
            for index, value in enumerate(self._shown):
                font = self._font_of(value)
                size = QSize(QFontMetrics(font).horizontalAdvance(self.itemText(index)), 0) + _ROOM_FOR_A_SAMPLE
                self.setItemData(index, font, Qt.ItemDataRole.FontRole)
                self.setItemData(index, size, Qt.ItemDataRole.SizeHintRole)
        view = self.view()
        view.ensurePolished()  # Qt leaves the style sheet's padding out of a menu's height.
        rows = min(self.count(), self.maxVisibleItems())
        view.setMinimumHeight(rows * view.sizeHintForRow(0) + 2 * view.frameWidth())
        view.setMinimumWidth(view.sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TickField(QCheckBox):
    def __init__(self, text: str, read: Callable[[], bool], change: Callable[[bool], None]) -> None:
        super().__init__(text)
        self._read = read
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: change(self.isChecked()))

    def refresh(self) -> None:
        self.setChecked(self._read())


class ColoursField(QWidget):
    """A list of colours, each "#rrggbb" or a name in the palette. With `at_most=1`, it is one colour or none."""

    def __init__(
        self,
        read: Callable[[], Sequence[str]],
        change: Callable[[list[str]], None],
        palette: Callable[[], Mapping[str, str]],
        at_most: int = MAX_COLOURS,
    ) -> None:
        super().__init__()
        self._read = read
        self._change = change
        self._palette = palette
        self._is_single = at_most == 1
        self.swatches = [Swatch() for _ in range(at_most)]
        self._add = icon_button("add", "Add a colour", lambda: change([*read(), read()[-1]]))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(_COLOURS_IN_A_ROW, 1)
        for index, swatch in enumerate(self.swatches):
            swatch.clicked.connect(partial(self._pick, index))
            self._grid.addWidget(swatch, *divmod(index, _COLOURS_IN_A_ROW))

    def refresh(self) -> None:
        names = list(self._read()) or [""]
        for index, swatch in enumerate(self.swatches):
            swatch.setVisible(index < len(names))
            if index < len(names):
                swatch.colour = self._palette().get(names[index], names[index])
                swatch.setToolTip(ROLES.get(names[index], names[index] or "None"))
                swatch.update()
        self._grid.addWidget(self._add, *divmod(len(names), _COLOURS_IN_A_ROW))
        self._add.setVisible(len(names) < len(self.swatches))

    def _pick(self, index: int) -> None:
        def replace(*new: str) -> None:
            self._change([*self._read()[:index], *new, *self._read()[index + 1 :]])

        may_remove = self._is_single or len(self._read()) > 1
        remove = ("No colour" if self._is_single else "Remove this colour", replace)
        ColourPicker(self.swatches[index], self._palette(), replace, remove if may_remove else None)


class Form(QScrollArea):
    """Rows of labelled fields. A row is shown, and its fields are read, only while its `when` is true."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields: dict[str, Any] = {}  # the first field of each row, by its label
        self._rows: list[tuple[Callable[[], bool], list[Field]]] = []
        self.clear_rows()

    def clear_rows(self) -> None:
        if old := self.takeWidget():
            old.deleteLater()  # One of its fields may be in the middle of a signal.
        self.fields = {}
        self._rows = []
        body = QWidget()
        self._form = QFormLayout(body)
        body.setContentsMargins(14, 4, 14, 14)  # The layout would leave its own margins out when it wraps a note.
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setWidget(body)

    def add_heading(self, text: str, when: Callable[[], bool] = lambda: True) -> None:
        label = heading(text)
        label.setContentsMargins(0, 12, 0, 2)
        self.add_row("", label, when=when)

    def add_row(
        self, label: str, *parts: QWidget | QLayout | int | None, when: Callable[[], bool] = lambda: True
    ) -> None:
        """Adds a row of parts beside a label. A row with no label takes the whole width."""
        holder = QWidget()
        holder.setLayout(bar(*parts))
        if label:
            name = quiet_label(label)
            name.setFixedSize(_LABEL_WIDTH, 26)
            name.setToolTip(label)
            self._form.addRow(name, holder)
        else:
            self._form.addRow(holder)
        fields: list[Any] = [part for part in parts if hasattr(part, "refresh")]
        self._rows.append((when, fields))
        if label and fields:
            self.fields[label] = fields[0]

    def scroll_to(self, part: QWidget) -> None:
        """Brings a part into view, once the rows have been laid out again."""
        QTimer.singleShot(_LAID_OUT_AFTER_MS, part, lambda: self.ensureWidgetVisible(part, 0, 12))

    def refresh(self) -> None:
        for index, (when, fields) in enumerate(self._rows):
            is_shown = when()
            if is_shown != self._form.isRowVisible(index):
                self._form.setRowVisible(index, is_shown)
            for field in fields if is_shown else ():
                field.refresh()
