"""A tab that has several pages, under a row of buttons that choose between them."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from ui.widgets.controls import Switch


class Pages(QWidget):
    def __init__(self, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.switch = Switch({page: label for label, page in pages.items()}, columns=len(pages))
        self.switch.setContentsMargins(14, 10, 14, 6)
        stack = QStackedWidget()
        for page in pages.values():
            stack.addWidget(page)
        self.switch.chosen.connect(stack.setCurrentWidget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.switch)
        column.addWidget(stack, 1)
