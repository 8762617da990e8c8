"""Corrects a contestant's name, and keeps that from being used to give their place to somebody else."""

import functools
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtWidgets import QWidget

from studio.app.services.contestant_editor import ContestantEditor
from studio.show.for_operator.alternates import Contestant, why_somebody_else
from studio.show.people.names import is_a_name
from ui.console.panels.alternate import AlternateDialog
from ui.console.panels.asking_dialog import AskingDialog
from ui.widgets.controls import Button, Note
from ui.widgets.field import Field


class SomebodyElseDialog(AskingDialog):
    def __init__(
        self,
        why: str,
        contestant: Contestant,
        somebody_else: Callable[[], object],
        respell: Callable[[], object],
        parent: QWidget,
    ) -> None:
        super().__init__("Is it somebody else?", parent)
        self.about = Note(17)
        if is_a_name(contestant.booking.contestant):
            kept = f"A corrected name keeps the photo, hometown and notes of {contestant.name}."
            held = " In a live game, an unlike name needs a reason." if contestant.game else ""
            self.about.setText(f"{why} {kept} Somebody else has their own.{held}")
            same, other = "The &same person, respelt", "Somebody &else"
        else:
            self.about.setText(f"{why} If this is their game, use their line, so that they are not called again.")
            same, other = "Only the &same name", "Us&e their line"
        answers = Button(same, lambda: self._answer(respell)), Button(other, lambda: self._answer(somebody_else))
        self.lay_out(self.about, answers=answers)

    def _answer(self, action: Callable[[], object]) -> None:
        self.accept()
        action()


class NameField(Field):
    """It is hidden until it is asked for."""

    def __init__(
        self,
        editor: ContestantEditor,
        on_correcting: Callable[[Future[None]], object],
        on_replaced: Callable[[], object],
    ) -> None:
        super().__init__("The right spelling, then Enter")
        self._editor = editor
        self._on_correcting = on_correcting
        self._on_replaced = on_replaced
        self._offered: Contestant | None = None
        self._being_corrected: Contestant | None = None  # This stays the same, whatever a remote does meanwhile.
        self.returnPressed.connect(self._commit)
        self.left.connect(self.hide)
        self.hide()

    def offer(self, contestant: Contestant | None) -> None:
        self._offered = contestant

    def correct(self) -> None:
        if self._offered:
            self._being_corrected = self._offered
            self.setText(self._offered.booking.contestant)
            self.show()
            self.edit()

    def replace_contestant(self) -> None:
        if self._offered:
            self._ask_for_alternate(self._offered)

    def _ask_for_alternate(self, contestant: Contestant, name: str = "") -> None:
        dialog = AlternateDialog(contestant, self._editor, self.window(), name)
        dialog.accepted.connect(self._on_replaced)
        dialog.open()

    def _commit(self) -> None:
        contestant, name = self._being_corrected, self.text().strip()
        if contestant is None or name == contestant.booking.contestant:
            return

        def respell() -> None:
            self._on_correcting(self._editor.correct_name(contestant, name))

        booking = contestant.booking
        is_only_a_name = not (contestant.game or booking.id or booking.photo_id)  # a walk-on who is standing by
        why = "" if is_only_a_name else why_somebody_else(booking, name, self._editor.snapshot())
        if not why:
            respell()
            return
        replace = functools.partial(self._ask_for_alternate, contestant, name)
        SomebodyElseDialog(why, contestant, replace, respell, self.window()).open()
