"""Works out how long the picture goes on moving after a beat, a Show, or a change of the operator's card."""

from collections.abc import Iterator

from ui.graphics.scenes.running_order import Showing, operators_cards, scenes_of_game
from ui.graphics.scenes.shared.lighting import OFFER_FADE_SECONDS
from ui.graphics.scenes.shared.moving_art import sting_seconds
from ui.graphics.scenes.shared.state import CARD_FADE_SECONDS, RESULT_SECONDS, BoardState, Moment
from ui.graphics.theme.model import Timings


def duration(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from a beat until nothing moves but the idle motion.

    It must allow for all that the scenes draw.
    """
    cued = scenes_of_game(Moment(state, 0.0), timings)
    return max(
        _scenes_duration(state, timings), state.reveal + sting_seconds(state, timings), *_seconds_left(cued, timings)
    )


def _scenes_duration(state: BoardState, timings: Timings) -> float:
    """Gives the seconds for which the scenes move by themselves, with no sting and no element's own motion."""
    if state.beat == "start":
        return max(timings.title_card + timings.build, timings.prompt)
    if state.settled:
        settling = max(timings.longest_settling, state.settling_seconds(timings))
        return settling + max(timings.prompt, OFFER_FADE_SECONDS)
    after_reveal = max(timings.prompt, timings.count, OFFER_FADE_SECONDS)
    if state.moved:
        after_reveal = max(after_reveal, RESULT_SECONDS)
    if state.beat == "win":
        after_reveal = max(after_reveal, timings.finale)
    return state.reveal + after_reveal


def show_seconds(state: BoardState, timings: Timings) -> float:
    """Gives how long the graphics take to enter after Show."""
    cued = scenes_of_game(Moment(state), timings)
    return max(timings.build, *(timings.longest_motion("enter", showing.scene) for showing in cued))


def card_seconds(before: BoardState | None, state: BoardState, timings: Timings) -> float:
    """Gives how long it takes for one of the operator's cards to go, and the next to come."""
    cued = operators_cards(Moment(state, card_time=0.0, before_card=before))
    return max([2 * CARD_FADE_SECONDS, *_seconds_left(cued, timings)])


def _seconds_left(cued: list[Showing], timings: Timings) -> Iterator[float]:
    """Yields, for each cue, the seconds until its last element has answered."""
    return (cue.length(showing.scene, timings) - cue.since for showing in cued for cue in showing.cues)
