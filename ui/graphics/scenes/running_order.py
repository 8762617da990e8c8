"""Decides which scenes a moment shows, from back to front, and cues their elements to enter and to leave.

A scene is a game's own or a card. A game opens on its title, which leaves as the board enters. It gives way to the card
for a win or a stop, and a game that is thrown out gives way to the holding slate. The cards that the operator brings in
come above all that, and stay when the game is cleared.

A *sign* is an element that stands only for a part of one beat, such as the jump's plate. It has cues of its own.

A beat's cues count from that beat, so the next TAKE ends them all. Show, Clear and the operator's cards have clocks of
their own, and their motions are hurried when a beat overtakes them. The host's monitor has no motions.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ui.graphics.engine.motion import ramp
from ui.graphics.scenes.cues import Cue
from ui.graphics.scenes.registry import SCENES
from ui.graphics.scenes.shared.lighting import OFFER_FADE_SECONDS
from ui.graphics.scenes.shared.scene import Stay
from ui.graphics.scenes.shared.state import (
    AT_REST,
    CARD_FADE_SECONDS,
    IMPACT_SECONDS,
    RESULT_SECONDS,
    BoardState,
    Moment,
)
from ui.graphics.theme.layouts import EVERY_GAME, During, Layout
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import LONGEST_LEAVE_SECONDS

OPERATORS_CARDS = ("slate", "name", "recap")
HURRIED_SECONDS = 0.5
"""All the time that a motion gets once it would stand in the way of a beat."""

_TITLE_IN_SHARE = 0.25  # of the time for which it stays up
_TITLE_OUT_SECONDS = 0.3
_WIN_IN_SECONDS = 0.12
_GAME_OUT_FOR_A_WIN_SECONDS = 0.15  # It is a limit too, since over a camera the card does not hide the game.
_GAME_OUT_FOR_A_STOP_SECONDS = 0.35
_STOP_IN_SECONDS = 0.6
_DEMONSTRATION_HOLD_SECONDS = 2.2  # after the reveal, for what would have happened
_HAND_OVER_SECONDS = 0.25  # from the cue for one thing to leave until the cue for the next to enter
_SAME_TIME = 0.001  # seconds


class Showing(NamedTuple):
    """One scene in the picture, with the cues that are moving it."""

    scene: str  # a game's name, or a card's
    moment: Moment[BoardState]
    cues: tuple[Cue, ...] = ()
    parts: tuple[During, ...] = ("play",)  # Both are in the picture while an offer comes or goes.
    opacity: float = 1.0
    signs_away: tuple[str, ...] = ()  # those of this beat that are not up, though no cue is left to say so

    @property
    def presence(self) -> float:
        """How far the scene as a whole is in, from 0 to 1. The light in the room follows that."""
        return min((cue.presence for cue in self.cues if cue.is_for_all), default=1.0)


def scenes_shown(moment: Moment[BoardState], timings: Timings, layout: Layout) -> list[Showing]:
    """Lists the scenes that are in the picture."""
    return [
        showing
        for showing in scenes_cued(moment, timings, layout)
        if not any(cue.way == "enter" and cue.is_for_all and cue.since < 0 for cue in showing.cues)
    ]


def scenes_cued(moment: Moment[BoardState], timings: Timings, layout: Layout) -> list[Showing]:
    """Lists the scenes that are in the picture or are still to come, with the cues that have not run their course."""
    if layout.kind == "host":  # The host needs the game even while it is cleared from the air, and needs no cards.
        return [_for_the_host(moment, timings)]
    cards = operators_cards(moment)
    opacity = _game_opacity_under_cards(moment)
    showings = []
    if opacity and moment.visibility:
        on_air = _show_and_clear(moment, timings)
        showings = [_cued(one, *on_air)._replace(opacity=opacity) for one in scenes_of_game(moment, timings)]
    return [running for showing in (*showings, *cards) if (running := _still_running(showing, timings))]


def _for_the_host(moment: Moment[BoardState], timings: Timings) -> Showing:
    state = moment.state
    is_offered = state.phase == "offer" and (not state.settled or moment.time >= state.settling_seconds(timings))
    away = tuple(sign for sign, stay in _stays(state, timings) if not stay.comes_at <= moment.time < stay.goes_at)
    return Showing(state.game or EVERY_GAME, moment, parts=("offer" if is_offered else "play",), signs_away=away)


def _still_running(showing: Showing, timings: Timings) -> Showing | None:
    """Takes out the cues that have run their course, and whatever has left on them."""
    cues, parts, away = [], showing.parts, showing.signs_away
    for cue in showing.cues:
        if cue.since < cue.length(showing.scene, timings):
            cues.append(cue)
        elif cue.way == "leave" and cue.sign:
            away += (cue.sign,)
        elif cue.way == "leave":
            if cue.is_for_all:
                return None
            parts = tuple(part for part in parts if part != cue.during)
    return showing._replace(cues=tuple(cues), parts=parts, signs_away=away)


def _show_and_clear(moment: Moment[BoardState], timings: Timings) -> tuple[Cue, ...]:
    """Gives the cue to enter on Show, which a result hurries, and the cue to leave if there is a Clear."""
    is_before_the_result = moment.shown_time > moment.since_reveal - _SAME_TIME
    limit = HURRIED_SECONDS if is_before_the_result else math.inf
    show = Cue("enter", moment.shown_time, timings.build, limit, builds=True)
    if moment.visibility == 1 and moment.state.visible:
        return (show,)
    seconds = timings.clear_seconds
    return show, Cue("leave", (1 - moment.visibility) * seconds, timings.out, seconds, builds=True)


def operators_cards(moment: Moment[BoardState]) -> list[Showing]:
    """Lists the operator's card that is going, and the one that is coming, which waits for its place to be free."""
    cards = []
    state, before = moment.state, moment.before_card
    takes_a_place = state.game is not None and state.visible
    if before and before.card in OPERATORS_CARDS:
        takes_a_place = True
        is_overtaken = state.card in OPERATORS_CARDS or state.beat_id != before.beat_id or state.demo
        limit = HURRIED_SECONDS if is_overtaken else LONGEST_LEAVE_SECONDS
        if moment.card_time < limit:
            going = Cue("leave", moment.card_time, CARD_FADE_SECONDS, limit, builds=True)
            cards.append(Showing(before.card, _apart_from_game(moment, before, AT_REST), (going,)))
    if state.card in OPERATORS_CARDS:
        coming = Cue("enter", moment.card_time - takes_a_place * _HAND_OVER_SECONDS, CARD_FADE_SECONDS, builds=True)
        cards.append(Showing(state.card, _apart_from_game(moment, state, moment.card_time), (coming,)))
    return cards


def _game_opacity_under_cards(moment: Moment[BoardState]) -> float:
    """Gives the game's opacity, which an operator's card takes away.

    A demonstration comes back only once the card has gone, so that no name is seen with play money.
    """
    state, before = moment.state, moment.before_card
    was_covered = before is not None and before.card in OPERATORS_CARDS
    if state.card in OPERATORS_CARDS:
        return 0.0 if was_covered else 1 - ramp(moment.card_time, 0, _HAND_OVER_SECONDS)
    returns_at = HURRIED_SECONDS if state.demo else _HAND_OVER_SECONDS
    return ramp(moment.card_time, returns_at, _HAND_OVER_SECONDS) if was_covered else 1.0


def _apart_from_game(moment: Moment[BoardState], state: BoardState, card_time: float) -> Moment[BoardState]:
    """Gives the moment for a card that must not be darkened, marked or cleared with the game behind it."""
    is_held_back = moment.since_reveal < 0 and state.beat_id == moment.state.beat_id
    apart = state.without_play_or_result if is_held_back else state.without_play
    return replace(moment, state=apart, visibility=1.0, card_time=card_time)


def scenes_of_game(moment: Moment[BoardState], timings: Timings) -> list[Showing]:
    """Lists the game's scene and the card that opens or ends it, with the cues of this beat."""
    state = moment.state
    if state.game is None:
        return [Showing(EVERY_GAME, moment)]
    if state.thrown_out:
        return [Showing("slate", moment)]
    game = _cued(_game(state.game, moment, timings), *_cues_of_signs(moment, timings))
    if state.beat == "start":
        since_title = moment.time - timings.title_card
        title_in = Cue("enter", moment.time, timings.title_card * _TITLE_IN_SHARE, builds=True)
        title_out = Cue("leave", since_title, min(_TITLE_OUT_SECONDS, timings.build), LONGEST_LEAVE_SECONDS)
        game_in = Cue("enter", since_title, timings.build, builds=True)
        return [_cued(game, game_in), Showing("title", moment, (title_in, title_out))]
    if state.beat == "demo-start":
        return [_cued(game, Cue("enter", moment.time, timings.build, builds=True))]
    if state.beat == "win":
        since_impact = moment.since_reveal - IMPACT_SECONDS
        game_out = Cue("leave", since_impact, _GAME_OUT_FOR_A_WIN_SECONDS, _GAME_OUT_FOR_A_WIN_SECONDS)
        return [_cued(game, game_out), Showing("win", moment, (Cue("enter", since_impact, _WIN_IN_SECONDS),))]
    if state.beat == "stop" or (state.demo and state.phase == "over"):
        since_final_position = moment.since_reveal - _final_position_seconds(state)
        game_out = Cue("leave", since_final_position, _GAME_OUT_FOR_A_STOP_SECONDS, _GAME_OUT_FOR_A_STOP_SECONDS)
        comes_at = _GAME_OUT_FOR_A_STOP_SECONDS if state.demo else _HAND_OVER_SECONDS
        stop_in = Cue("enter", since_final_position - comes_at, _STOP_IN_SECONDS, builds=True)
        card = replace(moment, state=state.without_play) if state.demo else moment
        return [_cued(game, game_out), Showing("stop", card, (stop_in,))]
    return [game]


def _game(scene: str, moment: Moment[BoardState], timings: Timings) -> Showing:
    """Gives a game's scene. An offer comes after the settling, and goes with the answer."""
    state = moment.state
    if state.phase == "offer" and state.settled:
        return _changing_part(scene, moment, moment.time - state.settling_seconds(timings), "play", "offer")
    if state.beat == "continue":
        return _changing_part(scene, moment, moment.time, "offer", "play")
    is_taken = state.beat == "stop" and not state.moved  # The last chest is a stop too, and had no offer.
    return Showing(scene, moment, parts=("offer" if state.phase == "offer" or is_taken else "play",))


def _changing_part(scene: str, moment: Moment[BoardState], since: float, old: During, new: During) -> Showing:
    going = Cue("leave", since, OFFER_FADE_SECONDS / 2, LONGEST_LEAVE_SECONDS, old)
    coming = Cue("enter", since - _HAND_OVER_SECONDS, OFFER_FADE_SECONDS - _HAND_OVER_SECONDS, during=new)
    return Showing(scene, moment, (going, coming), (old, new))


def _cues_of_signs(moment: Moment[BoardState], timings: Timings) -> Iterator[Cue]:
    for sign, stay in _stays(moment.state, timings):
        yield Cue("enter", moment.time - stay.comes_at, stay.fade_in, sign=sign)
        yield Cue("leave", moment.time - stay.goes_at, stay.fade_out, LONGEST_LEAVE_SECONDS, sign=sign)


def _stays(state: BoardState, timings: Timings) -> list[tuple[str, Stay]]:
    """Lists the signs that this beat puts up."""
    signs = SCENES[state.game].signs if state.game else {}
    return [(sign, stay) for sign, stay_in in signs.items() if (stay := stay_in(state, timings))]


def _cued(showing: Showing, *cues: Cue) -> Showing:
    return showing._replace(cues=showing.cues + cues) if cues else showing


def _final_position_seconds(state: BoardState) -> float:
    """Gives how long the game's final position stays up before it gives way to the stop's card."""
    if state.demo:
        return _DEMONSTRATION_HOLD_SECONDS
    return RESULT_SECONDS if state.moved else 0.0
