"""Puts each change of rules in a live show's record."""

from dataclasses import replace

from studio.control.loadings import add_discarding
from studio.control.step_batch import StepBatch
from studio.games.interface import Rules
from studio.show.booking import Booking
from studio.show.rule_changes import ChangeRules, source_of


def add_change_of_rules(change: ChangeRules, batch: StepBatch) -> None:
    """Adds the producer's ruling, and discards a loading that was printed under the rules that it replaces."""
    on_record = batch.played_index.rules.get(change.source)
    batch.add(replace(change, before=on_record.rules) if on_record else change)
    printed = batch.state.carried_over.ahead_is_for
    if printed and printed.rule_source == change.source and printed.rules != change.after:
        add_discarding(batch, "because the rules changed")


def add_change_found_at_start(booking: Booking, rules: Rules, batch: StepBatch) -> None:
    """Adds a ruling with no reason yet, if a live game's rules are not those that were last played or ruled."""
    on_record = batch.played_index.rules.get(source_of(booking.game, booking.rules))
    if batch.before.live and on_record and on_record.rules != rules:
        batch.add(ChangeRules(on_record.rules, rules, booking.rules))
