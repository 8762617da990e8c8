"""What is typed into a form's fields."""

import sys

import pytest
from PySide6.QtCore import Qt

from studio.common.errors import Refused
from studio.cues.cue_map import Cue
from studio.settings.forms import form_of
from ui.widgets.field import Field

VALUES = next(field for field in form_of(Cue) if field.key == "args")


def test_a_cues_values_are_read_as_they_were_meant():
    values = VALUES.value_of('.5, 0.75, 1.0, 2, "3", "1,000", {bank}')
    assert values == [0.5, 0.75, {"float": 1.0}, 2, "3", "1,000", "{bank}"]
    assert VALUES.value_of(VALUES.text_of(values)) == values


def test_a_comma_between_digits_is_not_guessed_at():
    with pytest.raises(Refused, match="0,75 could be one number or two"):
        VALUES.value_of("0,75")


@pytest.mark.skipif(sys.platform == "darwin", reason="Alt types accents there")
def test_the_windows_keys_neither_type_nor_delete(qtbot):
    field = Field()
    qtbot.addWidget(field)
    field.setText("GO 1")
    field.setCursorPosition(2)
    qtbot.keyClick(field, "s", Qt.KeyboardModifier.AltModifier)
    for letter in "dku":
        qtbot.keyClick(field, letter, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(field, "!")
    assert field.text() == "GO! 1"
