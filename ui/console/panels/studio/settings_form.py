"""A form for one table of show.toml, built from the table's fields. It knows only `driver` and `protocol` by name."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from studio.app.services.setup_editor import FormField, Texts
from ui.widgets.controls import Button, Note, YesNo, labelled, menu
from ui.widgets.field import Field
from ui.widgets.offer_field import Offered, OfferField, Offers

_ONE_LINE_OF_FIELDS = 4
_MANY_FIELDS = 12

Control = Field | OfferField | QComboBox | YesNo


class SettingsForm(QWidget):
    def __init__(
        self,
        fields: Sequence[FormField],
        shown: Texts,
        offers: Callable[[str], Offered | Future[Offered]],
        browsers: Mapping[str, Callable[[], str]],
    ) -> None:
        """Builds the form. `offers` and `browsers` are looked up by the name that a field's `offer` gives."""
        super().__init__()
        self.shown = shown
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.controls: dict[str, Control] = {}
        self.faults: dict[str, Note] = {}
        self._cells: list[tuple[FormField, QWidget]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 8, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        usual = sum(not field.is_rare for field in fields)
        self._columns = usual if usual <= _ONE_LINE_OF_FIELDS else 3 if len(fields) > _MANY_FIELDS else 2
        self.more = Button("&More settings", self._lay_out, checkable=True)
        for field in sorted(fields, key=lambda field: field.is_rare):
            self.controls[field.key] = _control_for(
                field, functools.partial(offers, field.offer), browsers.get(field.offer)
            )
            self.set_text(field.key, shown[field.key])
            self._cells.append((field, self._cell_for(field)))
        # The device's driver, or the destination's protocol, decides which of the other fields apply.
        self._decider = self.controls.get("driver") or self.controls.get("protocol")
        if isinstance(self._decider, QComboBox):
            self._decider.currentTextChanged.connect(self._lay_out)
        self._lay_out()

    def typed(self) -> Texts:
        return {key: _text_in(control) for key, control in self.controls.items()}

    def edit(self, key: str = "") -> None:
        """Gives the keyboard to that field, or else to the first."""
        control = self.controls.get(key) or next(iter(self.controls.values()))
        field = control.field if isinstance(control, OfferField) else control
        if isinstance(field, Field):
            field.edit()

    def set_text(self, key: str, text: str) -> None:
        control = self.controls[key]
        if isinstance(control, YesNo):
            control.setChecked(text == "yes")
        elif isinstance(control, QComboBox):
            control.setCurrentText(text)
        else:
            field = control.field if isinstance(control, OfferField) else control
            field.setText(text)
            field.setCursorPosition(0)

    def add_to_menu(self, key: str, words: str, action: Callable[[], None]) -> None:
        """Adds an entry at the foot of the menu of a field that has one."""
        control = self.controls[key]
        if isinstance(control, OfferField):
            control.more_actions[words] = action

    def show_fault(self, key: str, problem: str) -> None:
        """Shows `problem` beside the field `key`, and takes any earlier fault down."""
        for other, note in self.faults.items():
            note.show_message(problem if other == key else "", fault=True)
        if key:
            self._lay_out()
            self.edit(key)

    def _cell_for(self, field: FormField) -> QWidget:
        cell = QWidget(self)
        column = QVBoxLayout(cell)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        control = self.controls[field.key]
        column.addLayout(labelled(field.title, control))
        self.faults[field.key] = Note()
        self.faults[field.key].hide()
        column.addWidget(self.faults[field.key])
        if field.about and isinstance(control, QComboBox):
            about = Note()
            column.addWidget(about)
            about.show_message(field.about)
        column.addStretch()
        return cell

    def _lay_out(self) -> None:
        chosen = _text_in(self._decider) if self._decider else ""
        applying = [(field, cell) for field, cell in self._cells if field.only_for in ("", chosen)]
        in_sight = [cell for field, cell in applying if self.more.isChecked() or not self._can_be_left_out(field)]
        for _, cell in self._cells:
            self._grid.removeWidget(cell)
            cell.setVisible(cell in in_sight)
        for place, cell in enumerate(in_sight):
            self._grid.addWidget(cell, *divmod(place, self._columns))
            self._grid.setColumnStretch(place % self._columns, 1)
        self._grid.removeWidget(self.more)
        self._grid.addWidget(self.more, math.ceil(len(in_sight) / self._columns), 0)
        self.more.setVisible(any(field.is_rare for field, _ in applying))

    def _can_be_left_out(self, field: FormField) -> bool:
        """Says whether a field is rare and as it would be anyway, so that nothing in force is ever hidden."""
        is_default = _text_in(self.controls[field.key]) == field.text_of(None)
        return field.is_rare and is_default and not self.faults[field.key].text()


def _control_for(field: FormField, offers: Offers, browse: Callable[[], str] | None) -> Control:
    if field.kind == "yes or no":
        return YesNo("", False)
    if field.kind == "choice":
        return menu(field.choices)
    if field.offer:
        offered = OfferField(offers, adds=field.kind in ("list", "values"), browse=browse)
        offered.field.setPlaceholderText(field.about)
        return offered
    return Field(field.about, in_form=True)


def _text_in(control: Control) -> str:
    if isinstance(control, YesNo):
        return "yes" if control.isChecked() else "no"
    if isinstance(control, QComboBox):
        return control.currentText()
    return (control.field if isinstance(control, OfferField) else control).text()
