"""What every page has: the rig, a line that says how things went, and a list for the arrow keys."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.show.snapshot import Snapshot
from ui.widgets.basic import Panel
from ui.widgets.controls import Note
from ui.widgets.row_list import RowList


class Page(QWidget):
    title: ClassVar[str]
    key: ClassVar[str]

    def __init__(self, running_show: RunningShow) -> None:
        super().__init__()
        self.running_show, self.note = running_show, Note(16)
        self.rows: RowList[Any] | None = None
        self.columns = QHBoxLayout()
        self.columns.setSpacing(10)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(self.columns, 1)
        whole.addWidget(self.note)
        self.note.hide()

    def add_column(self, share: int, *panels: Panel) -> None:
        """The last panel takes the room that is left."""
        column = QVBoxLayout()
        column.setSpacing(10)
        for panel in panels:
            column.addWidget(panel, int(panel is panels[-1]))
        self.columns.addLayout(column, share)

    def present(self, snapshot: Snapshot) -> None:
        """When the page opens, and after each command while it is open."""

    def tick(self) -> None:
        """Ten times a second while it is open."""

    @property
    def busy_with(self) -> str:
        """What would be cut short if the window closed."""
        return ""

    def finish(self) -> None:
        """The window is closing."""

    def attempt(self, action: Callable[[], object], done: str = "") -> bool:
        try:
            action()
        except Refused as refusal:
            self.note.say(str(refusal), fault=True)
            return False
        self.note.say(done)
        return True
