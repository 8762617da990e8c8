"""Which of the operator's commands take two presses in a live show, and the words that the first press shows.

They are those that cannot be undone, that change a result which is settled, or that cut into a demonstration. Remotes
and devices are never asked.
"""

from studio.games.game import Phase
from studio.games.registry import title_of
from studio.show.cards import ShowGraphic
from studio.show.commands import Command, LoadNextGame, Start
from studio.show.rulings import Redraw, Undo
from studio.show.snapshot import Snapshot


def what_to_confirm(command: Command, snapshot: Snapshot) -> str:
    """Gives the words that a first press shows, or "" if one press is enough or the command would be refused anyway."""
    state = snapshot.state
    history = state.history
    if not snapshot.live:
        return ""
    match command:
        case Undo() if history and history.current and not state.unfinished:
            return f'Undo "{history.beats[history.current].text}" in {history.describe()}, which is settled.'
        case Redraw() if history and history.seals:
            return f"Draw the unopened chests of {history.describe()} afresh. That cannot be undone."
        case Start(game, contestant) if "start" in snapshot.prompts.available_commands:
            return _describe_start("Start", game, contestant.strip(), snapshot)
        case LoadNextGame(booking) if "standby" in snapshot.prompts.available_commands and not state.standing_by:
            booking = booking or next(iter(snapshot.still_to_play), None)
            return _describe_start("Stand by for", booking.game, booking.contestant, snapshot) if booking else ""
        case ShowGraphic(kind) if command.covers_the_game and state.game_is_moving and not state.unfinished:
            return f"Bring the {kind} in. That hides the demonstration that is on air."
    return ""


def _describe_start(verb: str, game_name: str, contestant: str, snapshot: Snapshot) -> str:
    game = snapshot.state.game
    is_demonstrating = game is not None and game.demo and game.phase is not Phase.OVER
    if contestant and not is_demonstrating:
        return ""
    whose = f"with {contestant}" if contestant else "with NO NAME on the board or the papers"
    cut_short = " That ends the demonstration that is on air." if is_demonstrating else ""
    return f"{verb} {title_of(game_name)}, {whose}.{cut_short}"
