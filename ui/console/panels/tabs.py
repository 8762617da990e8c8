"""The strip under the header: a tab for each page, and the seal."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.show.snapshot import Snapshot
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label


class Tabs(QWidget):
    def __init__(self, hints: Mapping[str, str], turn_to: Callable[[str], None]) -> None:
        super().__init__()
        self.setFixedHeight(44)
        self.tabs = {title: KeyButton(title, hint, 16, 44) for title, hint in hints.items()}
        self.seal = Label(size=13, elastic=True)
        self.seal.paint(style.MUTED)
        self.seal.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        strip = QHBoxLayout(self)
        strip.setContentsMargins(10, 0, 10, 0)
        strip.setSpacing(4)
        for title, tab in self.tabs.items():
            tab.clicked.connect(lambda _, title=title: turn_to(title))
            strip.addWidget(tab, 2)
        strip.addWidget(self.seal, 5)

    def present(self, snapshot: Snapshot, open_title: str, waiting: Mapping[str, int]) -> None:
        """`waiting` counts the things to be done on a page."""
        for title, tab in self.tabs.items():
            words = f"{title} ({waiting[title]})" if waiting.get(title) else title
            tab.present(
                True, style.BLUE if title == open_title else style.AMBER if waiting.get(title) else style.PANEL, words
            )
        history = snapshot.state.history
        digest = history.seals[-1].digest if history and history.seals else ""
        self.seal.setText(digest and f"Seal  {digest[:32]}\n{digest[32:]}")
        self.seal.setWordWrap(True)
