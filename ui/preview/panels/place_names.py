"""The rows of the Wording page in which each section of the street is given a place name."""

from collections.abc import Callable
from functools import partial

from studio.games.interface import MAX_SECTIONS
from ui.graphics.theme.model import MAX_PLACE_NAME_LENGTH
from ui.preview.controls.fields import ButtonField, Form, TextField
from ui.preview.controls.look import note
from ui.preview.editing.open_theme import OpenTheme

_HELP = "Sections count from the start, and Boardwalk is one of them. A shorter street leaves the last names out."


class PlaceNames:
    """Adds a field for each section to a form. They are many, so they are folded away until they are asked for."""

    def __init__(self, form: Form, open_theme: OpenTheme, show_street: Callable[[], None]) -> None:
        self._form = form
        self._open_theme = open_theme
        self._show_street = show_street
        self._is_open = False
        self.button = ButtonField(self._button_label, self._fold_or_open)
        self.fields = [
            TextField(partial(self._name_at, index), partial(self._rename, index)) for index in range(MAX_SECTIONS)
        ]
        form.add_heading("Place names")
        form.add_row("", self.button)
        form.add_row("", note(_HELP), when=lambda: self._is_open)
        for section, field in enumerate(self.fields, 1):
            field.setMaxLength(MAX_PLACE_NAME_LENGTH)
            field.setPlaceholderText("No name")
            form.add_row(f"Section {section}", field, when=lambda: self._is_open)

    @property
    def _names(self) -> tuple[str, ...]:
        return self._open_theme.theme.design.street.names

    def _button_label(self) -> str:
        if self._is_open:
            return "Fold the names away"
        named = sum(map(bool, self._names))
        return f"Name the street's sections ({named} named)" if named else "Name the street's sections"

    def _fold_or_open(self) -> None:
        self._is_open = not self._is_open
        self._form.refresh()
        if self._is_open:
            self._show_street()

    def _name_at(self, index: int) -> str:
        return self._names[index] if index < len(self._names) else ""

    def _rename(self, index: int, name: str) -> None:
        names = [self._name_at(other) for other in range(MAX_SECTIONS)]
        names[index] = name.strip()
        while names and not names[-1]:
            names.pop()
        is_inherited = tuple(names) == self._open_theme.editor.default.design.street.names
        self._open_theme.change(f"name section {index + 1}", {("street", "names"): None if is_inherited else names})
