"""The Files tab: the list of the theme's slots, and the controls that choose and fill one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from ui.graphics.theme.art_files import NUMBERED_ART
from ui.graphics.theme.model import SILENT_DB
from ui.preview.controls.fields import ChoiceField, SliderField
from ui.preview.controls.file_drops import ask_for_file
from ui.preview.controls.look import bar, quiet_label, spoken
from ui.preview.controls.while_shown import RefreshWhileShown
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.slots import Slot, SlotKind
from ui.preview.panels.slot_list import SlotList
from ui.widgets.controls import Button, Note

_LOUDEST_DB = 12
_EVERY_LAYOUT = "Every layout"
_HELP = "Drop a file on its slot. Drop several at once, and each goes to the slot that it is named after."


class FilesPanel(QWidget):
    layout_chosen = Signal(str)  # The slots that are listed are now for this layout alone.

    def __init__(self, open_theme: OpenTheme, play: Callable[[Slot], None]) -> None:
        """Builds the tab. `play` plays a moment in which a sound is heard, or a sting is seen."""
        super().__init__()
        self._open_theme = open_theme
        self.search = QLineEdit(placeholderText="Find a slot", clearButtonEnabled=True)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.slots = SlotList(open_theme)
        self.only_for = ChoiceField(lambda: self.slots.only_for, self._list_slots_for, self._layout_choices)
        self.only_for.setMinimumContentsLength(len(_EVERY_LAYOUT))
        self.number = ChoiceField(lambda: self._numbering[1], self._choose_number, self._number_choices)
        self._number_label = quiet_label("")
        self._number_row = QWidget(self, visible=False)
        self._number_row.setLayout(bar(self._number_label, 8, self.number, None))
        self._note = Note()
        self._choose = Button("Choose a file…", self._ask_for_file)
        self._choose_folder = Button("A folder…", self._ask_for_folder)
        self.play = Button("Play", lambda: play(self._slot))
        self.take_out = Button("Take out", lambda: open_theme.empty(self._slot))
        self.level = SliderField(self._read_level, self._change_level, SILENT_DB, _LOUDEST_DB, " dB")
        self._level_row = QWidget()
        self._level_row.setLayout(bar(quiet_label("Level"), 8, self.level))
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 10)
        column.addLayout(bar(self.search, self.only_for))
        for widget in (self.slots, self._note, self._level_row, self._number_row):
            column.addWidget(widget)
        column.addLayout(bar(self._choose, self._choose_folder, self.play, self.take_out))
        self.search.textChanged.connect(self._refresh)
        self.slots.itemSelectionChanged.connect(self._refresh_buttons)
        self.slots.itemDoubleClicked.connect(self._choose.click)
        RefreshWhileShown(self, open_theme.changed, self._refresh)

    @property
    def _slot(self) -> Slot:
        slot = self.slots.slot_in(self.slots.currentRow())
        assert slot is not None  # Every control that asks is disabled until there is one.
        return slot

    def _layout_choices(self) -> dict[str, str]:
        return {"": _EVERY_LAYOUT} | {name: f"{spoken(name)} only" for name in self._open_theme.theme.layouts}

    def _list_slots_for(self, layout: str) -> None:
        self.slots.only_for = layout
        self._refresh()
        if layout:
            self.layout_chosen.emit(layout)

    @property
    def _numbering(self) -> tuple[str, int]:
        assert self._slot.numbering  # The control that asks is shown only for such a slot.
        return self._slot.numbering

    def _number_choices(self) -> dict[int, str]:
        return {number: str(number) for number in range(1, NUMBERED_ART[self._numbering[0]] + 1)}

    def _choose_number(self, number: int) -> None:
        slot, (piece, _) = self._slot, self._numbering
        self.slots.numbers[piece] = number
        self.search.clear()
        self._refresh()
        self.slots.select(slot._replace(name=f"{piece}-{number}"))

    def _refresh(self) -> None:
        if self.slots.only_for not in self._open_theme.theme.layouts:
            self.slots.only_for = ""
        self.only_for.refresh()
        self.slots.refresh(self.search.text().strip().lower())
        self._refresh_buttons()

    def _refresh_buttons(self) -> None:
        slot = self.slots.slot_in(self.slots.currentRow())
        is_sound = slot is not None and slot.kind is SlotKind.SOUND
        self._note.show_message(f"{slot.key} takes {slot.accepts.formats}." if slot else _HELP)
        self._choose.setEnabled(slot is not None)
        self._choose_folder.setVisible(slot is not None and slot.accepts.sequences)
        self.take_out.setEnabled(slot is not None and bool(self.slots.files_of(slot)))
        self.play.setVisible(is_sound or (slot is not None and slot.kind is SlotKind.STING))
        self._level_row.setVisible(is_sound)
        if is_sound:
            self.level.refresh()
        self._number_row.setVisible(bool(slot and slot.numbering))
        if slot and slot.numbering:
            self._number_label.setText(f"{spoken(slot.numbering[0])} number")
            self.number.refresh()

    def _read_level(self) -> int:
        return round(self._open_theme.theme.design.sound.levels.get(self._slot.name, 0))

    def _change_level(self, decibels: int) -> None:
        name = self._slot.name
        self._open_theme.change(f"change the level of {name}", {("sound", "levels", name): decibels})

    def _ask_for_file(self) -> None:
        slot = self._slot
        if path := ask_for_file(self, slot):
            self._open_theme.drop({slot: [path]})

    def _ask_for_folder(self) -> None:
        slot = self._slot
        if folder := QFileDialog.getExistingDirectory(self, "A folder of numbered pictures"):
            self._open_theme.drop({slot: [Path(folder)]})
