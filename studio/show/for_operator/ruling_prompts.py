"""What the operator is told of a ruling before it is made: what it does to the prize, and to the boards."""

from studio.games.game import Outcome
from studio.show.game_history import GameHistory
from studio.show.rulings import Ruling, ThrowOut, Undo, amount_held, cost_of
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState


def describe_effect(ruling: Ruling, history: GameHistory, state: ShowState) -> str:
    """Says what a ruling on this game would do, or raises `Refused` as the ruling would."""
    cost = cost_of(ruling, history)
    if state.history and state.history.number == history.number:
        return f"{cost}."
    if isinstance(ruling, ThrowOut) and ruling.restart:
        return f"{cost}. Its new game goes into play, and the graphics are cleared."
    if ruling.apply(history, 0).history.game.outcome is Outcome.PLAYING:
        return f"{cost}. Game {history.number} goes back into play, and the graphics are cleared."
    return f"{cost}. The boards do not change."


def describe_costly_undo(snapshot: Snapshot) -> str:
    """Words an undo that would change the amount in a live game, or else gives ""."""
    if not (snapshot.live and change_by_undoing(snapshot.state)):
        return ""
    history = snapshot.state.in_hand()
    return f'Undo "{history.beats[history.current].text}" in {history.describe()}. {cost_of(Undo(), history)}.'


def change_by_undoing(state: ShowState) -> str:
    """Says what an undo would do to the amount, such as "$17,000 → $6,000", or gives "" if it would not change it."""
    history = state.history
    if history is None or not history.current:
        return ""
    before, after = (amount_held(side.game) for side in (history, Undo().apply(history, 0).history))
    write = history.game.currency.write
    return f"{write(before)} → {write(after)}" if before != after else ""
