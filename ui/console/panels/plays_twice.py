"""The producer's ruling that somebody may have a second prize."""

from PySide6.QtWidgets import QWidget

from studio.show.booking import Booking
from studio.show.commands import Submit
from studio.show.people.commands import PlayTwice
from ui.console.panels.asking_dialog import AskingDialog
from ui.widgets.controls import Note
from ui.widgets.field import Field
from ui.widgets.two_press_button import TwoPressButton


class PlaysTwiceDialog(AskingDialog):
    def __init__(self, booking: Booking, prizes: int, producer: str, submit: Submit, parent: QWidget) -> None:
        super().__init__(f"The producer rules that {booking.contestant} plays again", parent)
        self._booking = booking
        self._prizes = prizes
        self._submit = submit
        about = Note(17)
        about.setText(f"{booking.contestant} may then have {prizes} prizes in all. The ruling cannot be taken back.")
        self.by = Field(in_form=True)
        self.by.setText(producer)
        self.why = Field(in_form=True)
        self.rule = TwoPressButton("&Rule it", self._rule, self._describe)
        self.why.returnPressed.connect(self.rule.click)
        self.lay_out(about, self.by.beside("&Who", 44), self.why.beside("Wh&y", 44), answers=(self.rule,))
        (self.why if producer else self.by).setFocus()

    def _describe(self) -> str:
        """Gives no words while Who or Why is empty, so that the first press is told what is missing."""
        is_complete = self.by.text().strip() and self.why.text().strip()
        return f"Allow {self._booking.contestant} {self._prizes} prizes in all." if is_complete else ""

    def _rule(self) -> None:
        booking = self._booking
        ruling = PlayTwice(booking.person_id, booking.contestant, self._prizes, self.by.text(), self.why.text())
        self.accept_once_done(self._submit(ruling))
