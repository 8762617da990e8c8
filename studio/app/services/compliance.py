"""What the compliance officer does at the console."""

import hmac
import secrets
from collections.abc import Callable

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.control.admission import MAX_NAME
from studio.control.controller import Controller
from studio.sealing.dealer import Dealer
from studio.sealing.officer import SHORTEST_PASSPHRASE, LoadingSheet, _hashed
from studio.show.commands import AppointOfficer, Command, PrintLoading, Remark


class Compliance:
    """Hashing is slow on purpose, so this runs on its caller's thread. `do` returns once a command is on disk."""

    def __init__(self, controller: Controller, dealer: Dealer, do: Callable[[Command], None]) -> None:
        self._controller, self._dealer, self._do = controller, dealer, do

    def appoint(self, name: str, passphrase: str, present_passphrase: str = "") -> None:
        if not (name := one_line(name, "The officer's name", MAX_NAME)):
            raise Refused("The officer has no name. Type it.")
        if len(passphrase) < SHORTEST_PASSPHRASE:
            raise Refused(f"That passphrase is too short. Use {SHORTEST_PASSPHRASE} characters or more.")
        if self._controller.state.carried_over.officer:
            self.admit(present_passphrase)
        self._do(AppointOfficer(name, _hashed(passphrase, secrets.token_hex(16))))

    def unlock(self, passphrase: str, ahead: bool) -> LoadingSheet:
        """The record says that it was printed before anyone can see it."""
        officer = self.admit(passphrase)
        self._do(PrintLoading(ahead))
        state = self._controller.state
        if ahead:
            booking = self._controller.admission.next_with_chests()
            seal, rules = state.carried_over.ahead, self._dealer.rules_for(booking)
        else:
            history = state.in_hand()
            booking, seal, rules = history.booking, next(reversed(history.seals), None), history.game.rules
        if seal is None or not seal.physical:
            raise Refused("The game moved on just then. Print again.")
        loading = self._dealer.loading_of(seal)
        labels = (choice.label for choice in rules.opening_position(loading).choices())
        return LoadingSheet(officer.name, booking.contestant, seal.digest, tuple(zip(labels, loading, strict=True)))

    def admit(self, passphrase: str) -> AppointOfficer:
        if (officer := self._controller.state.carried_over.officer) is None:
            raise Refused("There is no compliance officer yet. Have one set a passphrase first.")
        if not hmac.compare_digest(officer.proof, _hashed(passphrase, officer.proof.partition(":")[0])):
            self._do(Remark("A wrong passphrase was given for the compliance officer"))
            raise Refused("That is not the officer's passphrase. The attempt is in the record.")
        return officer
