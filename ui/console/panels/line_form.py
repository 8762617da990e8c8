"""The fields of one line of the rundown, with its photo."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from studio.show.for_operator.rundown_lines import Line, Standing
from ui.console.panels.photo import PhotoThumbnail
from ui.widgets.controls import Button, labelled, row
from ui.widgets.field import Field


class LineForm(QWidget):
    def __init__(
        self, change: Callable[[str, str], object], change_game: Callable[[], object], thumbnail: PhotoThumbnail
    ) -> None:
        """Makes the form. `change` takes the name of a booking's field, and its new text."""
        super().__init__()
        self._change = change
        self._thumbnail = thumbnail
        self._grid = QGridLayout()
        self.fields: dict[str, Field] = {}  # by the name of the booking's field
        self.game = Button("", change_game, key="Alt+G")
        self._add_field("episode", "&Episode", line=0, column=0, span=1)
        self._grid.addLayout(labelled("Game (Alt+G changes it)", self.game), 0, 1)
        self._add_field("contestant", "&Contestant", line=0, column=2, span=2)
        self._add_field("hometown", "Hometown", line=0, column=4, span=2)
        self._add_field("rules", "Rule file", line=1, column=0, span=1)
        self._add_field("pronunciation", "How to say the name", line=1, column=1, span=1)
        self._add_field("notes", "Notes", line=1, column=2, span=4)
        self.fields["rules"].setPlaceholderText("The show's")
        for column, share in enumerate((2, 4, 2, 2, 2, 2)):
            self._grid.setColumnStretch(column, share)
        self.setLayout(row(self._grid, thumbnail))

    def _add_field(self, name: str, label: str, line: int, column: int, span: int) -> None:
        field = Field(in_form=True)
        field.editingFinished.connect(lambda: self._change(name, field.text()))
        self._grid.addLayout(labelled(label, field), line, column, 1, span)
        self.fields[name] = field

    @property
    def has_the_keyboard(self) -> bool:
        return QApplication.focusWidget() in self.fields.values()

    def edit(self) -> None:
        self.fields["episode" if self.fields["episode"].isEnabled() else "contestant"].edit()

    def present(self, line: Line | None) -> None:
        """Shows a line. What belongs to a place in the order can be changed only on the line whose place it is."""
        booking = line.booking if line else None
        owns_a_place = line is not None and line.has_own_place and not line.booking.alternate
        enabled = {
            "episode": owns_a_place and line is not None and line.standing is not Standing.REPLACED,
            "rules": owns_a_place,
        }
        self.game.setEnabled(owns_a_place)
        self.game.setText("" if booking is None or booking.alternate else booking.game_title)
        self._thumbnail.show_photo(booking.photo_id if booking else "")
        for name, field in self.fields.items():
            field.setEnabled(enabled.get(name, line is not None))
            being_typed_in = field.hasFocus() and field.isModified()
            text = getattr(booking, name) if booking else ""
            if not being_typed_in and (text != field.text() or field.isModified()):  # Setting it drops the selection.
                field.setText(text)
