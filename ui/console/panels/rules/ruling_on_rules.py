"""What a draft changes, and in a live show who rules that and why."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.games.interface import Rules
from studio.games.rule_files import describe_changes
from ui.console.panels.who_and_why import WhoAndWhy
from ui.widgets import style
from ui.widgets.fitted_label import FittedLabel


class RulingOnRules(QWidget):
    def __init__(self, producer: Callable[[], str]) -> None:
        super().__init__()
        self.changes = FittedLabel(15, height=44)
        self.changes.set_colours(style.NEXT_TEXT)
        self.who_and_why = WhoAndWhy(producer, "In a live show this is a ruling", side_by_side=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.changes)
        column.addWidget(self.who_and_why)

    def present(self, live: bool) -> None:
        self.who_and_why.setVisible(live)

    def show_changes(self, before: Rules, draft: Rules | None) -> None:
        changes = "; ".join(describe_changes(before, draft)) if draft else ""
        self.changes.setText(f"{changes}." if changes else "")
        self.changes.setVisible(draft is not None)
