"""The seal, and the compliance officer's printed loading for physical chests."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtGui import QHideEvent, QPagedPaintDevice

from studio.app.services.compliance import Compliance
from studio.paperwork.sheets import loading_sheet
from studio.sealing.officer import LoadingSheet
from studio.show.commands import Submit
from studio.show.console_commands import CloseGame
from studio.show.snapshot import Snapshot
from studio.show.state import CarriedOver
from ui.console.pages.page import Page
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, YesNo, labelled, row
from ui.widgets.field import Field, secret_field
from ui.widgets.printing import print_on
from ui.widgets.two_press_button import TwoPressButton

_ABOUT_SEALS = (
    "The chests are drawn and sealed when their game starts. The paperwork opens the seal once the game is "
    "closed: when it is won, lost or ruled on, when its demonstration ends, or when the next game starts."
)


class ChestsPage(Page):
    title = "Chests"
    key = "Ctrl+H"

    def __init__(self, submit: Submit, compliance: Compliance) -> None:
        super().__init__(submit)
        self._compliance = compliance
        self.add_column(1, self._seal_panel(), self._officer_panel())

    def _seal_panel(self) -> Panel:
        self.digest = Label(size=26, weight=600, elastic=True)
        about = Note(16)
        self.close_game = TwoPressButton(
            "&Close the game: no demonstration follows",
            lambda: self.attempt(self.submit_confirmed(CloseGame())),
            self._describe_closing,
        )
        panel = Panel("The seal")
        panel.add(self.digest, about, row(self.close_game, None))
        about.show_message(_ABOUT_SEALS)
        return panel

    def _describe_closing(self) -> str:
        history = self.snapshot.state.history
        return f"Close {history.describe()}, and open its seal." if history else "There is no game to close."

    def _officer_panel(self) -> Panel:
        self.officer = Note(16)
        self.passphrase = secret_field()
        self.name = Field(in_form=True)
        self.new_passphrase = secret_field()
        self.new_passphrase_again = secret_field()
        self.print_next = Button("Print the &next game's loading…", lambda: self._print(ahead=True))
        self.print_in_play = Button("Print the loading in pla&y…", lambda: self._print(ahead=False))
        self.with_chest_cards = YesNo("With its c&ards", True)
        panel = Panel("Physical chests: for the compliance officer alone")
        self.ruled_by = Field(in_form=True)
        self.ruled_why = Field(in_form=True)
        self.replace_forgotten = TwoPressButton("Replace a &forgotten one", self._replace, self._describe_replacing)
        printing = (self.print_next, self.print_in_play, self.with_chest_cards)
        new_officer = (
            labelled("&Officer's name", self.name),
            labelled("New passphrase", self.new_passphrase),
            labelled("Again", self.new_passphrase_again),
        )
        ruling = (labelled("If it is forgotten: &who rules", self.ruled_by), labelled("Why", self.ruled_why), None)
        panel.add(
            self.officer,
            row(labelled("The officer's &passphrase", self.passphrase), *(labelled("", button) for button in printing)),
        )
        panel.column.addSpacing(12)
        panel.add(
            row(*new_officer, labelled("", Button("&Set the passphrase", self.appoint))),
            row(*ruling, labelled("", self.replace_forgotten)),
        )
        panel.column.addStretch()
        return panel

    def present(self, snapshot: Snapshot) -> None:
        super().present(snapshot)
        state = snapshot.state
        seal = state.history.seal_in_force if state.history else None
        has_officer = state.carried_over.officer is not None
        self.digest.setText(seal.digest if seal else _describe_no_seal(state.carried_over))
        self.close_game.setEnabled(seal is not None and not state.unfinished)
        self.officer.show_message(_describe_officer(state.carried_over))
        self.passphrase.setEnabled(has_officer)
        self.print_next.setEnabled(has_officer)
        self.replace_forgotten.setEnabled(has_officer and not state.unfinished)
        self.print_in_play.setEnabled(seal is not None and state.in_hand().physical)

    def appoint(self) -> None:
        self._set_passphrase(lambda name, new: self._compliance.appoint(name, new, self.passphrase.text()))

    def _replace(self) -> None:
        by, why = self.ruled_by.text(), self.ruled_why.text()
        self._set_passphrase(lambda name, new: self._compliance.replace_forgotten(name, new, by, why))

    def _describe_replacing(self) -> str:
        return (
            f"Make {self.name.text() or 'nobody'} the officer, with the new passphrase above. Any loading that "
            "has been printed is void, and every later sheet will carry a flag."
        )

    def _set_passphrase(self, work: Callable[[str, str], Future[None]]) -> None:
        if self.new_passphrase.text() == self.new_passphrase_again.text():
            setting = work(self.name.text(), self.new_passphrase.text())
            self.attempt(setting, lambda _: self.note.show_message("The passphrase is set. It cannot be recovered."))
        else:
            self.show_refusal("The two new passphrases differ. Type them again.")
        self._forget_passphrases()

    def choose_paper(self) -> QPagedPaintDevice | None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.ScreenResolution)
        return printer if QPrintDialog(printer, self).exec() else None

    def hideEvent(self, event: QHideEvent) -> None:
        self._forget_passphrases()

    def _print(self, ahead: bool) -> None:
        """Prints the loading of the game in play, or with `ahead` that of the next game.

        The passphrase is checked, then a printer is chosen, and only then is the loading unlocked and recorded.
        """
        passphrase = self.passphrase.text()
        self._forget_passphrases()

        def choose_paper_and_unlock(officer: str) -> None:
            paper = self.choose_paper()
            if paper is None:
                self.show_refusal("Nothing was printed.")
            else:
                unlocking = self._compliance.unlock(passphrase, ahead, self.with_chest_cards.isChecked())
                self.attempt(unlocking, lambda sheet: self._print_on(paper, sheet))

        self.attempt(self._compliance.check_passphrase(passphrase), choose_paper_and_unlock)

    def _print_on(self, paper: QPagedPaintDevice, sheet: LoadingSheet) -> None:
        print_on(paper, loading_sheet(sheet), f"Seal {sheet.digest}")
        self.note.show_message(
            "The loading has gone to the printer. If it went to a file, delete that once it is on paper."
        )

    def _forget_passphrases(self) -> None:
        for field in (self.passphrase, self.new_passphrase, self.new_passphrase_again):
            field.setText("")  # This also empties its undo history.


def _describe_no_seal(carried_over: CarriedOver) -> str:
    return "Only the next game's chests are sealed" if carried_over.ahead else "No chests are sealed now"


def _describe_officer(carried_over: CarriedOver) -> str:
    if carried_over.officer is None:
        return "No officer has set a passphrase. Graphic chests need none."
    text = f"The officer is {carried_over.officer.name}. Each printing and each wrong passphrase is recorded."
    if carried_over.ahead:
        text += f" The next game's loading is printed, with seal {carried_over.ahead.digest}."
    return text
