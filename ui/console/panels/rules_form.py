"""A form for any game's rules, made from their settings: a field for each text or amount, and a switch for the rest."""

from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from studio.games.interface import Rules
from studio.games.rule_files import describe_value
from ui.widgets.controls import YesNo, labelled
from ui.widgets.field import Field

_COLUMNS = 6
_SPARE_CELLS = 2


def _with_shortcut(name: str, field: FieldInfo) -> str:
    """Puts Qt's & before the first word that begins with the field's shortcut letter."""
    extra = field.json_schema_extra
    letter = extra.get("shortcut") if isinstance(extra, dict) else None
    return name.replace(f" {letter}", f" &{letter}", 1) if letter else name


class RulesForm(QWidget):
    edited = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._kind = {"game": rules.game}
        self.fields: dict[str, Field] = {}
        self.lists: dict[str, list[Field]] = {}
        self.switches: dict[str, YesNo] = {}
        self._grids: dict[str, QGridLayout] = {}
        column, plain = QVBoxLayout(self), QGridLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(plain)
        for key, value in rules.model_dump(exclude={"format", "game"}).items():
            name = type(rules).model_fields[key].title or key
            if isinstance(value, bool):
                self.switches[key] = YesNo(_with_shortcut(name, type(rules).model_fields[key]), value, self.edited.emit)
            elif isinstance(value, tuple):
                column.addLayout(labelled(name, self._list(key, value)))
            else:
                self.fields[key] = self._field(describe_value(value))
                plain.addLayout(labelled(name, self.fields[key]), *divmod(len(self.fields) - 1, 2))
        for switch in self.switches.values():
            column.addWidget(switch)
        column.addStretch()
        self.edited.connect(self._keep_cells_spare)

    def data(self) -> dict[str, Any]:
        """As a rule file would have it. An empty cell is left out."""
        lists = {key: [cell.text() for cell in cells if cell.text().strip()] for key, cells in self.lists.items()}
        switches = {key: switch.isChecked() for key, switch in self.switches.items()}
        return self._kind | {key: field.text() for key, field in self.fields.items()} | lists | switches

    def _field(self, text: str) -> Field:
        field = Field(in_form=True)
        field.setText(text)
        field.setCursorPosition(0)
        field.textEdited.connect(self.edited)
        return field

    def _list(self, key: str, values: tuple[object, ...]) -> QWidget:
        cells, self.lists[key] = QWidget(), []
        cells.setStyleSheet("QLineEdit { padding: 3px 2px; font-size: 15px }")
        self._grids[key] = grid = QGridLayout(cells)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for text in [*map(describe_value, values), *[""] * (_SPARE_CELLS + -(len(values) + _SPARE_CELLS) % _COLUMNS)]:
            self._add_cell(key, text)
        return cells

    def _add_cell(self, key: str, text: str) -> None:
        cells = self.lists[key]
        self._grids[key].addWidget(cell := self._field(text), *divmod(len(cells), _COLUMNS))
        cell.setPlaceholderText(str(len(cells) + 1))
        if cells:
            self.setTabOrder(cells[-1], cell)
        cells.append(cell)

    def _keep_cells_spare(self) -> None:
        for key, cells in self.lists.items():
            for _ in range(_COLUMNS if cells[-1].text() else 0):
                self._add_cell(key, "")
