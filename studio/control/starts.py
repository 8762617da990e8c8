"""Decides who a start is for, whether they may play, and under which rules and seal."""

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.control.floor_moves import keep_throws_from_stand_by
from studio.control.loadings import check_printed_loading
from studio.control.rule_changes import add_change_found_at_start, planned_rules
from studio.control.step_batch import StepBatch
from studio.games.registry import read_game_name
from studio.sealing.dealer import Dealer
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.commands import LoadNextGame, SealedStart, Start
from studio.show.people.casting import booking_for, booking_to_stand_by, is_still_booked
from studio.show.people.players import People
from studio.show.snapshot import Snapshot


class Starts:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer

    def add_start(self, start: Start, batch: StepBatch, is_taken: bool = False) -> None:
        """Adds a start. One that `is_taken` is the TAKE of a game that was standing by."""
        snapshot = batch.before
        if snapshot.live_game_in_play:
            raise Refused("A live game is being played. Finish it before starting another.")
        name = one_line(start.contestant, "The contestant's name", MAX_CONTESTANT)
        booking = start.booking or booking_for(name, read_game_name(start.game), snapshot)
        check_booking(booking, batch)
        rules = snapshot.rule_files.load(booking.game, booking.rules)
        may_be_another = batch.source.kind != "console" and not is_taken
        question = "" if start.loading else check_printed_loading(booking, rules, batch, may_be_another)
        seal = self._dealer.seal_new_game(rules, snapshot.state.carried_over.ahead, start.loading)
        loaded = snapshot.standing_by
        follows_another = not loaded.is_same_line(booking) if loaded else snapshot.state.history is not None
        add_change_found_at_start(booking, rules, batch)
        planned = planned_rules(batch)
        batch.add(
            SealedStart(rules, booking, seal, clears_host_text=follows_another, question=question, planned=planned)
        )
        keep_throws_from_stand_by(booking, batch)

    def add_next_start(self, batch: StepBatch) -> None:
        booking = _next_in_rundown(batch.before)
        self.add_start(Start(booking.game, booking=booking), batch)

    def add_start_of_loaded_game(self, booking: Booking, batch: StepBatch) -> None:
        if not is_still_booked(booking, batch.before):
            raise Refused("The line that is standing by is no longer in the rundown. Reject it, and load another.")
        self.add_start(Start(booking.game, booking=booking), batch, is_taken=True)

    def add_restart(self, batch: StepBatch) -> None:
        """Starts the game in hand again, which has just been thrown out."""
        history = batch.state.in_hand()
        if batch.before.live:
            refuse_second_prize(batch.played_index.people, history.number)
        rules = history.game.rules
        question = check_printed_loading(history.booking, rules, batch)
        seal = self._dealer.seal_new_game(rules, batch.state.carried_over.ahead)
        batch.add(SealedStart(rules, history.booking, seal, restart=True, question=question))

    def add_stand_by(self, booking: Booking | None, batch: StepBatch) -> None:
        """Chooses the booking to stand by with, and checks that its game could start.

        Whatever would stop the start is refused now, and not when the director has counted in.
        """
        snapshot = batch.before
        booking = booking_to_stand_by(booking, snapshot) or _next_in_rundown(snapshot)
        check_booking(booking, batch)
        refuse_another_game(booking, snapshot)
        rules = snapshot.rule_files.load(booking.game, booking.rules)
        check_printed_loading(booking, rules, batch)
        self._dealer.check_chests_are_ready(rules, snapshot.state.carried_over.ahead)
        batch.add(LoadNextGame(booking))


def refuse_second_prize(people: People, thrown_out: int) -> None:
    """Refuses to restart or bring back a game that was thrown out, if its booking has had another since."""
    player = people.players[thrown_out]
    _refuse_if_played(people, player.booking, player.person, player.name)


def check_booking(booking: Booking, batch: StepBatch) -> None:
    """Refuses a booking that cannot be played.

    A rehearsal pays nothing, and may play a line again and again. A remote is never refused for who it names.
    """
    if booking.alternate:
        raise Refused(f"{booking.contestant} is an alternate, and has no game. Have them replace somebody first.")
    if batch.before.live and batch.source.kind == "console":
        _refuse_if_played(batch.played_index.people, booking.id, booking.person_id, booking.contestant)


def refuse_another_game(booking: Booking, snapshot: Snapshot) -> None:
    """Refuses to stand a line by for a game that is not its own, since TAKE starts the one that the rundown has."""
    for line in snapshot.running_order:
        if line.id == booking.id and not line.alternate and line.game != booking.game:
            cure = "Stand by for that, or change their game on the Rundown page."
            raise Refused(f"{line.contestant} is booked for {line.game_title}. {cure}")


def _refuse_if_played(people: People, booking_id: str, person: str, name: str) -> None:
    if people.has_had_all_games(booking_id, person):
        games = people.games_of_line(booking_id)
        raise Refused(
            f"{name or 'That contestant'} has had game {games[-1]}, and can have only one prize. For another game to "
            f"count, the producer must first throw out game {games[-1]} on the Rulings page, or rule that they play "
            "twice on the Rundown page."
        )


def _next_in_rundown(snapshot: Snapshot) -> Booking:
    if snapshot.state.unfinished:  # This holds in rehearsal too, so that a double press cannot use up two contestants.
        raise Refused("A game is being played. Finish it, or throw it out, before the next contestant.")
    if not snapshot.still_to_play:
        raise Refused("The rundown has nobody left to play. Add a line to it, or start a walk-on.")
    return snapshot.still_to_play[0]
