"""A loading that the officer prints ahead is for one person's game, under one set of rules.

Only one is printed ahead at a time, because the set has one lot of chests. Printing for another game discards it.
"""

from dataclasses import dataclass

from studio.games.interface import Rules
from studio.show.booking import Booking
from studio.show.doubts import StoredRules
from studio.show.people.names import name_key
from studio.show.people.players import may_be_same_person
from studio.show.rule_changes import RuleSource, source_of
from studio.show.traits import HasTraits, Traits


@dataclass(frozen=True, slots=True)
class PrintedFor:
    """The game that a printed loading is for."""

    booking: Booking
    rules: StoredRules
    is_a_second_draw: bool = False  # An earlier loading for this person, under these rules, was discarded.

    @property
    def name(self) -> str:
        return self.booking.contestant or "a contestant with no name"

    @property
    def rule_source(self) -> RuleSource:
        return source_of(self.booking.game, self.booking.rules)

    def is_the_draw_of(self, booking: Booking, rules: Rules) -> bool:
        """Says whether printing for that game gives this loading again, perhaps under a corrected name."""
        if self.rules != rules:
            return False
        is_the_same_line = bool(booking.id) and self.booking.person_id == booking.person_id
        return is_the_same_line or may_be_same_person(self.booking, booking)

    def names(self, booking: Booking, live: bool) -> bool:
        """Says whether the printed cards name this person. A booked name may have been respelt since.

        In rehearsal, cards with no name do for anybody, so that a drill can have them ready.
        """
        printed = self.booking
        if not live and not (printed.id or printed.contestant):
            return True
        if printed.id and booking.id:
            is_them = printed.person_id == booking.person_id
            return is_them and may_be_same_person(printed.model_copy(update={"hometown": ""}), booking)
        return name_key(printed.contestant) == name_key(booking.contestant) and may_be_same_person(printed, booking)


@dataclass(frozen=True, slots=True)
class DiscardLoading(HasTraits):
    """Gives up the loading that was printed ahead, and opens its seal."""

    traits = Traits("discard", "from the console", name="Discarding the loading", about="show", listed_in="day sheet")

    printed_for: PrintedFor | None = None  # which is filled in, unless an earlier release printed it
    because: str = ""  # It completes "... was discarded".


def ask_for_printing(booking: Booking) -> str:
    return f"Have the officer print for {booking.contestant or 'this game'} on the Chests page, and refill them."


def why_not_theirs(printed_for: PrintedFor | None, booking: Booking, live: bool) -> str:
    """Says why the loading that was printed ahead is not this person's, and the cure, or gives "" if it is theirs."""
    if printed_for is None:
        return f"The chests were filled for nobody in particular, by an earlier release. {ask_for_printing(booking)}"
    if not printed_for.names(booking, live):
        return f"The chests were filled for {printed_for.name}. {ask_for_printing(booking)}"
    return ""
