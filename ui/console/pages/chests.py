"""The seal, and the compliance officer's printed loading for physical chests."""

from PySide6.QtGui import QPagedPaintDevice
from PySide6.QtWidgets import QLineEdit

from studio.app.running_show import Rig
from studio.common.errors import Refused
from studio.paperwork.sheets import loading_sheet
from studio.show.commands import Close
from studio.show.snapshot import Snapshot
from ui.console.pages.page import Page
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Confirm, Note, labelled, row
from ui.widgets.field import Field
from ui.widgets.printing import print_on


def _secret() -> Field:
    field = Field(in_form=True)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


class ChestsPage(Page):
    title, key = "Chests", "Ctrl+H"

    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self.digest, self.about, self.officer = Label(size=26, weight=600, elastic=True), Note(16), Note(16)
        self.close_game = Confirm(
            "&Close the game: no demonstration follows", lambda: self.attempt(lambda: rig.do(Close()))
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
        play, standing = snapshot.state.play, snapshot.state.standing
        seals = play.seals if play else ()
        self.digest.setText(seals[-1].digest if seals else "No chests are sealed now")
        self.about.say(
            "The chests are drawn and sealed when their game starts. The paperwork opens the seal once the game is "
            "closed: when it is won, lost or ruled on, when its demonstration ends, or when the next game starts."
        )
        self.close_game.setEnabled(bool(seals) and not snapshot.state.unfinished)
        ahead = f" The next game's loading is printed, with seal {standing.ahead.digest}." if standing.ahead else ""
        self.officer.say(
            f"The officer is {standing.officer.name}. Each printing and each wrong passphrase is recorded.{ahead}"
            if standing.officer
            else "No officer has set a passphrase. Graphic chests need none."
        )
        for each in (self.passphrase, self.print_next):
            each.setEnabled(standing.officer is not None)
        self.print_in_play.setEnabled(bool(play and play.physical and seals))

    def appoint(self) -> None:
        def appoint() -> None:
            if self.chosen.text() != self.again.text():
                raise Refused("The two new passphrases differ. Type them again.")
            self.rig.compliance.appoint(self.name.text(), self.chosen.text(), self.passphrase.text())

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
            self.rig.compliance.admit(passphrase := self.passphrase.text())
            if (paper := self.choose_paper()) is None:
                raise Refused("Nothing was printed.")
            sheet = self.rig.compliance.unlock(passphrase, ahead)
            print_on(paper, loading_sheet(sheet), f"Seal {sheet.digest}")

        self.attempt(unlock, "The loading was printed. If that was to a file, delete the file once it is on paper.")
        self._forget()

    def _forget(self) -> None:
        for field in (self.passphrase, self.chosen, self.again):
            field.setText("")  # which also empties its undo history
