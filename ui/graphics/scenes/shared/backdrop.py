"""Draws the backdrop: the show's, and over it the game's own while that game is in the picture.

A game's backdrop dissolves in with its title card, over whichever was there. It dissolves to the show's when the
graphics are cleared, or the slate or the recap takes the game's place.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.shared.lighting import has_idle_motion
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import CARD_FADE_SECONDS, BoardState, Moment
from ui.graphics.theme.model import Theme
from ui.graphics.video.model import BACKDROP, BACKDROPS

_DISSOLVE_SECONDS = 0.4
_CARDS_OF_THE_SHOW = ("slate", "recap")  # They belong to no one game.


def art_for_game(theme: Theme, name: str, game: str | None) -> str:
    """Chooses between the art `name` and a game's own, such as "logo-chest".

    The game's is chosen if there is one, unless it is the default's and the theme has replaced `name`.
    """
    of_game = f"{name}-{game}"
    is_chosen = theme.replaces(of_game) or (theme.key_of(of_game) in theme.art and not theme.replaces(name))
    return of_game if is_chosen and theme.key_of(of_game) != theme.key_of(name) else name


def has_own_backdrop(theme: Theme, game: str | None) -> bool:
    """Says whether what stands behind this game, or behind no game, is the theme's own and not the default's."""
    return theme.replaces(_backdrop_of_game(theme, game))


def has_moving_backdrop(theme: Theme, state: BoardState, stage: Stage) -> bool:
    """Says whether a video goes on playing behind this state once it is at rest."""
    theme = theme.in_layout(stage.layout.name)
    is_video = theme.key_of(_backdrop_at_rest(theme, state)) in theme.videos
    return is_video and has_idle_motion(theme, stage) and not stage.framing.transparent


def draw_backdrop(canvas: Canvas, moment: Moment[BoardState] | None, stage: Stage) -> None:
    if stage.layout.kind == "host":
        canvas.cover("host-backdrop", stage.size)
    elif not stage.framing.transparent:
        for name, opacity in _backdrops(canvas.theme, moment):
            _draw_one(canvas.at(opacity=opacity), name, moment, stage)


def _backdrops(theme: Theme, moment: Moment[BoardState] | None) -> list[tuple[str, float]]:
    """Lists the backdrop that shows, or the two in a dissolve from back to front, each with its opacity."""
    if moment is None:
        return [(_backdrop_of_show(theme, None), 1.0)]
    game = moment.state.game
    behind, of_game = _backdrop_of_show(theme, game), _backdrop_of_game(theme, game)
    presence = _presence_of_game(moment)
    if moment.state.beat == "start" and moment.time < _DISSOLVE_SECONDS:
        behind = _backdrop_at_rest(theme, moment.before_start) if moment.before_start else behind
        presence = min(presence, ease(moment.time / _DISSOLVE_SECONDS))
    if 0 < presence < 1 and of_game != behind:
        return [(behind, 1.0), (of_game, presence)]
    return [(of_game if presence else behind, 1.0)]


def _backdrop_at_rest(theme: Theme, state: BoardState) -> str:
    name, _ = _backdrops(theme, Moment(state, visibility=state.visible))[-1]
    return name


def _backdrop_of_game(theme: Theme, game: str | None) -> str:
    return art_for_game(theme, BACKDROP, game) if game else _backdrop_of_show(theme, None)


def _backdrop_of_show(theme: Theme, game: str | None) -> str:
    """Names what stands between games. A theme that has only games' backdrops uses those, and not the default's."""
    return next(filter(theme.replaces, (BACKDROP, f"{BACKDROP}-{game}", *BACKDROPS)), BACKDROP)


def _presence_of_game(moment: Moment[BoardState]) -> float:
    state = moment.state
    if state.thrown_out:
        return 0.0
    is_covered = state.card in _CARDS_OF_THE_SHOW
    was_covered = moment.before_card is not None and moment.before_card.card in _CARDS_OF_THE_SHOW
    covered = was_covered + (is_covered - was_covered) * ramp(moment.card_time, 0, CARD_FADE_SECONDS)
    return ease(min(moment.visibility, ramp(moment.shown_time, 0, _DISSOLVE_SECONDS), 1 - covered))


def _draw_one(canvas: Canvas, name: str, moment: Moment[BoardState] | None, stage: Stage) -> None:
    """Draws a backdrop's still, and over it the frame of its video, if it has one.

    Without `idle_motion`, a board at rest must be the same picture whenever it is seen. So the video then plays only
    behind the title card, and dissolves to the still as the game builds in.
    """
    canvas.cover(name, stage.size)
    design = canvas.theme.design
    if moment is None or stage.framing.rests:
        return
    if design.idle_motion:
        canvas.video(name, moment.clock, stage.size)
    elif moment.state.beat == "start":
        dissolved = ease(ramp(moment.time, design.timings.title_card, design.timings.build))
        canvas.at(opacity=1 - dissolved).video(name, moment.time, stage.size)
