"""Which of a theme's sounds a beat plays, and when, so that each falls on its animation."""

from ui.graphics.scenes.boardwalk.street import TOKEN_LEAVES, StreetState
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.state import BoardState
from ui.graphics.theme.model import Timings

RATTLE_SECONDS = 1.1


def soundtrack(state: BoardState, timings: Timings) -> list[tuple[float, str]]:
    """Seconds from the beat, and the sound's name. Nothing before the reveal depends on the result."""
    sounds = _before_the_reveal(state) if state.moved else []
    if state.settled:
        sounds += _settling(state, timings)
    elif state.beat == "demo-win":  # which gets no fanfare
        sounds.append((state.reveal, "bank"))
    elif state.beat == "demo-start":
        sounds.append((0.0, "continue"))
    elif state.beat:
        sounds.append((state.reveal, "bank" if state.event in ("land", "open") else state.event))
    return sounds


def _before_the_reveal(state: BoardState) -> list[tuple[float, str]]:
    if isinstance(state, StreetState):
        hops = abs(state.position - state.origin)
        landings = (TOKEN_LEAVES + (1 - TOKEN_LEAVES) * hop / hops for hop in range(1, hops))
        return [(0.0, "roll"), *((share * state.reveal, "hop") for share in landings)]
    rattle = [(state.reveal - RATTLE_SECONDS, "rattle")] if state.reveal >= RATTLE_SECONDS else []
    return [*rattle, (state.reveal, "open")]


def _settling(state: BoardState, timings: Timings) -> list[tuple[float, str]]:
    if isinstance(state, ChestState):
        jumped = state.board.count(state.top_prize) > state.before_raising().count(state.top_prize)
        sounds, length = [(0.0, "raise"), *[(timings.climb * 0.75, "jump")] * jumped], timings.climb
    else:
        sounds, length = [(0.0, "remove")], timings.remove
    return [*sounds, *[(length, "offer")] * (state.phase == "offer")]
