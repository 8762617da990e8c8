"""Which of the operator's commands take two presses in a live show, and the words that the first press shows.

They are those that cannot be undone, that change a result which is settled, that cut into a demonstration, or that may
give somebody a second prize. Remotes and devices are never asked.
"""

from studio.games.game import Phase
from studio.games.registry import title_of
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import Command, LoadNextGame, Start
from studio.show.people.casting import booking_for, booking_to_stand_by, line_spelt_like, lines_called
from studio.show.rulings import Redraw, Undo, cost_of, describe_cost
from studio.show.snapshot import Snapshot


def what_to_confirm(command: Command, snapshot: Snapshot) -> str:
    """Gives the words that a first press shows, or "" if one press is enough or the command would be refused anyway."""
    state = snapshot.state
    history = state.history
    if not snapshot.live:
        return ""
    match command:
        case Undo() if history and history.current and not state.unfinished:
            beat = history.beats[history.current].text
            return f'Undo "{beat}" in {history.describe()}, which is settled. {cost_of(command, history)}.'
        case Redraw() if history and history.seals:
            cost = describe_cost(history.game, history.game)
            return f"Draw the unopened chests of {history.describe()} afresh. That cannot be undone. {cost}."
        case Start(game, contestant, _, booking) if "start" in snapshot.prompts.available_commands:
            return _describe_start("Start", booking or booking_for(contestant.strip(), game, snapshot), snapshot)
        case LoadNextGame(asked_for) if "standby" in snapshot.prompts.available_commands:
            booking = booking_to_stand_by(asked_for, snapshot)
            is_loaded = booking and snapshot.standing_by and snapshot.standing_by.is_same_line(booking)
            return _describe_start("Stand by for", booking, snapshot) if booking and not is_loaded else ""
        case ShowGraphic(kind) if command.covers_the_game and state.game_is_moving and not state.unfinished:
            return f"Bring the {kind} in. That hides the demonstration that is on air."
    return ""


def _describe_start(verb: str, booking: Booking, snapshot: Snapshot) -> str:
    if booking.alternate or booking.id in snapshot.played_index.played:
        return ""  # It is refused, or the producer has allowed it.
    game = snapshot.state.game
    is_demonstrating = game is not None and game.demo and game.phase is not Phase.OVER and not snapshot.standing_by
    warnings = [
        snapshot.warning_of_second_prize(booking) or _doubt_about_walk_on(booking, snapshot),
        "That ends the demonstration that is on air." if is_demonstrating else "",
    ]
    if booking.contestant and not any(warnings):
        return ""
    whose = f"with {booking.contestant}" if booking.contestant else "with NO NAME on the board or the papers"
    return " ".join(filter(None, (f"{verb} {title_of(booking.game)}, {whose}.", *warnings)))


def _doubt_about_walk_on(booking: Booking, snapshot: Snapshot) -> str:
    line = line_spelt_like(booking.contestant, snapshot) if booking.contestant and not booking.id else None
    if line is None or line.id in snapshot.played_index.played:
        return ""
    if len(lines_called(booking.contestant, snapshot)) > 1:
        return "Several people of that name are booked, and this walk-on is none of them. Use the Rundown page."
    return f"That is a walk-on, and not {line.contestant}, who is booked."
