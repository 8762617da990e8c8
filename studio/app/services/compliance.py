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
from studio.show.for_operator.games_to_load import GameToLoad
from studio.show.loadings import PrintedFor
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
            checked_name = _check_officer(name, passphrase)
            self._submit(ReplaceOfficer(checked_name, hash_passphrase(passphrase), by, why)).result()

        return self._jobs.in_turn(Topic.OFFICER, work)

    def check_passphrase(self, passphrase: str) -> Future[str]:
        """Checks the officer's passphrase, and gives the officer's name. A wrong one is refused, and is recorded."""
        return self._jobs.in_turn(Topic.OFFICER, self._check_passphrase, passphrase)

    def unlock(
        self, passphrase: str, ahead: bool, with_cards: bool = False, game: GameToLoad | None = None
    ) -> Future[LoadingSheet]:
        """Unlocks a loading for printing: that of the game in play, or if `ahead` that of `game` or the next.

        The record says that it was printed before anyone sees it.
        """
        booking, restarts = game or (None, 0)
        printing = PrintLoading(ahead, with_cards=with_cards, booking=booking, restarts=restarts)
        return self._jobs.in_turn(Topic.OFFICER, self._unlock, passphrase, printing)

    def _appoint(self, name: str, passphrase: str, present_passphrase: str) -> None:
        name = _check_officer(name, passphrase)
        if self._snapshot().state.carried_over.officer:
            self._check_passphrase(present_passphrase)
        self._submit(AppointOfficer(name, hash_passphrase(passphrase))).result()

    def _check_passphrase(self, passphrase: str) -> str:
        officer = self._snapshot().state.carried_over.officer
        if officer is None:
            raise Refused("There is no compliance officer yet. Have one set a passphrase first.")
        if not passphrase:  # A slip of the operator's must not look like a guess on the signed sheet.
            raise Refused("The officer's passphrase has not been typed. Have them type it first.")
        if not passphrase_matches(passphrase, officer.proof):
            self._submit(Remark("A wrong passphrase was given for the compliance officer")).result()
            raise Refused("That is not the officer's passphrase. The attempt is in the record.")
        return officer.name

    def _unlock(self, passphrase: str, printing: PrintLoading) -> LoadingSheet:
        officer = self._check_passphrase(passphrase)
        self._submit(printing).result()
        snapshot = self._snapshot()
        carried_over = snapshot.state.carried_over
        if printing.ahead:
            seal, game = carried_over.ahead, carried_over.ahead_is_for
        else:
            history = snapshot.state.in_hand()
            seal, game = history.seal_in_force, PrintedFor(history.booking, history.game.rules)
        if seal is None or game is None or not seal.physical:
            raise Refused("The game moved on just then. Print again.")
        rules = game.rules
        loading = Dealer(snapshot.live).loading_of(seal)
        labels = [choice.label for choice in rules.opening_position(loading).choices()]
        chests = tuple(map(ChestAmounts, labels, map(rules.amounts_by_move, loading)))
        was_replaced = carried_over.officer_was_replaced
        return LoadingSheet(
            officer, game.name, rules.version, seal.digest, chests, printing.with_cards, was_replaced, rules.currency
        )


def _check_officer(name: str, passphrase: str) -> str:
    name = one_line(name, "The officer's name", MAX_NAME)
    if not name:
        raise Refused("The officer has no name. Type it.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Refused(f"That passphrase is too short. Use {SHORTEST_PASSPHRASE} characters or more.")
    return name
