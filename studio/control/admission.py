"""Decides whether this source may give this command now, and turns the command into actions.

The reducer is pure, so whatever needs a file, a key, the journal or chance is done here first: a start reads its rules
and gets a seal, a TAKE learns what its chest holds, and a pick-up gets its picture. The journal keeps the actions with
those blanks filled in, which is why a replay needs no key and no rule file.
"""

from dataclasses import replace

from studio.common.errors import Denied, Refused
from studio.common.text import one_line
from studio.control.pick_ups import fill_in_pick_up
from studio.control.step_batch import StepBatch
from studio.games.registry import read_game_name
from studio.journal.kinds import traits_of
from studio.journal.played import corrected_names, read_played_bookings, settled_doubts
from studio.journal.reader import JournalReader
from studio.journal.replay import history_of_game
from studio.sealing.dealer import Dealer
from studio.sealing.seals import Seal
from studio.show.asides import MAX_NOTE, CorrectName, Note, NoteWords
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import (
    Action,
    AdjustOutputs,
    Command,
    Confirmed,
    LoadNextGame,
    Press,
    RecordedCommand,
    SealedStart,
    Start,
    Take,
    Unconfirmed,
    UnrecordedCommand,
)
from studio.show.console_commands import GiveReason, PickUp, PlayPickUp, PrintLoading, RecallGame, RestoreReading
from studio.show.doubts import AdoptGame, SettleDoubt
from studio.show.people import may_be_same_person
from studio.show.played_index import PlayedIndex
from studio.show.rulings import MAX_NAME, MAX_REASON, Redraw, Ruling, ThrowOut, required_draw
from studio.show.snapshot import Snapshot
from studio.show.sources import Source
from studio.show.state import ShowState
from studio.show.traits import HasReason

_NOTES_SEARCHED = 200


def check_permission(command: Command, source: Source, snapshot: Snapshot) -> None:
    if snapshot.stood_down:
        raise Refused(snapshot.stood_down.why)
    given = command.command if isinstance(command, Confirmed | Unconfirmed) else command
    rights = snapshot.console_state.value
    only_annotates = rights.writes_the_mirror and given.traits.is_aside and source.kind == "console"
    if not (rights.plays or only_annotates or isinstance(command, UnrecordedCommand)):
        raise Refused(snapshot.prompts.prompt)
    if snapshot.live and source.simulated:
        raise Refused("Simulated hardware cannot play in a live show. Connect the real device.")
    if source.kind not in ("console", "restart") and command.traits.is_console_only:
        raise Denied("That can be done only at the console.")
    if source.kind == "osc" and snapshot.state.carried_over.locked:
        raise Denied("The operator has locked remotes out. Ask for them to be let in.")


class Admission:
    def __init__(self, journal: JournalReader, dealer: Dealer) -> None:
        self._journal = journal
        self._dealer = dealer

    def add_actions(self, command: RecordedCommand, batch: StepBatch) -> None:
        snapshot = batch.before
        if isinstance(command, HasReason):
            by = one_line(command.by, "The name", MAX_NAME)
            why = one_line(command.why, "The reason", MAX_REASON)
            command = replace(command, by=by, why=why)
        match command:
            case Take():
                batch.add(self._action_of_take(snapshot))
            case Start() | Press.NEXT:
                batch.add(self._seal_start(command, snapshot))
            case LoadNextGame(booking):
                batch.add(self._check_next_game(booking, snapshot))
            case Press.REJECT if batch.source.kind == "console" and snapshot.disputed_reading:
                batch.add(RestoreReading(snapshot.disputed_reading.move, snapshot.disputed_reading.source))
            case Note(text):
                batch.add(Note(one_line(text, "The note", MAX_NOTE)))
            case NoteWords(text):
                batch.add(NoteWords(one_line(text, "The note", MAX_NOTE), self._latest_stamp()))
            case CorrectName():
                batch.add(self._check_correction(command))
            case AdjustOutputs("lineup" | "audition", value) if value and snapshot.live_game_in_play:
                raise Refused("A live game is on air. Finish it before testing the outputs.")
            case ShowGraphic("name"):
                batch.add(_name_card(snapshot))
            case ShowGraphic("recap"):
                batch.add(ShowGraphic("recap", game=snapshot.state.carried_over.games))
            case Ruling():
                self._add_ruling(command, batch)
            case PickUp():
                batch.add(fill_in_pick_up(command, self._journal))
            case SettleDoubt() | AdoptGame():
                self._add_ruling_on_doubt(command, batch)
            case GiveReason(ruling):
                entry = self._journal.entry(ruling)
                if entry is None or not traits_of(entry["kind"]).is_ruling:
                    raise Refused(f"Entry {ruling} is not a ruling. Pick one from the list.")
                batch.add(command)
            case PrintLoading(ahead):
                batch.add(replace(command, seal=self._seal_to_print(ahead, snapshot)))
            case _:
                batch.add(command)

    def _action_of_take(self, snapshot: Snapshot) -> Action:
        state = snapshot.state
        if state.pickup and state.pickup.waits:
            return PlayPickUp()
        booking = snapshot.standing_by
        if booking and not state.pickup:
            if booking not in snapshot.rundown:
                raise Refused("The line that is standing by is no longer in the rundown. Reject it, and load another.")
            return self._seal_start(Start(booking.game, booking=booking), snapshot)
        disputed = snapshot.disputed_reading
        floor_read = state.name_move(disputed.move) if disputed and disputed.source.kind == "hardware" else ""
        return Take(found=self._value_being_opened(state), floor_read=floor_read)

    def _check_next_game(self, booking: Booking | None, snapshot: Snapshot) -> LoadNextGame:
        """Chooses the booking to stand by with, and checks that its game could start.

        Whatever would stop the start is refused now, and not when the director has counted in.
        """
        if booking is None and snapshot.standing_by in snapshot.rundown:
            booking = snapshot.standing_by
        booking = booking or _next_in_rundown(snapshot)
        if snapshot.live:
            _refuse_second_prize(snapshot.played_index, booking.id, booking)
        rules = snapshot.rule_files.load(booking.game, booking.rules)
        self._dealer.check_chests_are_ready(rules, snapshot.state.carried_over.ahead)
        return LoadNextGame(booking)

    def _latest_stamp(self) -> int:
        for entry in reversed(self._journal.latest_of_kinds([Note.traits.kind], _NOTES_SEARCHED)):
            if self._journal.action_in(entry) == Note(""):
                return entry["result"]["seq"]
        raise Refused("No time was stamped for these words. Make the note again.")

    def _check_correction(self, correction: CorrectName) -> CorrectName:
        name = one_line(correction.name, "The contestant's name", MAX_CONTESTANT)
        was = history_of_game(self._journal, correction.game).booking.contestant
        if name in ("", was):
            raise Refused("That changes nothing. Type the name as it should be spelt.")
        return CorrectName(correction.game, name, was)

    def _value_being_opened(self, state: ShowState) -> int | None:
        seal = state.history.seal_in_force if state.history else None
        if seal and state.pending and isinstance(state.pending.move, int):
            return self._dealer.value_behind(seal, state.pending.move)
        return None

    def _seal_start(self, start: Start | Press, snapshot: Snapshot) -> SealedStart:
        if snapshot.live_game_in_play:
            raise Refused("A live game is being played. Finish it before starting another.")
        if not isinstance(start, Start):
            next_booking = _next_in_rundown(snapshot)
            start = Start(next_booking.game, booking=next_booking)
        name = one_line(start.contestant, "The contestant's name", MAX_CONTESTANT)
        booking = start.booking or Booking(game=read_game_name(start.game), contestant=name)
        if snapshot.live:
            _refuse_second_prize(snapshot.played_index, booking.id, booking)
        rules = snapshot.rule_files.load(booking.game, booking.rules)
        seal = self._dealer.seal_new_game(rules, snapshot.state.carried_over.ahead, start.loading)
        loaded = snapshot.standing_by
        follows_another = loaded.id != booking.id if loaded else snapshot.state.history is not None
        return SealedStart(rules, booking, seal, clears_host_text=follows_another)

    def _add_ruling(self, ruling: Ruling, batch: StepBatch) -> None:
        """Adds a ruling to the batch, with the steps that it needs.

        An earlier game is recalled first. A fresh draw or a restart may have to follow.
        """
        if ruling.game and ruling.game != batch.state.in_hand().number:
            batch.add(RecallGame(ruling.game, corrected_names(self._journal).get(ruling.game)))
        before = batch.played_index
        batch.add(self._with_new_seal(ruling, batch.state) if isinstance(ruling, Redraw) else ruling)
        history = batch.state.in_hand()
        booking_id = before.booking_ids.get(history.number, "")
        if batch.before.live and history.number in before.thrown_out - batch.played_index.thrown_out:
            _refuse_second_prize(before, booking_id, history.booking)
        if history.needs_a_draw:
            batch.add(self._with_new_seal(required_draw(ruling.by), batch.state))
        if isinstance(ruling, ThrowOut) and ruling.restart:
            if batch.before.live:
                _refuse_second_prize(batch.played_index, booking_id, history.booking)
            rules = history.game.rules
            seal = self._dealer.seal_new_game(rules, batch.state.carried_over.ahead)
            batch.add(SealedStart(rules, history.booking, seal, restart=True))

    def _add_ruling_on_doubt(self, ruling: SettleDoubt | AdoptGame, batch: StepBatch) -> None:
        """Adds a ruling on a doubt to the batch.

        Before another copy's game is counted, whatever this record has in its place is thrown out, off air.
        """
        if ruling.doubt in settled_doubts(self._journal):
            raise Refused("That has been ruled on already. To change a prize, use the Rulings page.")
        if isinstance(ruling, AdoptGame):
            ruling = replace(ruling, booking=self._as_booked_here(ruling, batch.before))
            index = batch.played_index
            in_its_place = {*ruling.replaces, index.played.get(ruling.booking.id, 0)} - {0} - index.thrown_out
            if batch.state.carried_over.visible:
                batch.add(Press.CLEAR)
            game_in_hand = batch.state.history.number if batch.state.history else 0
            for number in sorted(in_its_place, key=lambda number: number != game_in_hand):
                why = f"The version in {ruling.copy} counts in its place"
                self._add_ruling(ThrowOut(by=ruling.by, why=why, game=number), batch)
        batch.add(ruling)

    def _as_booked_here(self, adoption: AdoptGame, snapshot: Snapshot) -> Booking:
        """Gives an adopted game's booking the id that its contestant has in this record.

        Two consoles that were apart may have given one person two ids, or one id to two people.
        """
        booking = adoption.booking
        known = [*read_played_bookings(self._journal), *snapshot.rundown]
        with_its_id = [other for other in known if other.id == booking.id]
        if not booking.id or any(may_be_same_person(other, booking) for other in with_its_id):
            return booking
        for line in snapshot.still_to_play:
            if line.contestant and (line.contestant, line.game) == (booking.contestant, booking.game):
                return booking.model_copy(update={"id": line.id})
        return booking.model_copy(update={"id": adoption.origin[:12]}) if with_its_id else booking

    def _with_new_seal(self, redraw: Redraw, state: ShowState) -> Redraw:
        game = state.in_hand().game
        return replace(redraw, seal=self._dealer.redraw(game.rules, game.pieces.opened_values()))

    def _seal_to_print(self, ahead: bool, snapshot: Snapshot) -> Seal:
        if ahead:
            booking = snapshot.next_booking_with_loading()
            rules = snapshot.rule_files.load(booking.game, booking.rules)
            return self._dealer.seal_for_printing(rules, snapshot.state.carried_over.ahead)
        history = snapshot.state.in_hand()
        if not history.physical or history.seal_in_force is None:
            raise Refused("No game with physical chests is open, and no other loading can be printed.")
        self._dealer.loading_of(history.seal_in_force)  # With no key this refuses, before a printing is recorded.
        return replace(history.seal_in_force, physical=True)


def _refuse_second_prize(index: PlayedIndex, booking_id: str, booking: Booking) -> None:
    """Refuses a booking that already has a game that counts.

    Only a live show calls this. A rehearsal pays nothing, and may play a line again and again.
    """
    if booking_id in index.played:
        number = index.played[booking_id]
        raise Refused(
            f"{booking.contestant or 'That contestant'} has had game {number}, and can have only one prize. "
            f"For another game to count, the producer must first throw out game {number} on the Rulings page."
        )


def _name_card(snapshot: Snapshot) -> ShowGraphic:
    booking = snapshot.booking_to_name
    if booking is None:
        raise Refused("Nobody is playing or still to play, so there is no name to show. Add a line to the rundown.")
    if not booking.contestant:
        raise Refused("That contestant has no name to show. Type it in first.")
    return ShowGraphic("name", None if snapshot.names_contestant_in_play else booking)


def _next_in_rundown(snapshot: Snapshot) -> Booking:
    if snapshot.state.unfinished:  # This holds in rehearsal too, so that a double press cannot use up two contestants.
        raise Refused("A game is being played. Finish it, or throw it out, before the next contestant.")
    if not snapshot.still_to_play:
        raise Refused("The rundown has nobody left to play. Add a line to it, or start a walk-on.")
    return snapshot.still_to_play[0]
