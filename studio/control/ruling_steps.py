"""Adds a ruling to a batch, with the steps that must come before it and after it."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from studio.common.errors import Refused
from studio.control.floor_moves import keep_pending_throw
from studio.control.starts import Starts, refuse_second_prize
from studio.control.step_batch import StepBatch
from studio.games.game import Outcome
from studio.journal.played import corrected_names, read_played_bookings, settled_doubts
from studio.journal.reader import JournalReader
from studio.journal.replay import history_of_game
from studio.sealing.dealer import Dealer
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press
from studio.show.console_commands import CloseGame, GiveReason, RecallGame, ReturnToGame, VisitGame
from studio.show.doubts import AdoptGame, SettleDoubt
from studio.show.people.players import may_be_same_person
from studio.show.reducers.console_reducer import FINISH_FIRST
from studio.show.rulings import Redraw, Ruling, ThrowOut, required_draw
from studio.show.snapshot import Snapshot


class RulingSteps:
    def __init__(self, journal: JournalReader, dealer: Dealer, starts: Starts) -> None:
        self._journal = journal
        self._dealer = dealer
        self._starts = starts

    def add_ruling(self, ruling: Ruling, batch: StepBatch) -> None:
        """Adds a ruling on any game. One on an earlier game never puts that game on air.

        If it leaves that game over, the boards see nothing of it. If it puts it back in play, the game is taken in hand
        with the graphics cleared, for the operator to show on the director's call.
        """
        if ruling.game in (0, batch.state.in_hand().number):
            loaded = batch.state.standing_by
            self._rule_on_game_in_hand(ruling, batch)
            state = batch.state
            if loaded and not (state.standing_by or state.game_is_moving or state.carried_over.hold):
                batch.add(LoadNextGame(loaded.booking))  # The ruling has put it away.
        elif batch.state.unfinished:
            raise Refused(FINISH_FIRST)
        elif self._puts_back_in_play(ruling, batch):
            _clear_graphics(batch)
            batch.add(RecallGame(ruling.game, corrected_names(self._journal).get(ruling.game)))
            self._rule_on_game_in_hand(ruling, batch)
            _clear_graphics(batch)  # A restart has shown them.
        else:
            with self.visiting(ruling.game, batch):
                self._rule_on_game_in_hand(ruling, batch)

    def add_ruling_on_doubt(self, ruling: SettleDoubt | AdoptGame, batch: StepBatch) -> None:
        """Adds a ruling on a doubt.

        Before another copy's game is counted, whatever this record has in its place is thrown out, off air.
        """
        if ruling.doubt in settled_doubts(self._journal):
            raise Refused("That has been ruled on already. To change a prize, use the Rulings page.")
        if isinstance(ruling, AdoptGame):
            ruling = replace(ruling, booking=self._as_booked_here(ruling, batch.before))
            people = batch.played_index.people
            in_its_place = {*ruling.replaces, people.played.get(ruling.booking.id, 0)} - {0} - people.thrown_out
            _clear_graphics(batch)
            game_in_hand = batch.state.history.number if batch.state.history else 0
            for number in sorted(in_its_place, key=lambda number: number != game_in_hand):
                why = f"The version in {ruling.copy} counts in its place"
                self.add_ruling(ThrowOut(by=ruling.by, why=why, game=number), batch)
        batch.add(ruling)

    @contextlib.contextmanager
    def visiting(self, game: int, batch: StepBatch) -> Iterator[None]:
        """Has `game` in hand for the steps that the block adds, and then puts all back as it was. 0 visits none."""
        if not game or game == batch.state.in_hand().number:
            yield
            return
        in_hand = batch.state.in_hand().number
        batch.add(VisitGame(game, in_hand, corrected_names(self._journal).get(game)))
        yield
        batch.add(ReturnToGame(in_hand))

    def _puts_back_in_play(self, ruling: Ruling, batch: StepBatch) -> bool:
        if isinstance(ruling, ThrowOut):
            return ruling.restart
        ruled = ruling.apply(history_of_game(self._journal, ruling.game), batch.state.seq)
        return ruled.history.game.outcome is Outcome.PLAYING

    def _rule_on_game_in_hand(self, ruling: Ruling, batch: StepBatch) -> None:
        people_before = batch.played_index.people
        in_hand = (batch.state.in_hand().number,)
        differing_cards = [card.entries[0] for card in batch.played_index.differing_cards if card.games == in_hand]
        if isinstance(ruling, Redraw):
            ruling = self._with_new_seal(ruling, batch)
        else:
            keep_pending_throw(batch, "was pending when the producer ruled")
        batch.add(ruling)
        ruled_at = batch.state.seq
        for card in () if batch.source.is_automatic else differing_cards:
            batch.add(GiveReason(card, ruling.by, f"See the ruling at entry {ruled_at}"))
        history = batch.state.in_hand()
        if batch.before.live and history.number in people_before.thrown_out - batch.played_index.people.thrown_out:
            refuse_second_prize(people_before, history.number)
        if batch.state.away_from and not history.closed:  # It is back at its stop, but no demonstration can follow.
            batch.add(CloseGame())
        if batch.state.in_hand().needs_a_draw:
            batch.add(self._with_new_seal(required_draw(ruling.by), batch))
        if isinstance(ruling, ThrowOut) and ruling.restart:
            self._starts.add_restart(batch)

    def _with_new_seal(self, redraw: Redraw, batch: StepBatch) -> Redraw:
        game = batch.state.in_hand().game
        return replace(redraw, seal=self._dealer.redraw(game.rules, game.pieces.opened_values()))

    def _as_booked_here(self, adoption: AdoptGame, snapshot: Snapshot) -> Booking:
        """Gives an adopted game's booking the id that its contestant has in this record.

        Two consoles that were apart may have given one person two ids, or one id to two people.
        """
        booking = adoption.booking
        known = [*read_played_bookings(self._journal), *snapshot.running_order]
        with_its_id = [other for other in known if other.id == booking.id]
        if not booking.id or any(may_be_same_person(other, booking) for other in with_its_id):
            return booking
        for line in snapshot.still_to_play:
            if line.contestant and (line.contestant, line.game) == (booking.contestant, booking.game):
                return booking.model_copy(update={"id": line.id, "person": line.person})
        return booking.model_copy(update={"id": adoption.origin[:12], "person": ""}) if with_its_id else booking


def _clear_graphics(batch: StepBatch) -> None:
    if batch.state.carried_over.visible:
        batch.add(Press.CLEAR)
