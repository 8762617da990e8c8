"""What the operator is told of the throw that needs them now: one that is waiting, or was set aside with no reason."""

from dataclasses import dataclass

from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.for_operator.plain_words import in_plain_words
from studio.show.for_operator.prompts import stakes_of
from studio.show.questions import Kind
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState
from studio.show.throws import Throw


@dataclass(frozen=True, slots=True)
class ThrowPrompt:
    headline: str
    advice: str
    entries: tuple[int, ...]  # those that a reason would settle
    waiting: Throw | None = None  # None if it was set aside
    is_due: bool = False  # It can be made the pending move now.


def throw_prompt(snapshot: Snapshot) -> ThrowPrompt | None:
    """Words the oldest throw that is waiting, or else the game in hand's latest that needs a reason."""
    state = snapshot.state
    if state.history is None or snapshot.console_state.is_off_air:
        return None
    if state.waiting_throws:
        return _for_waiting(state)
    for question in reversed(snapshot.questions):
        if question.kind is Kind.THROW and question.games == (state.history.number,):
            advice = "Why? Play goes on, but the prize is not payable until this has a reason."
            return ThrowPrompt(in_plain_words(question.subject), advice, question.entries)
    return None


def _for_waiting(state: ShowState) -> ThrowPrompt:
    throw, *others = state.waiting_throws
    headline = f"{throw} is waiting{_what_it_would_do(throw, state)}"
    why_not = _why_not_due(throw, state)
    behind = f" {counted(len(others), 'more is', 'more are')} waiting." if others else ""
    return ThrowPrompt(headline, (why_not or _how_to_use(throw, state)) + behind, (throw.seq,), throw, not why_not)


def _why_not_due(throw: Throw, state: ShowState) -> str:
    if not state.unfinished:
        return "The game ended without it. If it should count, tell the producer."
    try:
        game = state.playable_game()
        if isinstance(throw.move, int) and state.pending and state.pending.move == "continue":
            return "It is not due yet. TAKE the continue first."
        game.read_move(throw.move)
    except Refused as refusal:
        return f"It is not due. {refusal}"
    if isinstance(throw.move, int) and state.awaits_refilling:
        return "It is not due. The officer must first print the fresh draw."
    return ""


def _how_to_use(throw: Throw, state: ShowState) -> str:
    if throw == state.throw_entered_again:
        return "The same has been entered, so TAKE uses it."
    if state.pending:
        return f"Use it in place of {state.name_move(state.pending.move)}, or set it aside."
    return "It is due. Use it, or set it aside."


def _what_it_would_do(throw: Throw, state: ShowState) -> str:
    """Gives the end of the headline, from public facts alone."""
    game = state.in_hand().game
    if isinstance(throw.move, str) or not state.unfinished:
        return ""
    try:
        game.pieces_for_next_move.read_move(throw.move)
    except Refused:  # It names a chest that has been opened since.
        return ""
    _, stakes_text = stakes_of(throw.move, game)
    return f": {stakes_text or 'it is safe'}"
