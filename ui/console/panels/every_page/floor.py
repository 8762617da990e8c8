"""Hold, Resume, Clear, Show, a note and the keyboard's lock, which are in the same place on every page."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from studio.show.commands import Press, Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.panels.every_page.note_field import NoteField
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel

_LABELS = {Press.HOLD: "Hold", Press.RESUME: "Resume", Press.CLEAR: "Clear", Press.SHOW: "Show"}


class FloorPanel(Panel):
    def __init__(self, submit: Submit, timecode: Callable[[], str], toggle_lock: Callable[[], None]) -> None:
        super().__init__()
        self._timecode = timecode
        self.column.setContentsMargins(10, 10, 10, 10)
        self.buttons = {press: KeyButton(label, keys.PRESSES[press], 17, 44) for press, label in _LABELS.items()}
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, (press, button) in enumerate(self.buttons.items()):
            button.clicked.connect(lambda _, press=press: submit(press))
            grid.addWidget(button, index % 2, index // 2)
        self.note_field = NoteField(submit)
        self.note = KeyButton("Note", keys.NOTE, 17, 44)
        self.note.clicked.connect(self.make_note)
        self.lock = KeyButton("Lock keys", keys.LOCK_KEYBOARD, 17, 44)
        self.lock.clicked.connect(lambda: toggle_lock())
        grid.addWidget(self.note, 0, 2)
        grid.addWidget(self.lock, 1, 2)
        self.add(grid)

    def make_note(self) -> None:
        self.note_field.stamp(self._timecode())

    def present_lock(self, is_locked: bool) -> None:
        self.lock.present(True, style.HELD if is_locked else style.CONTROL, "Unlock" if is_locked else "Lock keys")

    def present(self, snapshot: Snapshot) -> None:
        for press, button in self.buttons.items():
            available = press in snapshot.prompts.available_commands
            is_the_way_back = available and press in (Press.RESUME, Press.SHOW)
            button.present(available, style.HELD if is_the_way_back else style.CONTROL)
