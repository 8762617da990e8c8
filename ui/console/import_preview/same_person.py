"""Asks whether a name that has played, and is missing from an imported rundown, is there under another spelling."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QScrollArea, QVBoxLayout, QWidget

from studio.show.for_operator.same_person import Answers, SamePersonQuestion
from studio.show.people import likeness
from ui.widgets.basic import Label
from ui.widgets.controls import Note

_SUGGEST_FROM = 0.75  # A new name that is this like the old one is chosen to begin with.
_ABOUT = (
    "These people have played, and the new rundown does not name them. If one is there under a corrected name, choose "
    "it, so that they are not queued and paid again."
)


class SamePersonDialog(QDialog):
    def __init__(self, question: SamePersonQuestion, on_answers: Callable[[Answers], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Is it the same person?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menus = {name: _menu_for(name, question.added) for name in question.dropped}
        names = QWidget()
        form = QFormLayout(names)
        for name, menu in self.menus.items():
            form.addRow(Label(name, 18, 600), menu)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(names)
        about = Note(16)
        about.setText(_ABOUT)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: on_answers(self._answers()))
        column = QVBoxLayout(self)
        column.addWidget(Label("Is it the same person?", 24, 600))
        column.addWidget(about)
        column.addWidget(scroller, 1)
        column.addWidget(buttons)
        self.resize(640, min(560, 210 + 42 * len(self.menus)))

    def _answers(self) -> Answers:
        same = {name: menu.currentData() for name, menu in self.menus.items() if menu.currentIndex()}
        return Answers(same, others_differ=True)


def _menu_for(old_name: str, new_names: list[str]) -> QComboBox:
    menu = QComboBox()
    menu.addItem("is not in the new rundown")
    most_alike_first = sorted(new_names, key=lambda name: likeness(old_name, name), reverse=True)
    for name in most_alike_first:
        menu.addItem(f"is the same person as {name}", name)
    if likeness(old_name, most_alike_first[0]) >= _SUGGEST_FROM:
        menu.setCurrentIndex(1)
    return menu
