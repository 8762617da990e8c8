"""All that other threads may know about the show. The show's thread makes a new snapshot after each command."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from studio.common.money import Currency
from studio.common.text import counted, listed, to_json
from studio.common.timecode import timecode_at
from studio.games.game import DEMO_PREFIX
from studio.games.picture import currency_field
from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.card_view import card_fields, cut_to_fit, fits_one_datagram
from studio.show.cards import Recap
from studio.show.commands import StandDown
from studio.show.for_operator.prompts import OperatorPrompts, prompts_for
from studio.show.in_charge import ConsoleState
from studio.show.people.commands import ReplaceContestant
from studio.show.people.running_order import running_order
from studio.show.played_index import PlayedIndex
from studio.show.public_view import ShowIdentity, View, public_view
from studio.show.questions import Question
from studio.show.results import Results
from studio.show.rule_files import RuleFiles
from studio.show.state import ShowState


@dataclass(frozen=True)
class Snapshot:
    """The show at one instant. It never changes, so any thread may hold one and read it at leisure."""

    identity: ShowIdentity
    state: ShowState
    rule_files: RuleFiles
    rundown: tuple[Booking, ...] = ()
    played_index: PlayedIndex = field(default_factory=PlayedIndex)
    journal_fault: str = ""  # why the journal cannot be written, for as long as that lasts
    unsaved: int = 0  # how many entries are in force and not on disk
    console_state: ConsoleState = ConsoleState.REHEARSING
    stood_down: StandDown | None = None  # why, in the state STOOD_DOWN
    recap: Recap = field(default_factory=Recap)  # It is empty unless it is on air.
    results: Results = field(default_factory=Results)

    view: View = field(init=False)
    view_json: str = field(init=False)
    is_cut_down: bool = field(init=False)  # Some of a card, or the hometown, did not fit in the datagram.

    def __post_init__(self) -> None:
        # The view is built now, so that a step whose view cannot be made fails before it reaches the journal.
        on_air = public_view(self.state, self.identity, self.played_index.latest_start)
        if not on_air["game"]:
            on_air = {**on_air, **currency_field(self.currency)}
        lines = self.running_order if self.state.carried_over.card else ()
        whole: View = {**on_air, **card_fields(self.state, lines, self.recap)}
        if self.console_state.is_off_air:
            whole = {**on_air, "ended": True, "visible": False, "card": "", "lineup": False, "host_text": ""}
        if self.unsaved:
            whole["unsaved"] = self.unsaved
        view, view_json = whole, to_json(whole)
        if not fits_one_datagram(view_json):
            view = cut_to_fit(whole)
            view_json = to_json(view)
        # A recap covers the game, so nobody misses the hometown then.
        is_cut_down = view["recap"] != whole["recap"] if "recap" in view else view is not whole
        object.__setattr__(self, "is_cut_down", is_cut_down)
        object.__setattr__(self, "view", view)
        object.__setattr__(self, "view_json", view_json)

    @property
    def live(self) -> bool:
        return self.identity.live

    @property
    def currency(self) -> Currency:
        """Gives the currency of the game in hand, or of the show's rules until there is one."""
        return self.state.history.game.currency if self.state.history else self.rule_files.currency

    @property
    def is_on_air(self) -> bool:
        return self.live and not self.console_state.is_off_air

    @property
    def live_game_in_play(self) -> bool:
        return self.is_on_air and self.state.unfinished

    @property
    def off_air_because(self) -> str:
        games = counted(self.state.carried_over.games, "live game")
        if self.console_state.value.is_a_copy:
            return f"This folder is a copy of a show with {games}, and is not on air."
        return f"This show has {games}, and is not on air."

    @cached_property
    def prompts(self) -> OperatorPrompts:
        if self.console_state.is_off_air:
            return OperatorPrompts(
                f"{self.off_air_because} On the Studio page, go live to play or rule, or rehearse to test.",
                "",
                frozenset(),
            )
        has_name = bool(self.booking_to_name and self.booking_to_name.contestant)
        prompts = prompts_for(self.state, self.live, self.standing_by, has_name)
        if self.standing_by and not prompts.warning:
            return replace(prompts, warning=self.warning_of_second_prize(self.standing_by))
        return prompts

    @cached_property
    def questions(self) -> list[Question]:
        """Lists the open questions. A rehearsal pays nothing, so it has none about who is to be paid."""
        questions = self.played_index.questions
        return questions if self.live else [other for other in questions if not other.kind.is_only_for_live_shows]

    @property
    def card_alarm(self) -> str:
        """Gives the alarm for a chest's card that differed. In a live show it outlasts its game, until it is ruled."""
        for question in self.played_index.differing_cards:
            if question.games == (self.state.in_hand().number,):
                return "The card did not match the board. Call the producer and the compliance officer."
            if self.live:
                return f"A card did not match the board in game {listed(question.games)}. The producer must rule."
        return ""

    def warning_of_second_prize(self, booking: Booking) -> str:
        games = self.played_index.people.games_in_the_way(booking) if self.live else []
        if not games:
            return ""
        return (
            f"{booking.contestant or 'This walk-on'} seems to have had game {listed(games)} already. "
            "If this is played too, no prize of theirs is payable until the producer rules."
        )

    @cached_property
    def running_order(self) -> tuple[Booking, ...]:
        return running_order(self.rundown, self.played_index.replacements)

    @property
    def replacements_in_force(self) -> list[ReplaceContestant]:
        """Lists the replacements that keep a line of the rundown out of the order."""
        booked = {line.id for line in self.rundown if line.is_in_the_order}
        left_out = booked - {line.id for line in self.running_order if line.is_in_the_order}
        return [one for one in self.played_index.replacements if one.replaced.id in left_out]

    @cached_property
    def standing_by(self) -> Booking | None:
        """Gives the line that is standing by, with any correction that has been made to the rundown since."""
        if self.state.standing_by is None:
            return None
        loaded = self.state.standing_by.booking
        line = next((booking for booking in self.running_order if booking.id == loaded.id), loaded)
        return line.in_place_of(loaded) if line.alternate else line

    @property
    def present_booking(self) -> Booking | None:
        """Gives the booking of the contestant who is on the floor now."""
        return self.standing_by or (self.state.history.booking if self.state.history else None)

    @property
    def names_contestant_in_play(self) -> bool:
        return self.state.game_is_moving and not self.standing_by

    @property
    def booking_to_name(self) -> Booking | None:
        """Gives the booking whose name a name super would show if it came in now."""
        if self.names_contestant_in_play:
            return self.state.in_hand().booking
        return self.standing_by or self.next_to_play

    @cached_property
    def still_to_play(self) -> tuple[Booking, ...]:
        """Lists the rundown's bookings that have not had their game.

        One that is standing by comes first, and then one whose game was just thrown out.
        """
        history = self.state.history
        just_thrown_out = history.booking.id if history and not history.game.outcome.counts else None
        played = self.played_index.played
        waiting = [booking for booking in self.running_order if booking.is_in_the_order and booking.id not in played]
        loaded = self.standing_by.id if self.standing_by else None
        return tuple(sorted(waiting, key=lambda booking: (booking.id != loaded, booking.id != just_thrown_out)))

    @property
    def next_to_play(self) -> Booking | None:
        return next(iter(self.still_to_play), None)

    def reveal_seconds(self, beats: tuple[str, ...]) -> float:
        """Gives how long the board holds back the result of the step with these beats. Only a move has a result."""
        game = self.view["game"]
        is_a_move = bool(game and beats and beats[0].removeprefix(DEMO_PREFIX) == GAMES[game].move_beat)
        return self.identity.reveal_ms / 1000 if is_a_move else 0.0

    def timecode_at(self, now: datetime) -> str:
        return timecode_at(now, self.identity.timecode_rate, self.state.carried_over.jam)
