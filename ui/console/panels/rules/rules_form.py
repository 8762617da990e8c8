"""A form for any game's rules, made from their settings: a field for each text or amount, and a switch for the rest."""

import contextlib
import itertools
import math
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from studio.common.errors import Refused
from studio.games.interface import Rules
from studio.games.rule_files import describe_value
from ui.console.panels.rules.currency_row import CurrencyRow
from ui.widgets import style
from ui.widgets.controls import YesNo, labelled
from ui.widgets.field import Field

_PLAIN_COLUMNS = 3
_COLUMNS = 6
_EMPTY_CELLS = 2


def _with_shortcut(name: str, field: FieldInfo) -> str:
    """Puts Qt's & before the first word that begins with the field's shortcut letter."""
    extra = field.json_schema_extra
    letter = extra.get("shortcut") if isinstance(extra, dict) else None
    return name.replace(f" {letter}", f" &{letter}", 1) if letter else name


def _holds_amounts(value: object) -> bool:
    return any(map(_holds_amounts, value)) if isinstance(value, tuple) else type(value) is int


class RulesForm(QWidget):
    edited = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._game = rules.game
        self._currency = rules.currency  # that the amounts are written in
        settings = rules.model_dump(exclude={"format", "game", "currency"})
        self._keys_of_amounts = [key for key, value in settings.items() if _holds_amounts(value)]
        self.fields: dict[str, Field] = {}
        self.lists: dict[str, list[Field]] = {}
        self.switches: dict[str, YesNo] = {}
        self._grids: dict[str, QGridLayout] = {}
        column = QVBoxLayout(self)
        plain = QGridLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(plain)
        self.currency_row = CurrencyRow(rules.currency)
        self.currency_row.edited.connect(self._rewrite_amounts)
        column.addWidget(self.currency_row)
        for key, value in settings.items():
            setting = type(rules).model_fields[key]
            name = setting.title or key
            if isinstance(value, bool):
                self.switches[key] = YesNo(_with_shortcut(name, setting), value, self.edited.emit)
            elif isinstance(value, tuple):
                column.addLayout(labelled(name, self._list(key, value)))
            else:
                self.fields[key] = self._field(describe_value(value, self._currency))
                plain.addLayout(labelled(name, self.fields[key]), *divmod(len(self.fields) - 1, _PLAIN_COLUMNS))
        for switch in self.switches.values():
            column.addWidget(switch)
        column.addStretch()
        in_order = [*self.fields.values(), self.currency_row.pattern, self.currency_row.thousands]
        for earlier, later in itertools.pairwise([*in_order, *itertools.chain(*self.lists.values())]):
            self.setTabOrder(earlier, later)
        self.edited.connect(self._add_empty_cells_if_full)
        self._as_it_began = self.data()

    @property
    def is_edited(self) -> bool:
        return self.data() != self._as_it_began

    def data(self) -> dict[str, Any]:
        """Gives what the form holds, as a rule file would have it. An empty cell is left out."""
        texts = {key: field.text() for key, field in self.fields.items()}
        lists = {key: [cell.text() for cell in cells if cell.text().strip()] for key, cells in self.lists.items()}
        switches = {key: switch.isChecked() for key, switch in self.switches.items()}
        return {"game": self._game, "currency": self.currency_row.data(), **texts, **lists, **switches}

    def fill(self, data: dict[str, Any]) -> None:
        """Puts back what `data` gave."""
        self.currency_row.fill(data["currency"])
        self._currency = self.currency_row.currency or self._currency
        for key, field in self.fields.items():
            field.setText(data[key])
        for key, switch in self.switches.items():
            switch.setChecked(data[key])
        for key, cells in self.lists.items():
            while len(cells) <= len(data[key]):
                self._add_cell(key, "")
            for place, cell in enumerate(cells):
                cell.setText(data[key][place] if place < len(data[key]) else "")

    def _rewrite_amounts(self) -> None:
        """Writes the amounts in the currency that has just been chosen. Their numbers stay the same."""
        if chosen := self.currency_row.currency:
            for key in self._keys_of_amounts:
                for field in self.lists.get(key) or [self.fields[key]]:
                    with contextlib.suppress(Refused):  # What is no amount stays as it was typed.
                        field.setText(chosen.write(self._currency.read(field.text())))
                        field.setCursorPosition(0)
            self._currency = chosen
        self.edited.emit()

    def _field(self, text: str) -> Field:
        field = Field(in_form=True)
        field.setText(text)
        field.setCursorPosition(0)
        field.textEdited.connect(self.edited)
        return field

    def _list(self, key: str, values: tuple[object, ...]) -> QWidget:
        self.lists[key] = []
        cells = QWidget()
        cells.setStyleSheet("QLineEdit { padding: 3px 2px }")
        grid = QGridLayout(cells)
        self._grids[key] = grid
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        lines = math.ceil((len(values) + _EMPTY_CELLS) / _COLUMNS)
        for index in range(lines * _COLUMNS):
            self._add_cell(key, describe_value(values[index], self._currency) if index < len(values) else "")
        return cells

    def _add_cell(self, key: str, text: str) -> None:
        cells = self.lists[key]
        cell = self._field(text)
        self._grids[key].addWidget(cell, *divmod(len(cells), _COLUMNS))
        cell.setFont(style.font(14))
        cell.setProperty("textSize", 14)
        cell.setPlaceholderText(str(len(cells) + 1))
        if cells:
            self.setTabOrder(cells[-1], cell)
        cells.append(cell)

    def _add_empty_cells_if_full(self) -> None:
        for key, cells in self.lists.items():
            if cells[-1].text():
                for _ in range(_COLUMNS):
                    self._add_cell(key, "")
