"""Decides which scenes a moment shows, from back to front, and how far each has come in.

A scene is a game's own or a card. A game opens on its title card and then builds in. It gives way to the card for a win
or a stop, and a game that is thrown out gives way to the holding slate. The cards that the operator brings in come
above all that, and stay when the game is cleared.
"""

from dataclasses import replace
from typing import NamedTuple

from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.shared.lighting import OFFER_FADE_SECONDS
from ui.graphics.scenes.shared.moving_art import sting_seconds
from ui.graphics.scenes.shared.state import AT_REST, CARD_FADE_SECONDS, RESULT_SECONDS, BoardState, Moment
from ui.graphics.theme.layouts import EVERY_GAME, Layout
from ui.graphics.theme.model import Timings

OPERATORS_CARDS = ("slate", "name", "recap")

_WIN_SECONDS = 0.2  # The win's card cuts in on the reveal. Over a camera, the game fades from behind it in this time.
_GAME_OUT_SECONDS = 0.35  # before the stop's card
_STOP_IN_SECONDS = 0.6
_DEMONSTRATION_HOLD_SECONDS = 2.2  # after the reveal, for what would have happened


class Showing(NamedTuple):
    scene: str  # a game's name, or a card's
    moment: Moment[BoardState]  # Its `visibility` says how far the scene has built in.
    opacity: float = 1.0


def duration(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from a beat until nothing moves but the idle motion.

    It must allow for all that the scenes draw.
    """
    return max(_scenes_duration(state, timings), state.reveal + sting_seconds(state, timings))


def _scenes_duration(state: BoardState, timings: Timings) -> float:
    if state.beat == "start":
        return timings.title_card + timings.build
    if state.settled:
        settling = max(timings.longest_settling, state.settling_seconds(timings))
        return settling + max(timings.prompt, OFFER_FADE_SECONDS)
    after_reveal = max(timings.prompt, timings.count, OFFER_FADE_SECONDS)
    if state.moved:
        after_reveal = max(after_reveal, RESULT_SECONDS)
    if state.beat == "win":
        after_reveal = max(after_reveal, timings.finale)
    elif _ends_on_stop_card(state):
        after_reveal = max(after_reveal, _final_position_seconds(state) + _GAME_OUT_SECONDS + _STOP_IN_SECONDS)
    elif state.beat == "demo-start":
        after_reveal = max(after_reveal, timings.build)
    return state.reveal + after_reveal


def scenes_shown(moment: Moment[BoardState], timings: Timings, layout: Layout) -> list[Showing]:
    if layout.kind == "host":  # The host needs the game even while it is cleared from the air, and needs no cards.
        return [Showing(moment.state.game or EVERY_GAME, replace(moment, visibility=1))]
    cards = _operators_cards(moment)
    # A name super is laid over a game that fills the screen. Every other card takes the game's place.
    in_place_of_game = [card for card in cards if card.scene != "name" or layout.kind == "overlay"]
    covered = 1.0 if len(in_place_of_game) == 2 else sum(card.moment.visibility for card in in_place_of_game)
    left = 1 - ramp(covered, 0, 0.5)
    game = [showing._replace(opacity=showing.opacity * left) for showing in _scenes_of_game(moment, timings)]
    return [showing for showing in (*game, *cards) if showing.opacity and showing.moment.visibility]


def _operators_cards(moment: Moment[BoardState]) -> list[Showing]:
    """Lists the operator's card that is going, and the one that is coming."""
    cards = []
    before = moment.before_card
    comes_at = 0.0
    if before and before.card in OPERATORS_CARDS and moment.card_time < CARD_FADE_SECONDS:
        left = 1 - ramp(moment.card_time, 0, CARD_FADE_SECONDS)
        cards.append(Showing(before.card, _apart_from_game(moment, before, left, card_time=AT_REST)))
    if before and before.card in OPERATORS_CARDS:
        comes_at = CARD_FADE_SECONDS / 2
    if moment.state.card in OPERATORS_CARDS:
        shown = ramp(moment.card_time, comes_at, CARD_FADE_SECONDS)
        cards.append(Showing(moment.state.card, _apart_from_game(moment, moment.state, shown, moment.card_time)))
    return cards


def _apart_from_game(
    moment: Moment[BoardState], state: BoardState, visibility: float, card_time: float
) -> Moment[BoardState]:
    """Gives the moment for a card that must not be darkened or marked by the game behind it."""
    return replace(moment, state=state.without_play, visibility=visibility, card_time=card_time)


def _scenes_of_game(moment: Moment[BoardState], timings: Timings) -> list[Showing]:
    state = moment.state
    if state.game is None:
        return [Showing(EVERY_GAME, moment)]
    if state.thrown_out:
        return [Showing("slate", moment)]
    if state.beat == "start":
        title_in = ramp(moment.time, 0, timings.title_card * 0.25)
        title_out = ease(ramp(moment.time, timings.title_card * 0.86, timings.title_card * 0.14))
        built = ramp(moment.time, timings.title_card, timings.build)
        return [Showing("title", _built(moment, title_in), 1 - title_out), Showing(state.game, _built(moment, built))]
    if state.beat == "demo-start":
        return [Showing(state.game, _built(moment, ramp(moment.time, 0, timings.build)))]
    if state.beat == "win" and moment.since_reveal >= 0:
        return [Showing(state.game, moment, 1 - ramp(moment.since_reveal, -0.05, _WIN_SECONDS)), Showing("win", moment)]
    if _ends_on_stop_card(state):
        since_final_position = moment.since_reveal - _final_position_seconds(state)
        gone = ease(ramp(since_final_position, 0, _GAME_OUT_SECONDS))
        built = ramp(since_final_position, _GAME_OUT_SECONDS * 0.7, _STOP_IN_SECONDS)
        return [Showing(state.game, moment, 1 - gone), Showing("stop", _built(moment, built))]
    return [Showing(state.game, moment)]


def _built(moment: Moment[BoardState], progress: float) -> Moment[BoardState]:
    return replace(moment, visibility=progress) if progress < moment.visibility else moment


def _ends_on_stop_card(state: BoardState) -> bool:
    return state.beat == "stop" or (state.demo and state.phase == "over")


def _final_position_seconds(state: BoardState) -> float:
    """Gives how long the game's final position stays up before it gives way to the stop's card."""
    if state.demo:
        return _DEMONSTRATION_HOLD_SECONDS
    return RESULT_SECONDS if state.moved else 0.0
