"""Hold, Resume, Clear, Show, a note and the keyboard's lock, which are in sight on every page."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from studio.show.commands import Press, Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel

_LABELS = {Press.HOLD: "Hold", Press.RESUME: "Resume", Press.CLEAR: "Clear graphics", Press.SHOW: "Show graphics"}


class FloorPanel(Panel):
    def __init__(self, submit: Submit, note: Callable[[], None], toggle_lock: Callable[[], None]) -> None:
        super().__init__()
        self.column.setContentsMargins(10, 10, 10, 10)
        self.buttons = {press: KeyButton(label, keys.PRESSES[press], 17, 46) for press, label in _LABELS.items()}
        grid = QGridLayout()
        for index, (press, button) in enumerate(self.buttons.items()):
            button.clicked.connect(lambda _, press=press: submit(press))
            grid.addWidget(button, index // 2, index % 2)
        self.note = KeyButton("Note", keys.NOTE, 17, 46)
        self.note.clicked.connect(lambda: note())
        self.lock = KeyButton("Lock the keys", keys.LOCK_KEYBOARD, 17, 46)
        self.lock.clicked.connect(lambda: toggle_lock())
        grid.addWidget(self.note, 2, 0)
        grid.addWidget(self.lock, 2, 1)
        self.add(grid)

    def present_lock(self, is_locked: bool) -> None:
        self.lock.present(
            True, style.ATTENTION if is_locked else style.CONTROL, "Unlock" if is_locked else "Lock the keys"
        )

    def present(self, snapshot: Snapshot) -> None:
        for press, button in self.buttons.items():
            available = press in snapshot.prompts.available_commands
            is_the_way_back = available and press in (Press.RESUME, Press.SHOW)
            button.present(available, style.ATTENTION if is_the_way_back else style.CONTROL)
