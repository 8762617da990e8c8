"""Decides which frame of a sting, and of a moving picture, belongs to a moment."""

from collections.abc import Callable, Sequence

from studio.games.registry import GAMES
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme, Timings
from ui.graphics.video.model import SLATE_STING, STING_PREFIX


def picture_clock(theme: Theme, moment: Moment[BoardState], stage: Stage) -> Callable[[str], float | None] | None:
    """Gives a function that says how far the moving picture with some key has played, or None if none moves.

    Pictures loop on the clock of the idle motion. But a logo, and any picture that is placed on the title card, starts
    with that card, and plays there even in a theme that has no idle motion.
    """
    if stage.framing.rests or stage.layout.kind == "host":
        return None
    idling = moment.clock if theme.design.idle_motion else None
    if moment.state.beat != "start" or moment.time >= theme.design.timings.title_card:
        return None if idling is None else lambda key: idling
    placed = [element.picture for element in stage.layout.elements_of("title").values() if element.picture]
    on_the_card = {theme.key_of(name + game) for name in ("logo", *placed) for game in ("", f"-{moment.state.game}")}
    return lambda key: moment.time if key in on_the_card else idling


def draw_sting(canvas: Canvas, moment: Moment[BoardState], stage: Stage) -> None:
    """Draws the stings that are playing. The host and the operator must always see the game, so they get none."""
    theme, state = canvas.theme, moment.state
    if not theme.videos or stage.framing.rests or stage.layout.kind == "host":
        return
    with_game = canvas.at(opacity=moment.visibility)
    if name := next((name for name in _stings_of_beat(state) if theme.key_of(name) in theme.videos), ""):
        with_game.video(name, moment.since_reveal, stage.size)
    if state.card == "slate":
        canvas.video(SLATE_STING, moment.card_time, stage.size)


def sting_seconds(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from the reveal until this beat's stings have ended in every layout."""
    return _longest(_stings_of_beat(state), timings)


def card_sting_seconds(state: BoardState, timings: Timings) -> float:
    """Gives the seconds from the coming of the operator's card until its sting has ended in every layout."""
    return _longest([SLATE_STING], timings) if state.card == "slate" else 0.0


def _longest(names: Sequence[str], timings: Timings) -> float:
    """Gives the longest that any layout plays. Each plays the first of these stings that it has."""
    played = (next((lengths[name] for name in names if name in lengths), 0.0) for lengths in timings.sting_seconds)
    return max(played, default=0.0)


def _stings_of_beat(state: BoardState) -> list[str]:
    """Names the stings that would do for this beat, the best first. An offer is also a settling."""
    if state.game is None or state.beat is None:
        return []
    if state.beat == "offer" and state.game in GAMES:
        return [STING_PREFIX + state.beat, STING_PREFIX + GAMES[state.game].settle_beat]
    return [STING_PREFIX + state.beat]
