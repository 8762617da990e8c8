"""Hold, Resume, Clear and Show, which are in sight on every page."""

from PySide6.QtWidgets import QGridLayout

from studio.show.commands import Press, Submit
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.widgets import style
from ui.widgets.basic import KeyButton, Panel

_LABELS = {Press.HOLD: "Hold", Press.RESUME: "Resume", Press.CLEAR: "Clear graphics", Press.SHOW: "Show graphics"}


class FloorPanel(Panel):
    def __init__(self, submit: Submit) -> None:
        super().__init__("Floor")
        self.buttons = {press: KeyButton(label, keys.PRESSES[press], 17) for press, label in _LABELS.items()}
        grid = QGridLayout()
        for index, (press, button) in enumerate(self.buttons.items()):
            button.clicked.connect(lambda _, press=press: submit(press))
            grid.addWidget(button, index // 2, index % 2)
        self.add(grid)

    def present(self, snapshot: Snapshot) -> None:
        for press, button in self.buttons.items():
            available = press in snapshot.prompts.available_commands
            is_the_way_back = available and press in (Press.RESUME, Press.SHOW)
            button.present(available, style.AMBER if is_the_way_back else style.CONTROL)
