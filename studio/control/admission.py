"""Decides whether this source may give this command now, and turns the command into actions.

The reducer is pure, so whatever needs a file, a key, the journal or chance is done here first: a start reads its rules
and gets a seal, a TAKE learns what its chest holds, and a pick-up gets its picture. The journal keeps the actions with
those blanks filled in, which is why a replay needs no key and no rule file.
"""

from dataclasses import replace

from studio.common.errors import Denied, Refused
from studio.common.text import one_line
from studio.control import floor_moves
from studio.control.loadings import add_discarding, add_printing
from studio.control.pick_ups import fill_in_pick_up
from studio.control.replacements import add_replacement
from studio.control.rule_changes import add_change_of_rules
from studio.control.ruling_steps import RulingSteps
from studio.control.starts import Starts
from studio.control.step_batch import StepBatch
from studio.control.typed_ending import TypedEnding
from studio.journal.reader import JournalReader
from studio.journal.replay import history_of_game
from studio.sealing.dealer import Dealer
from studio.show.asides import MAX_NOTE, CheckChestCard, CorrectName, Note, NoteWords
from studio.show.booking import MAX_CONTESTANT
from studio.show.cards import ShowGraphic
from studio.show.commands import (
    AdjustOutputs,
    Command,
    Confirmed,
    LateThrow,
    LoadNextGame,
    Press,
    Propose,
    RecordedCommand,
    Start,
    Take,
    Unconfirmed,
    UnrecordedCommand,
)
from studio.show.console_commands import GiveReason, PickUp, PlayPickUp, PrintLoading
from studio.show.doubts import AdoptGame, SettleDoubt
from studio.show.loadings import DiscardLoading
from studio.show.people.commands import ReplaceContestant
from studio.show.people.names import is_respelling
from studio.show.questions import Kind
from studio.show.rule_changes import ChangeRules
from studio.show.rulings import MAX_NAME, MAX_REASON, Ruling
from studio.show.snapshot import Snapshot
from studio.show.sources import Source
from studio.show.state import ShowState
from studio.show.throws import SetAside, UseThrow
from studio.show.traits import HasReason

_NOTES_SEARCHED = 200
_CARD_DIFFERS = "A chest's card was said to differ from the board. The producer must first rule, on the Settle page."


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
        self._starts = Starts(dealer)
        self._rulings = RulingSteps(journal, dealer, self._starts)
        self._typed_ending: TypedEnding | None = None  # until the floor's first reading after it

    def add_actions(self, command: RecordedCommand, batch: StepBatch) -> None:
        snapshot = batch.before
        if isinstance(command, HasReason):
            by = one_line(command.by, "The name", MAX_NAME)
            why = one_line(command.why, "The reason", MAX_REASON)
            if command.traits.needs_reason_first and not (by and why):
                raise Refused("This ruling needs its name and its reason now. Type who makes it, and why.")
            command = replace(command, by=by, why=why)
        reading = command.proposal if isinstance(command, LateThrow) else command
        ending = self._typed_ending
        match command:
            case _ if ending and isinstance(reading, Propose) and ending.is_answered_by(reading, batch):
                self._typed_ending = None
                ending.add_reading(reading, batch)
            case Take():
                self._add_take(batch)
            case Propose():
                floor_moves.add_proposal(command, batch)
            case LateThrow(proposal):
                floor_moves.add_late_throw(proposal, batch)
            case Press.REJECT:
                floor_moves.add_rejection(batch)
            case UseThrow() | SetAside():
                floor_moves.add_use_or_setting_aside(command, batch)
            case Start():
                self._starts.add_start(command, batch)
            case Press.NEXT:
                self._starts.add_next_start(batch)
            case LoadNextGame(booking):
                self._starts.add_stand_by(booking, batch)
            case ReplaceContestant():
                add_replacement(command, batch, self._rulings)
            case CheckChestCard():
                _add_check_of_card(command, batch)
            case Press.RESUME if snapshot.state.awaits_ruling_on_card:
                raise Refused(_CARD_DIFFERS)
            case Note(text):
                batch.add(Note(one_line(text, "The note", MAX_NOTE)))
            case NoteWords(text):
                batch.add(NoteWords(one_line(text, "The note", MAX_NOTE), self._latest_stamp()))
            case CorrectName():
                batch.add(self._check_correction(command, snapshot))
            case AdjustOutputs("lineup" | "audition", value) if value and snapshot.live_game_in_play:
                raise Refused("A live game is on air. Finish it before testing the outputs.")
            case ShowGraphic("name"):
                batch.add(_name_card(snapshot))
            case ShowGraphic("recap", game=game):
                batch.add(_recap_card(game, snapshot))
            case Ruling():
                self._rulings.add_ruling(command, batch)
            case PickUp():
                batch.add(fill_in_pick_up(command, self._journal))
            case SettleDoubt() | AdoptGame():
                self._rulings.add_ruling_on_doubt(command, batch)
            case GiveReason():
                _add_reason(command, batch)
            case PrintLoading():
                add_printing(command, batch, self._dealer, self._journal)
            case DiscardLoading():
                add_discarding(batch)
            case ChangeRules():
                add_change_of_rules(command, batch)
            case _:
                batch.add(command)

    def _add_take(self, batch: StepBatch) -> None:
        state = batch.state
        if state.pickup and state.pickup.waits:
            batch.add(PlayPickUp())
        elif batch.before.standing_by and not state.pickup:
            self._starts.add_start_of_loaded_game(batch.before.standing_by, batch)
        else:
            floor_moves.set_aside_what_take_passes_over(batch)
            batch.add(Take(found=self._value_being_opened(state)))
            self._typed_ending = TypedEnding.of_take(batch)

    def _latest_stamp(self) -> int:
        for entry in reversed(self._journal.latest_of_kinds([Note.traits.kind], _NOTES_SEARCHED)):
            if self._journal.action_in(entry) == Note(""):
                return entry["result"]["seq"]
        raise Refused("No time was stamped for these words. Make the note again.")

    def _check_correction(self, correction: CorrectName, snapshot: Snapshot) -> CorrectName:
        name = one_line(correction.name, "The contestant's name", MAX_CONTESTANT)
        was = history_of_game(self._journal, correction.game).booking.contestant
        if name in ("", was):
            raise Refused("That changes nothing. Type the name as it should be spelt.")
        first = snapshot.played_index.people.players[correction.game].first_spelling
        return CorrectName(correction.game, name, was, snapshot.live and not is_respelling(first, name))

    def _value_being_opened(self, state: ShowState) -> int | None:
        seal = state.history.seal_in_force if state.history else None
        if seal and state.pending and isinstance(state.pending.move, int):
            return self._dealer.value_behind(seal, state.pending.move)
        return None


def _add_check_of_card(check: CheckChestCard, batch: StepBatch) -> None:
    if batch.state.in_hand().differing_card:
        raise Refused(_CARD_DIFFERS)
    batch.add(check)
    if batch.state.awaits_ruling_on_card and not batch.state.carried_over.hold:
        batch.add(Press.HOLD)


def _add_reason(reason: GiveReason, batch: StepBatch) -> None:
    """Adds a reason. Giving one for a throw that is still waiting also sets it aside."""
    if reason.ruling not in batch.played_index.raised:
        raise Refused(f"Entry {reason.ruling} is not a ruling, and raised no question. Pick one from the list.")
    for throw in batch.state.waiting_throws:
        if throw.seq == reason.ruling:
            batch.add(SetAside(throw))
    question = batch.played_index.raised[reason.ruling]
    if question.kind is Kind.CHEST_CARD:  # The game is let go only by an entry that has both.
        reason = replace(reason, by=reason.by or question.by, why=reason.why or question.why)
    batch.add(reason)


def _recap_card(game: int, snapshot: Snapshot) -> ShowGraphic:
    """Gives the recap of that game's episode, or for game 0 of the latest game's."""
    if game and game not in snapshot.played_index.people.players:
        raise Refused(f"There is no game {game} to recap. Choose an episode that has begun.")
    return ShowGraphic("recap", game=game or snapshot.state.carried_over.games)


def _name_card(snapshot: Snapshot) -> ShowGraphic:
    booking = snapshot.booking_to_name
    if booking is None:
        raise Refused("Nobody is playing or still to play, so there is no name to show. Add a line to the rundown.")
    if not booking.contestant:
        raise Refused("That contestant has no name to show. Type it in first.")
    return ShowGraphic("name", None if snapshot.names_contestant_in_play else booking)
