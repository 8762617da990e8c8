"""The two fields that say who rules, and why."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.widgets.field import Field


class WhoAndWhy(QWidget):
    def __init__(self, producer: str, hint: str = "") -> None:
        super().__init__()
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field(hint, in_form=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(self.by.beside("&Who", 44))
        column.addWidget(self.why.beside("Wh&y", 44))

    def typed(self) -> tuple[str, str]:
        return self.by.text().strip(), self.why.text().strip()

    def forget(self, recorded: str) -> None:
        """Empties the Why field, now that its reason is recorded.

        If the disk was slow, the operator may have begun to type another, which is left alone.
        """
        if self.why.text().strip() == recorded:
            self.why.clear()
            if self.isVisible():
                self.window().setFocus()
