"""Decides which loading the officer prints, and whether a start may use the one that was printed."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.control.step_batch import StepBatch
from studio.games.interface import Rules
from studio.games.registry import GAMES
from studio.journal.reader import JournalReader
from studio.sealing.dealer import Dealer
from studio.show.booking import Booking
from studio.show.commands import Press
from studio.show.console_commands import PrintLoading
from studio.show.for_operator.games_to_load import GameToLoad, games_to_load, walk_on_to_load
from studio.show.loadings import DiscardLoading, PrintedFor, ask_for_printing, why_not_theirs
from studio.show.people.casting import booking_for
from studio.show.snapshot import Snapshot


def add_printing(printing: PrintLoading, batch: StepBatch, dealer: Dealer, journal: JournalReader) -> None:
    """Adds a printing. Asking twice for one game gives one loading, so nobody can draw until they like the result."""
    if not printing.ahead:
        history = batch.state.in_hand()
        if not history.physical or history.seal_in_force is None:
            raise Refused("No game with physical chests is open, and no other loading can be printed.")
        dealer.loading_of(history.seal_in_force)  # With no key this refuses, before a printing is recorded.
        batch.add(replace(printing, seal=replace(history.seal_in_force, physical=True)))
        return
    booking, rules = _game_to_print_for(printing, batch.before)
    seal, earlier = batch.state.carried_over.ahead, batch.state.carried_over.ahead_is_for
    if seal and earlier and earlier.is_the_draw_of(booking, rules) and dealer.can_open(seal):
        is_a_second_draw = earlier.is_a_second_draw
    else:
        is_a_second_draw = _has_had_a_draw(booking, rules, batch, journal)
        if seal:
            batch.add(DiscardLoading(earlier, "to make way for another"))
        seal = dealer.seal_for_printing(rules)
    printed_for = PrintedFor(booking, rules, is_a_second_draw)
    batch.add(PrintLoading(True, seal, printing.with_cards, printed_for=printed_for))


def _has_had_a_draw(booking: Booking, rules: Rules, batch: StepBatch, journal: JournalReader) -> bool:
    """Says whether a loading that may have been for this game has been discarded, or is about to be.

    A walk-on's name is whatever was typed, so one that was printed for a walk-on since the last start may be anybody's.
    """
    in_hand = batch.state.history.number if batch.state.history else 0
    discarded = [(row.game, discard.printed_for) for row, discard in journal.actions_of(DiscardLoading)]
    return any(
        printed.is_the_draw_of(booking, rules)
        or (game == in_hand and not printed.booking.id and printed.rules == rules)
        for game, printed in (*discarded, (in_hand, batch.state.carried_over.ahead_is_for))
        if printed
    )


def add_discarding(batch: StepBatch, because: str = "") -> None:
    """Discards the loading that was printed ahead, and puts away a game that is standing by to use it."""
    batch.add(DiscardLoading(batch.state.carried_over.ahead_is_for, because))
    loaded = batch.state.standing_by
    if loaded and GAMES[loaded.booking.game].has_loading:
        batch.add(Press.REJECT)


def check_printed_loading(booking: Booking, rules: Rules, batch: StepBatch, may_be_another: bool = False) -> str:
    """Refuses a game that the loading which was printed ahead is not for.

    Gives the question that playing with it raises, if any. With `may_be_another`, as for a remote's start, another
    person is a question and not a refusal.
    """
    carried_over = batch.state.carried_over
    if not (rules.has_loading and carried_over.ahead):
        return ""
    printed_for = carried_over.ahead_is_for
    not_theirs = why_not_theirs(printed_for, booking, batch.before.live)
    if printed_for is None or (not_theirs and not may_be_another):
        raise Refused(not_theirs)
    if printed_for.rules != rules:
        which = f"rules {printed_for.rules.version}"
        now = "which have been edited" if printed_for.rules.version == rules.version else f"and not {rules.version}"
        raise Refused(f"The chests were filled under {which}, {now}. {ask_for_printing(booking)}")
    if not_theirs:
        return f"A remote started {booking.contestant or 'a game'} with the chests filled for {printed_for.name}"
    if printed_for.is_a_second_draw:
        return f"A loading for {printed_for.name} was discarded, and another was drawn under the same rules"
    return ""


def _game_to_print_for(printing: PrintLoading, snapshot: Snapshot) -> tuple[Booking, Rules]:
    games = games_to_load(snapshot)
    asked_for = printing.booking
    if asked_for is None:
        game = next((game for game in games if not game.restarts), GameToLoad(walk_on_to_load()))
    elif asked_for.id or printing.restarts:
        same = [game for game in games if (game.booking.id, game.restarts) == (asked_for.id, printing.restarts)]
        if not same:
            raise Refused("That is no longer a game of chests that is still to play. Choose again.")
        game = same[0]
    else:
        game = GameToLoad(booking_for(asked_for.contestant, asked_for.game, snapshot))
    if game.restarts:
        return game.booking, snapshot.state.in_hand().game.rules
    return game.booking, snapshot.rule_files.load(game.booking.game, game.booking.rules)
