"""The seal, and the compliance officer's printed loading for physical chests."""

from PySide6.QtGui import QPagedPaintDevice
from PySide6.QtWidgets import QLineEdit

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.paperwork.sheets import loading_sheet
from studio.show.commands import CloseGame
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, TwoPressButton, labelled, row
from ui.widgets.field import Field
from ui.widgets.printing import print_on


def _secret() -> Field:
    field = Field(in_form=True)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


class ChestsPage(Page):
    title, key = "Chests", "Ctrl+H"

    def __init__(self, running_show: RunningShow) -> None:
        super().__init__(running_show)
        self.digest, self.about, self.officer = Label(size=26, weight=600, elastic=True), Note(16), Note(16)
        self.close_game = TwoPressButton(
            "&Close the game: no demonstration follows", lambda: self.attempt(lambda: running_show.do(CloseGame()))
        )
        seal = Panel("The seal")
        for each in (self.digest, self.about):
            seal.column.addWidget(each)
        seal.column.addLayout(row(self.close_game, None))
        self.passphrase, self.name, self.chosen, self.again = _secret(), Field(in_form=True), _secret(), _secret()
        self.print_next = Button("Print the &next game's loading…", lambda: self._print(ahead=True))
        self.print_in_play = Button("Print the loading in pla&y…", lambda: self._print(ahead=False))
        physical = Panel("Physical chests: for the compliance officer alone")
        physical.column.addWidget(self.officer)
        physical.column.addLayout(row(labelled("The officer's &passphrase", self.passphrase), None))
        physical.column.addLayout(row(self.print_next, self.print_in_play, None))
        physical.column.addSpacing(18)
        fields = (
            labelled("&Officer's name", self.name),
            labelled("New passphrase", self.chosen),
            labelled("Again", self.again),
        )
        physical.column.addLayout(row(*fields))
        physical.column.addLayout(row(Button("&Set the passphrase", self.appoint), None))
        physical.column.addStretch()
        self.add_column(1, seal, physical)

    def present(self, snapshot: Snapshot) -> None:
        history, carried_over = snapshot.state.history, snapshot.state.carried_over
        seals = history.seals if history else ()
        self.digest.setText(seals[-1].digest if seals else "No chests are sealed now")
        self.about.say(
            "The chests are drawn and sealed when their game starts. The paperwork opens the seal once the game is "
            "closed: when it is won, lost or ruled on, when its demonstration ends, or when the next game starts."
        )
        self.close_game.setEnabled(bool(seals) and not snapshot.state.unfinished)
        ahead = (
            f" The next game's loading is printed, with seal {carried_over.ahead.digest}." if carried_over.ahead else ""
        )
        self.officer.say(
            f"The officer is {carried_over.officer.name}. Each printing and each wrong passphrase is recorded.{ahead}"
            if carried_over.officer
            else "No officer has set a passphrase. Graphic chests need none."
        )
        for each in (self.passphrase, self.print_next):
            each.setEnabled(carried_over.officer is not None)
        self.print_in_play.setEnabled(bool(history and history.physical and seals))

    def appoint(self) -> None:
        def appoint() -> None:
            if self.chosen.text() != self.again.text():
                raise Refused("The two new passphrases differ. Type them again.")
            self.running_show.compliance.appoint(self.name.text(), self.chosen.text(), self.passphrase.text())

        self.attempt(appoint, "The passphrase is set. It cannot be recovered.")
        self._forget()

    def choose_paper(self) -> QPagedPaintDevice | None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.ScreenResolution)
        return printer if QPrintDialog(printer, self).exec() else None

    def hideEvent(self, event: object) -> None:
        self._forget()

    def _print(self, ahead: bool) -> None:
        def unlock() -> None:
            self.running_show.compliance.admit(passphrase := self.passphrase.text())
            if (paper := self.choose_paper()) is None:
                raise Refused("Nothing was printed.")
            sheet = self.running_show.compliance.unlock(passphrase, ahead)
            print_on(paper, loading_sheet(sheet), f"Seal {sheet.digest}")

        self.attempt(unlock, "The loading was printed. If that was to a file, delete the file once it is on paper.")
        self._forget()

    def _forget(self) -> None:
        for field in (self.passphrase, self.chosen, self.again):
            field.setText("")  # which also empties its undo history
