"""What the compliance officer does at the console: sets a passphrase, and unlocks a loading to print."""

from collections.abc import Callable
from concurrent.futures import Future

from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.text import one_line
from studio.sealing.dealer import Dealer
from studio.sealing.officer import SHORTEST_PASSPHRASE, ChestAmounts, LoadingSheet, hash_passphrase, passphrase_matches
from studio.show.commands import Submit
from studio.show.console_commands import AppointOfficer, PrintLoading, Remark, ReplaceOfficer
from studio.show.rulings import MAX_NAME
from studio.show.snapshot import Snapshot


class Compliance:
    def __init__(self, snapshot: Callable[[], Snapshot], submit: Submit, jobs: Jobs) -> None:
        self._snapshot = snapshot
        self._submit = submit
        self._jobs = jobs

    def appoint(self, name: str, passphrase: str, present_passphrase: str = "") -> Future[None]:
        """Appoints the compliance officer. Once there is one, only their passphrase can name another."""
        return self._jobs.in_turn(Topic.OFFICER, self._appoint, name, passphrase, present_passphrase)

    def replace_forgotten(self, name: str, passphrase: str, by: str, why: str) -> Future[None]:
        def work() -> None:
            if not by.strip() or not why.strip():
                raise Refused("This ruling needs its name and its reason now. Type who makes it, and why.")
            checked_name = _check_officer(name, passphrase)
            self._submit(ReplaceOfficer(checked_name, hash_passphrase(passphrase), by, why)).result()

        return self._jobs.in_turn(Topic.OFFICER, work)

    def check_passphrase(self, passphrase: str) -> Future[str]:
        """Checks the officer's passphrase, and gives the officer's name. A wrong one is refused, and is recorded."""
        return self._jobs.in_turn(Topic.OFFICER, self._check_passphrase, passphrase)

    def unlock(self, passphrase: str, ahead: bool, with_cards: bool = False) -> Future[LoadingSheet]:
        """Unlocks a loading for printing: the next game's if `ahead`, or else that of the game in play.

        The record says that it was printed before anyone sees it.
        """
        return self._jobs.in_turn(Topic.OFFICER, self._unlock, passphrase, ahead, with_cards)

    def _appoint(self, name: str, passphrase: str, present_passphrase: str) -> None:
        name = _check_officer(name, passphrase)
        if self._snapshot().state.carried_over.officer:
            self._check_passphrase(present_passphrase)
        self._submit(AppointOfficer(name, hash_passphrase(passphrase))).result()

    def _check_passphrase(self, passphrase: str) -> str:
        officer = self._snapshot().state.carried_over.officer
        if officer is None:
            raise Refused("There is no compliance officer yet. Have one set a passphrase first.")
        if not passphrase_matches(passphrase, officer.proof):
            self._submit(Remark("A wrong passphrase was given for the compliance officer")).result()
            raise Refused("That is not the officer's passphrase. The attempt is in the record.")
        return officer.name

    def _unlock(self, passphrase: str, ahead: bool, with_cards: bool) -> LoadingSheet:
        officer = self._check_passphrase(passphrase)
        self._submit(PrintLoading(ahead, with_cards=with_cards)).result()
        snapshot = self._snapshot()
        if ahead:
            booking = snapshot.next_booking_with_loading()
            rules = snapshot.rule_files.load(booking.game, booking.rules)
            seal = snapshot.state.carried_over.ahead
        else:
            history = snapshot.state.in_hand()
            booking = history.booking
            rules = history.game.rules
            seal = history.seal_in_force
        if seal is None or not seal.physical:
            raise Refused("The game moved on just then. Print again.")
        loading = Dealer(snapshot.live).loading_of(seal)
        labels = [choice.label for choice in rules.opening_position(loading).choices()]
        was_replaced = snapshot.state.carried_over.officer_was_replaced
        chests = tuple(map(ChestAmounts, labels, map(rules.amounts_by_move, loading)))
        return LoadingSheet(officer, booking.contestant, seal.digest, chests, with_cards, was_replaced)


def _check_officer(name: str, passphrase: str) -> str:
    name = one_line(name, "The officer's name", MAX_NAME)
    if not name:
        raise Refused("The officer has no name. Type it.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Refused(f"That passphrase is too short. Use {SHORTEST_PASSPHRASE} characters or more.")
    return name
