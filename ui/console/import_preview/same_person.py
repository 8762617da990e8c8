"""Asks who is who in an import: about each name that has played and is gone, and each name with a second line."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QGridLayout, QScrollArea, QVBoxLayout, QWidget

from studio.show.booking import Booking
from studio.show.for_operator.same_person import Answers, SamePersonQuestion, SecondLine, SecondLineAnswer
from studio.show.people.names import name_key
from ui.widgets import style
from ui.widgets.basic import Label
from ui.widgets.controls import Note

_ABOUT_DROPPED = (
    "These people have played, and the new rundown does not name them. If one is there under a corrected name, choose "
    "it, so that they are not queued and paid again."
)
_ABOUT_SECOND_LINES = "These names would get a second line. A second prize is payable only if the producer rules so."
_SECOND_LINE_ANSWERS = {
    "leave the extra line out": SecondLineAnswer.LEAVE_OUT,
    "they are two different people": SecondLineAnswer.TWO_PEOPLE,
    "the same person plays twice": SecondLineAnswer.PLAYS_TWICE,
}
_WIDTH = 860
_MENU_CHARACTERS = 40
_STYLE_SHEET = f"QComboBox:focus {{ border-color: {style.ATTENTION}; }}"


class SamePersonDialog(QDialog):
    """Each menu begins on the answer that cannot pay anybody twice, or on the likeliest corrected name."""

    def __init__(self, question: SamePersonQuestion, on_answers: Callable[[Answers], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Is it the same person?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setStyleSheet(_STYLE_SHEET)
        self.menus: dict[str, QComboBox] = {}  # by the name that is gone
        self.second_line_menus: dict[str, QComboBox] = {}  # by name
        self._new_names = sorted(question.added, key=str.casefold)
        names = QWidget()
        self._grid = QGridLayout(names)
        self._grid.setContentsMargins(0, 0, style.GAP, 0)
        self._grid.setColumnStretch(0, 1)
        self._grid.setVerticalSpacing(4)
        if question.second_lines:
            self._ask_about_second_lines(question)
        if question.dropped:
            self._ask_about_dropped(question)
        self._grid.setRowStretch(self._grid.rowCount(), 1)

        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(names)
        names.setAutoFillBackground(False)
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel (Esc)", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: on_answers(self._answers()))
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 14, 18, 14)
        column.addWidget(Label("Is it the same person?", 24, 600))
        column.addWidget(scroller, 1)
        column.addWidget(buttons)
        self.resize(_WIDTH, min(620, 150 + names.heightForWidth(_WIDTH - 60)))

    def _ask_about_second_lines(self, question: SamePersonQuestion) -> None:
        self._add_paragraph(_ABOUT_SECOND_LINES)
        for name, line in question.second_lines.items():
            menu = self.second_line_menus[name] = self._add_name(name, _both_games(line))
            if line.first_is_walk_on:
                menu.addItem("that line is the game they already played")
            for label, answer in _SECOND_LINE_ANSWERS.items():
                menu.addItem(label, answer)

    def _ask_about_dropped(self, question: SamePersonQuestion) -> None:
        self._add_paragraph(_ABOUT_DROPPED)
        towns = {name: _from(line) for name, line in question.booked_as.items() if name in question.played_as}
        new_people = (f"is the same person as {name}{towns.get(name, '')}" for name in self._new_names)
        items = QStringListModel(["is not in the new rundown", *new_people], self)  # Hundreds of menus may share it.
        item_of = {name: item for item, name in enumerate(self._new_names, 1)}
        for name, booking in question.played_as.items():
            menu = self.menus[name] = self._add_name(name, f"Played {booking.place}{_from(booking)}.")
            menu.setModel(items)
            menu.setCurrentIndex(item_of[question.likely[name]] if name in question.likely else 0)

    def _add_paragraph(self, text: str) -> None:
        about = Note(16)
        about.setText(text)
        about.setContentsMargins(0, style.GAP if self._grid.count() else 0, 0, style.GAP)
        self._grid.addWidget(about, self._grid.rowCount(), 0, 1, 2)

    def _add_name(self, name: str, about: str) -> QComboBox:
        """Adds a name with a line about it, and gives the empty menu beside it."""
        menu = QComboBox()
        menu.setAccessibleName(name)
        menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        menu.setMinimumContentsLength(_MENU_CHARACTERS)
        details = Note(14)
        details.setText(about)
        details.set_colours(style.MUTED)
        details.setContentsMargins(0, 0, 0, style.GAP)
        row = self._grid.rowCount()
        self._grid.addWidget(Label(name, 18, 600, elastic=True), row, 0)
        self._grid.addWidget(menu, row, 1)
        self._grid.addWidget(details, row + 1, 0, 1, 2)
        return menu

    def _answers(self) -> Answers:
        items = {name: menu.currentIndex() for name, menu in self.menus.items()}
        same = {name: self._new_names[item - 1] for name, item in items.items() if item}
        chosen = {name: menu.currentData() for name, menu in self.second_line_menus.items()}
        same |= {name: name for name, answer in chosen.items() if answer is None}
        return Answers(same, bool(self.menus), {name: answer for name, answer in chosen.items() if answer})


def _both_games(line: SecondLine) -> str:
    first, second = line.first, line.second
    had = "Played" if line.first_has_played else "Booked for"
    as_walk_on = " as a walk-on" if line.first_is_walk_on else ""
    towns = (_from(first), _from(second)) if first.hometown != second.hometown else ("", "")
    spelt = f" as {first.contestant}" if name_key(first.contestant) != name_key(second.contestant) else ""
    return f"{had} {first.place}{as_walk_on or spelt}{towns[0]}. The new line is for {second.place}{towns[1]}."


def _from(booking: Booking) -> str:
    return f" (from {booking.hometown})" if booking.hometown else ""
