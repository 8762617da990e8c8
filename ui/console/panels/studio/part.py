"""What the Studio page's panels for one part of the studio have in common."""

from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from studio.show.snapshot import Snapshot


class PartPanel(QWidget):
    """Tests or works one part of the studio. It is made when that part is chosen, and deleted when another is."""

    def lay_out(self, *parts: QWidget | QLayout, tall: QWidget | None = None) -> None:
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 8, 0)
        for part in parts:
            if isinstance(part, QLayout):
                column.addLayout(part)
            else:
                column.addWidget(part, 1 if part is tall else 0)
        column.addStretch()

    def tick(self, snapshot: Snapshot) -> None:
        """Shows how the part is doing. It is called ten times a second while the panel is in sight."""

    def stop(self) -> None:
        """Ends any test, because the panel is going out of sight."""
