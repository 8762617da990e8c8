"""The two fields that say who rules, and why."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ui.widgets.field import Field


class WhoAndWhy(QWidget):
    def __init__(self, producer: Callable[[], str], hint: str = "", side_by_side: bool = False) -> None:
        super().__init__()
        self._producer = producer
        self._named = ""  # the producer who was last put in
        self.by = Field(in_form=True)
        self.why = Field(hint, in_form=True)
        self._name_producer()
        lines = QBoxLayout(QBoxLayout.Direction.LeftToRight if side_by_side else QBoxLayout.Direction.TopToBottom, self)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(6)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        lines.addWidget(self.by.beside("&Who", 34), 2)
        lines.addWidget(self.why.beside("Wh&y", 34), 3)

    def showEvent(self, event: QShowEvent) -> None:
        self._name_producer()

    def _name_producer(self) -> None:
        """Names the show's producer, unless the operator has typed somebody else."""
        if self.by.text() == self._named:
            self._named = self._producer()
            self.by.setText(self._named)

    def typed(self) -> tuple[str, str]:
        return self.by.text().strip(), self.why.text().strip()

    def first_empty_field(self) -> Field | None:
        return next((field for field in (self.by, self.why) if not field.text().strip()), None)

    def forget(self, recorded: str) -> None:
        """Empties the Why field, now that its reason is recorded.

        If the disk was slow, the operator may have begun to type another, which is left alone.
        """
        if self.why.text().strip() == recorded:
            self.why.clear()
            if self.isVisible():
                self.window().setFocus()
