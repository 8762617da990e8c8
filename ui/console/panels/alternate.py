"""Asks who takes a contestant's place, and says what that will do before it is done."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from studio.app.services.contestant_editor import ContestantEditor
from studio.common.errors import Refused
from studio.common.files.user_files import check_model
from studio.show.booking import Booking
from studio.show.for_operator.alternates import (
    Contestant,
    describe_replacement,
    lines_meant,
    possible_alternates,
    warning_of_replacement,
)
from ui.console.panels.asking_dialog import AskingDialog
from ui.widgets import style
from ui.widgets.controls import Button, labelled, row
from ui.widgets.field import Field
from ui.widgets.fitted_label import FittedLabel
from ui.widgets.row_list import RowList
from ui.widgets.zoom import zoomed


class AlternateDialog(AskingDialog):
    def __init__(self, replaced: Contestant, editor: ContestantEditor, parent: QWidget, name: str = "") -> None:
        """Makes the dialog, with `name` already typed. It is accepted once the replacement is in the record."""
        super().__init__(f"Who takes the place of {replaced.name}?", parent)
        self._replaced = replaced
        self._editor = editor
        self._lines = {line.id: line for line in possible_alternates(replaced.booking, editor.snapshot())}
        self._alternate: Booking | None = None
        self.rows: RowList[str] = RowList("Choose with ↑ and ↓", "Hometown", "Now", wraps=False)
        self.rows.setMinimumHeight(zoomed(self, 190))
        self.rows.fill({key: (line.contestant, line.hometown, _now(line)) for key, line in self._lines.items()})
        self.rows.picked.connect(self._use_chosen_line)
        self.name = Field(in_form=True)
        self.hometown = Field(in_form=True)
        for field in (self.name, self.hometown):
            field.textEdited.connect(self._use_what_is_typed)
        self.consequence = FittedLabel(17, height=66)
        self.warning = FittedLabel(17, 600, height=46)
        self.warning.set_colours(style.ATTENTION)
        self.replace = Button("&Replace", self._replace)
        typed = row(labelled("Or type a &name", self.name), labelled("&Hometown", self.hometown))
        self.lay_out(self.rows, typed, self.consequence, self.warning, answers=(self.replace,), tall=self.rows)
        self.name.setText(name)
        self.name.setFocus()
        self._use_what_is_typed()
        if not name:
            self.rows.choose(next((line.id for line in self._lines.values() if line.alternate), None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.rows.step(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)

    def _use_chosen_line(self) -> None:
        self.name.clear()
        self.hometown.clear()
        self._offer(self._lines.get(self.rows.chosen or ""))

    def _use_what_is_typed(self) -> None:
        try:
            alternate = self._typed_alternate()
        except Refused as refusal:
            self.rows.choose_quietly("")
            self._offer(None, str(refusal))
        else:
            self.rows.choose_quietly(alternate.id if alternate else "")
            self._offer(alternate)

    def _typed_alternate(self) -> Booking | None:
        """Gives the line of whoever is named, or else a new one with no id."""
        typed = {"contestant": self.name.text(), "hometown": self.hometown.text(), "alternate": True}
        new = check_model(Booking, typed, "That will not do")
        if not new.contestant:
            return None
        lines = lines_meant(new.contestant, new.hometown, self._editor.snapshot())
        possible = [self._lines[line.id] for line in lines if line.id in self._lines]
        if len(possible) > 1:
            raise Refused("Several lines have that name. Choose one from the list.")
        if lines and not possible:
            if lines[0].id == self._replaced.booking.id:
                raise Refused(f"{new.contestant} has that place already. For a namesake, type their hometown too.")
            raise Refused(f'{new.contestant} is marked "did not play". Take that off first, on the Rundown page.')
        return possible[0] if possible else new

    def _offer(self, alternate: Booking | None, why_not: str = "") -> None:
        self._alternate = alternate
        self.replace.setEnabled(alternate is not None)
        self.message.show_message("")
        if alternate is None:
            self.consequence.setText("")
            self.warning.setText(why_not)
            return
        snapshot = self._editor.snapshot()
        self.consequence.setText(describe_replacement(self._replaced, alternate, snapshot))
        self.warning.setText(warning_of_replacement(self._replaced, alternate, snapshot))

    def _replace(self) -> None:
        if self._alternate:
            self.accept_once_done(self._editor.replace(self._replaced, self._alternate))


def _now(line: Booking) -> str:
    if line.alternate:
        return "An alternate"
    if line.did_not_play:
        return "Was replaced"
    return ", ".join(filter(None, (f"To play {line.game_title}", line.episode and f"episode {line.episode}")))
