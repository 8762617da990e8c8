"""Menus for the sheet, the encoding, and which column is which."""

import functools
from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from studio.app.services.rundown_importer import COLUMNS, ENCODINGS, Choices, Reading
from ui.widgets import style
from ui.widgets.basic import Label

_NO_COLUMN = 0
_MENU_CHARACTERS = 16
_STYLE_SHEET = f"QComboBox:focus {{ border-color: {style.ATTENTION}; }} QComboBox:disabled {{ color: {style.DIMMED}; }}"
_RIVALS = {"contestant": {"first_name", "last_name"}, "first_name": {"contestant"}, "last_name": {"contestant"}}


class ChoicesForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setStyleSheet(_STYLE_SHEET)
        self.choices = Choices()
        self._columns: dict[str, int] = {}  # as the menus show them
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(5)
        self.sheet = self._add_menu("Sheet")
        self.sheet.setPlaceholderText("Choose one")
        self.sheet.activated.connect(self._choose_sheet)
        self.encoding = self._add_menu("Encoding")
        self.encoding.setPlaceholderText("Choose one")
        self.encoding.activated.connect(self._choose_encoding)
        self.columns = {column.key: self._add_menu(column.title) for column in COLUMNS}
        for key, menu in self.columns.items():
            menu.activated.connect(functools.partial(self._choose_column, key))

    def present(self, reading: Reading) -> None:
        _fill(self.sheet, {name: name for name in reading.sheets}, reading.sheet)
        self._form.setRowVisible(self.sheet, bool(reading.sheets))
        _fill(self.encoding, ENCODINGS, reading.encoding)
        could_not_be_opened = not reading.sheets and not reading.headings
        self._form.setRowVisible(self.encoding, bool(reading.encoding) or could_not_be_opened)
        self._columns = dict(reading.columns)
        for key, menu in self.columns.items():
            _fill(menu, {_NO_COLUMN: "none"} | reading.headings, reading.columns.get(key, _NO_COLUMN))
            menu.setEnabled(bool(reading.headings))

    def _add_menu(self, title: str) -> QComboBox:
        menu = QComboBox()
        menu.setAccessibleName(title)
        menu.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        menu.setMinimumContentsLength(_MENU_CHARACTERS)
        label = Label(title, 15)
        label.set_colours(style.MUTED)
        self._form.addRow(label, menu)
        return menu

    def _choose_sheet(self) -> None:
        self._choose(Choices(sheet=self.sheet.currentData()))  # Another sheet has other columns.

    def _choose_encoding(self) -> None:
        self._choose(Choices(encoding=self.encoding.currentData(), columns=self.choices.columns))

    def _choose_column(self, key: str, index: int) -> None:
        """Reads the field `key` from the chosen column, and drops the choices that this conflicts with.

        A column has one use, and a name is either whole or in parts.
        """
        chosen = self.columns[key].itemData(index)
        replaced = {key}
        if chosen != _NO_COLUMN:
            replaced |= {other for other, column in self._columns.items() if column == chosen}
            replaced |= _RIVALS.get(key, set())
        self._columns = {other: column for other, column in self._columns.items() if other not in replaced}
        if chosen != _NO_COLUMN:
            self._columns[key] = chosen
        self._choose(Choices(self.sheet.currentData() or "", self.choices.encoding, dict(self._columns)))

    def _choose(self, choices: Choices) -> None:
        self.choices = choices
        self.changed.emit()


def _fill(menu: QComboBox, labels: Mapping[str, str] | Mapping[int, str], chosen: str | int) -> None:
    menu.clear()
    for value, label in labels.items():
        menu.addItem(label, value)
    menu.setCurrentIndex(menu.findData(chosen))
