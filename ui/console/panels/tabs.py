"""The strip under the header: a tab for each page, and the seal."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets import style
from ui.widgets.basic import KeyButton, Label


class Tabs(QWidget):
    def __init__(self, pages: Sequence[type[Page]], turn_to: Callable[[type[Page]], None]) -> None:
        super().__init__()
        self.setFixedHeight(44)
        self.tabs = {page: KeyButton(page.title, page.key, 16, 44) for page in pages}
        self.seal = Label(size=13, elastic=True)
        self.seal.set_colours(style.MUTED)
        self.seal.setWordWrap(True)
        self.seal.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        strip = QHBoxLayout(self)
        strip.setContentsMargins(10, 0, 10, 0)
        strip.setSpacing(4)
        for page, tab in self.tabs.items():
            tab.clicked.connect(lambda _, page=page: turn_to(page))
            strip.addWidget(tab, 2)
        strip.addWidget(self.seal, 5)

    def present(self, snapshot: Snapshot, open_page: type[Page], to_do: Mapping[type[Page], int]) -> None:
        """`to_do` counts the things that are waiting on a page."""
        for page, tab in self.tabs.items():
            count = to_do.get(page)
            colour = style.AMBER if count else style.PANEL
            label = f"{page.title} ({count})" if count else page.title
            tab.setVisible(bool(count) or page is open_page or not page.only_when_needed)
            tab.present(True, style.BLUE if page is open_page else colour, label)
        history = snapshot.state.history
        seal = history.seal_in_force if history else None
        self.seal.setText(f"Seal  {seal.digest[:32]}\n{seal.digest[32:]}" if seal else "")
