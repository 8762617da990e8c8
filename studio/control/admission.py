"""Decides whether a command may be given now, by this source, and fills in all that it leaves to chance."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from studio.common.errors import Denied, Refused
from studio.common.text import one_line
from studio.games.registry import GAMES, read_game_name
from studio.journal.entries import RULINGS
from studio.journal.reader import JournalReader
from studio.sealing.dealer import Dealer
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.commands import (
    Action,
    AdjustOutputs,
    Command,
    ConsoleCommand,
    GiveReason,
    PickUp,
    Press,
    PrintLoading,
    Propose,
    RecallGame,
    Source,
    Start,
    Take,
)
from studio.show.public_view import picture_in
from studio.show.rulings import Redraw, Ruling, ThrowOut, required_draw
from studio.show.state import ShowState

MAX_NAME, MAX_REASON = 60, 500


class Admission:
    def __init__(
        self,
        record: JournalReader,
        dealer: Dealer,
        live: bool,
        coming: Callable[[], list[Booking]],
    ) -> None:
        self._record, self._dealer, self._live, self._coming = record, dealer, live, coming

    def actions(self, command: Command, source: Source, now: Callable[[], ShowState]) -> Iterator[Action]:
        """A ruling can need several. `now` gives the state after those that have been yielded so far."""
        state = now()
        if self._live and source.simulated:
            raise Refused("Simulated hardware cannot play in a live show. Connect the real device.")
        if isinstance(command, ConsoleCommand) and source.kind not in ("console", "restart"):
            raise Denied("That can be done only at the console.")
        if source.kind == "osc" and state.carried_over.locked:
            raise Denied("The operator has locked remotes out. Ask for them to be let in.")
        if isinstance(command, (Ruling, PickUp, GiveReason)):
            by, why = one_line(command.by, "The name", MAX_NAME), one_line(command.why, "The reason", MAX_REASON)
            command = replace(command, by=by, why=why)
        match command:
            case Take():
                yield Take(found=self._dealer.find(state))
            case Propose():
                yield command
            case Start() | Press.NEXT:
                yield self._deal(command, state)
            case AdjustOutputs("lineup" | "audition", value) if value and self._live and state.unfinished:
                raise Refused("A live game is on air. Finish it before testing the outputs.")
            case Ruling():
                yield from self._rule(command, now)
            case PickUp(beat):
                entry = self._record.entry(beat)
                if entry is None or not entry["game"]:
                    raise Refused(f"Entry {beat} is not a beat of any game. Pick one from the list.")
                yield replace(command, picture=picture_in(entry["result"]))
            case GiveReason(ruling) if (self._record.entry(ruling) or {}).get("kind") not in RULINGS:
                raise Refused(f"Entry {ruling} is not a ruling. Pick one from the list.")
            case PrintLoading(ahead=True):
                rules = self._dealer.rules_for(self.next_with_chests())
                yield PrintLoading(True, self._dealer.draw_ahead(state, rules))
            case PrintLoading():
                yield PrintLoading(False, self._dealer.in_play(state))
            case _:
                yield command

    def next_with_chests(self) -> Booking:
        bookings = (*self._coming(), *(Booking(game=game) for game in GAMES))
        return next(each for each in bookings if GAMES[each.game].move_name == "pick")

    def _deal(self, start: Start | Press, state: ShowState) -> Action:
        if self._live and state.unfinished:
            raise Refused("A live game is being played. Finish it before starting another.")
        if isinstance(start, Start):
            name = one_line(start.contestant, "The contestant's name", MAX_CONTESTANT)
            booking, chosen = start.booking or Booking(game=read_game_name(start.game), contestant=name), start.loading
        elif state.unfinished:  # even in rehearsal, so that a double press cannot use up two contestants
            raise Refused("A game is being played. Finish it, or throw it out, before the next contestant.")
        elif coming := self._coming():
            booking, chosen = coming[0], ()
        else:
            raise Refused("The rundown has nobody left to play. Add a line to it, or start a walk-on.")
        return self._dealer.deal(state, booking, self._dealer.rules_for(booking), chosen)

    def _rule(self, ruling: Ruling, now: Callable[[], ShowState]) -> Iterator[Action]:
        if ruling.game and ruling.game != now().in_hand().number:
            yield RecallGame(ruling.game)
        yield replace(ruling, seal=self._dealer.redraw(now().in_hand())) if isinstance(ruling, Redraw) else ruling
        history = now().in_hand()
        if history.needs_a_draw:
            yield replace(required_draw(ruling.by), seal=self._dealer.redraw(history))
        if isinstance(ruling, ThrowOut) and ruling.restart:
            yield replace(self._dealer.deal(now(), history.booking, history.game.rules), restart=True)
