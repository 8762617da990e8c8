"""The form for "Set the pieces". Each game says which fields it has."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.games.interface import PositionField
from ui.widgets.field import Field


class PositionForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, Field] = {}  # by key
        self._rows: list[QWidget] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(8)

    def fill(self, position: Sequence[PositionField]) -> None:
        if [part.key for part in position] != list(self.fields):
            self._make_fields(position)
        for part in position:
            self.fields[part.key].setText(part.text)

    def typed(self) -> dict[str, str]:
        return {key: field.text() for key, field in self.fields.items()}

    def edit(self) -> None:
        if self.fields:
            next(iter(self.fields.values())).edit()

    def _make_fields(self, position: Sequence[PositionField]) -> None:
        for row in self._rows:
            row.hide()
            row.deleteLater()
        self.fields = {part.key: Field(in_form=True) for part in position}
        self._rows = [self.fields[part.key].beside(part.label) for part in position]
        for row in self._rows:
            self._column.addWidget(row)
        for field in self.fields.values():
            field.textEdited.connect(self.edited)
