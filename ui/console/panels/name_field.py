"""The field in which a contestant's name is corrected. It is hidden until it is asked for."""

from collections.abc import Callable
from concurrent.futures import Future

from studio.show.booking import Booking
from ui.widgets.field import Field

NameCorrector = Callable[[Booking, int | None, str], Future[None]]
"""Takes a booking, the number of its game if that has begun, and the right spelling."""


class NameField(Field):
    def __init__(self, correct_name: Callable[[Booking, int | None, str], object]) -> None:
        super().__init__("The right spelling, then Enter")
        self._correct_name = correct_name
        self._offered: tuple[Booking, int | None] | None = None
        # This stays the same booking, whatever a remote does meanwhile.
        self._being_corrected: tuple[Booking, int | None] | None = None
        self.returnPressed.connect(self._commit)
        self.left.connect(self.hide)
        self.hide()

    def offer(self, booking: Booking | None, game: int | None) -> None:
        self._offered = (booking, game) if booking else None

    def correct(self) -> None:
        if self._offered:
            self._being_corrected = self._offered
            self.setText(self._offered[0].contestant)
            self.show()
            self.edit()

    def _commit(self) -> None:
        if self._being_corrected and self.text() != self._being_corrected[0].contestant:
            self._correct_name(*self._being_corrected, self.text())
