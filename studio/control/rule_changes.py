"""Puts each change of rules in a live show's record."""

import concurrent.futures
import contextlib
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.processes.threads import run_in_daemon_thread
from studio.control.loadings import add_discarding
from studio.control.step_batch import StepBatch
from studio.games.interface import Rules
from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.rule_changes import ChangeRules, PlannedRules, RuleSource, source_of

_PLANNING_SECONDS = 0.5  # for all the files together, so that a dead share cannot hold the start up for long


def add_change_of_rules(change: ChangeRules, batch: StepBatch) -> None:
    """Adds the producer's ruling, and discards a loading that was printed under the rules that it replaces."""
    on_record = batch.played_index.rules.get(change.source)
    batch.add(replace(change, before=on_record.rules) if on_record else change)
    printed = batch.state.carried_over.ahead_is_for
    if printed and printed.rule_source == change.source and printed.rules != change.after:
        add_discarding(batch, "because the rules changed")


def add_change_found_at_start(booking: Booking, rules: Rules, batch: StepBatch) -> None:
    """Adds a ruling with no reason yet, if a live game's rules are not those that were last planned, played or ruled.

    A rule file that has been put on a line since the first game is a change from the show's own rules.
    """
    index = batch.played_index
    source = source_of(booking.game, booking.rules)
    is_unplanned = index.planned_lines and booking.id not in index.planned_lines.get(source, ())
    on_record = index.rules.get(source_of(booking.game) if is_unplanned else source)
    if batch.before.live and on_record and on_record.rules != rules:
        batch.add(ChangeRules(on_record.rules, rules, booking.rules))


def planned_rules(batch: StepBatch) -> tuple[PlannedRules, ...]:
    """Reads the rules of every game, and of each file in the rundown, if this is a live show's first start."""
    snapshot = batch.before
    if not snapshot.live or batch.played_index.latest_start:
        return ()
    lines_of: dict[RuleSource, list[str]] = {source_of(game): [] for game in GAMES}
    for line in snapshot.running_order:
        if line.rules:
            lines_of.setdefault(source_of(line.game, line.rules), []).append(line.id)
    planned = []

    def read_all() -> None:
        for (game, own_file), lines in lines_of.items():
            with contextlib.suppress(Refused):  # A broken file stops only its own game.
                planned.append(PlannedRules(own_file, snapshot.rule_files.load(game, own_file), tuple(lines)))

    concurrent.futures.wait([run_in_daemon_thread(read_all)], _PLANNING_SECONDS)
    return tuple(planned)
