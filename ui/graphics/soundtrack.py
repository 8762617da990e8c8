"""Chooses the sounds that a beat plays, and times them to match its animation.

The sounds that all games share are chosen here. A game adds its own by overriding methods of `BoardState`.
"""

from ui.graphics.scenes.shared.state import BoardState, TimedSound
from ui.graphics.theme.model import Timings


def soundtrack(state: BoardState, timings: Timings) -> list[TimedSound]:
    """No sound before the reveal depends on the result, so listening gives nothing away."""
    if not state.beat:
        return []
    if state.settled:
        sounds = state.settling_sounds(timings)
        if state.phase == "offer":
            return [*sounds, (state.settling_seconds(timings), "offer")]
        return sounds
    lead_up = state.move_sounds() if state.moved else []
    return [*lead_up, (state.reveal, _result_sound(state))]


def _result_sound(state: BoardState) -> str:
    if state.moved_safely or state.beat == "demo-win":  # a demonstration gets no fanfare
        return "bank"
    if state.beat == "demo-start":
        return "continue"
    return state.event  # the remaining sounds are named after their beats
