"""What a draft changes, and in a live show who rules that and why."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.games.interface import Rules
from studio.games.rule_files import describe_changes
from ui.widgets import style
from ui.widgets.controls import row
from ui.widgets.field import Field
from ui.widgets.fitted_label import FittedLabel


class RulingOnRules(QWidget):
    def __init__(self, producer: str) -> None:
        super().__init__()
        self.changes = FittedLabel(15, height=44)
        self.changes.set_colours(style.ATTENTION)
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field("In a live show this is a ruling", in_form=True)
        self._who_and_why = QWidget()
        who_and_why = row(self.by.beside("&Who", 30), self.why.beside("Wh&y", 30))
        who_and_why.setStretch(0, 2)
        who_and_why.setStretch(1, 3)
        self._who_and_why.setLayout(who_and_why)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.changes)
        column.addWidget(self._who_and_why)

    def present(self, live: bool) -> None:
        self._who_and_why.setVisible(live)

    def show_changes(self, before: Rules, draft: Rules | None) -> None:
        changes = "; ".join(describe_changes(before, draft)) if draft else ""
        self.changes.setText(f"{changes}." if changes else "")
        self.changes.setVisible(draft is not None)

    def first_empty_field(self) -> Field | None:
        return next((field for field in (self.by, self.why) if not field.text().strip()), None)
