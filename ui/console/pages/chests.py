"""The seal, and the compliance officer's printed loading for physical chests."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtGui import QHideEvent, QPagedPaintDevice
from PySide6.QtWidgets import QWidget

from studio.app.services.compliance import Compliance
from studio.paperwork.sheets import loading_sheet
from studio.sealing.officer import LoadingSheet
from studio.show.commands import Submit
from studio.show.console_commands import CloseGame
from studio.show.for_operator.games_to_load import GameToLoad
from studio.show.loadings import DiscardLoading, why_not_theirs
from studio.show.snapshot import Snapshot
from studio.show.state import CarriedOver
from ui.console.pages.page import Page
from ui.console.panels.chests.game_choice import GameChoice
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, Note, YesNo, labelled, row
from ui.widgets.field import Field, secret_field
from ui.widgets.printing import print_on
from ui.widgets.style import GAP
from ui.widgets.two_press_button import TwoPressButton

_ABOUT_SEALS = "The seal is opened once its game is closed: won, lost, ruled on, demonstrated or followed by the next."


class ChestsPage(Page):
    title = "Chests"
    key = "Ctrl+H"

    def __init__(self, submit: Submit, compliance: Compliance) -> None:
        super().__init__(submit)
        self._compliance = compliance
        physical_chests = QWidget()
        panels = row(self._printing_panel(), self._officer_panel())
        panels.setSpacing(GAP)
        panels.setStretch(0, 3)
        panels.setStretch(1, 2)
        physical_chests.setLayout(panels)
        self.add_column(1, self._seal_panel(), physical_chests)
        self.rows = self.games.rows

    def _seal_panel(self) -> Panel:
        self.digest = Label(size=26, weight=600, elastic=True)
        about = Note()
        self.close_game = TwoPressButton(
            "&Close the game: no demonstration follows",
            lambda: self.attempt(self.submit_confirmed(CloseGame())),
            self._describe_closing,
        )
        panel = Panel()
        panel.add(self.digest, row(about, self.close_game, wide=about))
        about.show_message(_ABOUT_SEALS)
        return panel

    def _describe_closing(self) -> str:
        history = self.snapshot.state.history
        return f"Close {history.describe()}, and open its seal." if history else "There is no game to close."

    def _printing_panel(self) -> Panel:
        self.games = GameChoice()
        self.printed = Note(15)
        self.passphrase = secret_field()
        self.with_chest_cards = YesNo("With c&ards", True)
        self.print_next = TwoPressButton("P&rint for them…", self._print_ahead, self._describe_printing_ahead)
        self.print_in_play = Button("Print the one in pla&y…", self._print)
        self.discard = TwoPressButton(
            "&Discard", lambda: self.attempt(self.submit_confirmed(DiscardLoading())), self._describe_discarding
        )
        passphrase = self.passphrase.beside("Officer's &passphrase", 100)
        panel = Panel("Physical chests: whose loading? (up and down keys)")
        panel.add(
            self.games,
            row(passphrase, self.with_chest_cards, wide=passphrase),
            row(self.print_next, self.print_in_play),
            row(self.printed, self.discard, wide=self.printed),
            tall=self.games,
        )
        return panel

    def _officer_panel(self) -> Panel:
        self.officer = Note(15)
        self.name = Field(in_form=True)
        self.new_passphrase = secret_field()
        self.new_passphrase_again = secret_field()
        self.ruled_by = Field(in_form=True)
        self.ruled_why = Field(in_form=True)
        self.replace_forgotten = TwoPressButton("Replace a &forgotten one", self._replace, self._describe_replacing)
        self.ruled_why.returnPressed.connect(self.replace_forgotten.click)
        panel = Panel("The compliance officer")
        panel.add(
            self.officer,
            self.name.beside("&Officer's name", 100),
            row(labelled("New passphrase", self.new_passphrase), labelled("Again", self.new_passphrase_again)),
            Button("S&et the passphrase", self.appoint),
        )
        panel.column.addStretch()
        panel.add(row(labelled("&Who rules", self.ruled_by), labelled("Why", self.ruled_why)), self.replace_forgotten)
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
        self.games.present(snapshot)
        self.printed.show_message(_describe_printed(state.carried_over))
        self.print_next.setEnabled(has_officer)
        self.discard.setEnabled(state.carried_over.ahead is not None)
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

    def _print_ahead(self) -> None:
        if game := self.games.chosen:
            self._print(game)
        else:
            self.show_refusal("A loading is for one person. Type the walk-on's name, or choose somebody in the list.")

    def _describe_printing_ahead(self) -> str:
        """Gives words to confirm only if printing would discard a loading that is somebody else's."""
        game, carried_over = self.games.chosen, self.snapshot.state.carried_over
        if game and carried_over.ahead and why_not_theirs(carried_over.ahead_is_for, game.booking, self.snapshot.live):
            return f"Print for {game.booking.contestant or 'this game'}. {self._describe_discarding()}"
        return ""

    def _describe_discarding(self) -> str:
        printed_for = self.snapshot.state.carried_over.ahead_is_for
        whose = f"for {printed_for.name}" if printed_for else "that is printed"
        return f"The loading {whose} is discarded, and opened in the record. Another for them will need a reason."

    def _print(self, ahead_for: GameToLoad | None = None) -> None:
        """Prints the loading of a game that is to come, or else that of the game in play.

        The passphrase is checked, then a printer is chosen, and only then is the loading unlocked and recorded.
        """
        passphrase, with_cards = self.passphrase.text(), self.with_chest_cards.isChecked()
        self._forget_passphrases()

        def choose_paper_and_unlock(officer: str) -> None:
            paper = self.choose_paper()
            if paper is None:
                self.show_refusal("Nothing was printed.")
            else:
                unlocking = self._compliance.unlock(passphrase, bool(ahead_for), with_cards, ahead_for)
                self.attempt(unlocking, lambda sheet: self._print_on(paper, sheet))

        self.attempt(self._compliance.check_passphrase(passphrase), choose_paper_and_unlock)

    def _print_on(self, paper: QPagedPaintDevice, sheet: LoadingSheet) -> None:
        print_on(paper, loading_sheet(sheet), f"Seal {sheet.digest}")
        self.note.show_message(
            f"The loading for {sheet.contestant} has gone to the printer. If it went to a file, delete that once it "
            "is on paper."
        )

    def _forget_passphrases(self) -> None:
        self.give_keys_back()
        for field in (self.passphrase, self.new_passphrase, self.new_passphrase_again):
            field.setText("")  # This also empties its undo history.


def _describe_no_seal(carried_over: CarriedOver) -> str:
    return "Only the next game's chests are sealed" if carried_over.ahead else "No chests are sealed now"


def _describe_officer(carried_over: CarriedOver) -> str:
    if carried_over.officer is None:
        return "No officer has set a passphrase. Graphic chests need none."
    return f"The officer is {carried_over.officer.name}. A new one needs the present passphrase too."


def _describe_printed(carried_over: CarriedOver) -> str:
    seal, printed_for = carried_over.ahead, carried_over.ahead_is_for
    if seal is None:
        return "No loading is printed ahead."
    if printed_for is None:
        return "The loading that an earlier release printed names nobody, and cannot be played. Print again."
    return f"Printed for {printed_for.name}, under rules {printed_for.rules.version}. Seal {seal.digest[:6]}"
