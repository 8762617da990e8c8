"""Draws the die: as it is thrown, as it stands beside the board afterwards, and as it waits for the first roll."""

from studio.games.hops import DIE_LANDS
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, mix, ramp
from ui.graphics.scenes.boardwalk.captioned import draw_caption, figures_place
from ui.graphics.scenes.boardwalk.cube import draw_cube, height_of_centre
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.boardwalk.tumble import RESTING, Pose, idle_pose, thrown_pose
from ui.graphics.scenes.shared.lighting import lights_out
from ui.graphics.scenes.shared.parts import in_the_dark
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import IMPACT_SECONDS, Moment

_PARK_SECONDS = 0.35  # from the reveal
_DAIS_SECONDS = 0.12
_OTHERS_FADE_SECONDS = 0.2  # from its landing

# As shares of the shorter side of its box
_THROWN_SIZE = 0.54
_PARKED_SIZE = 0.74
_IDLE_SIZE = 0.62

_SMALLER_WHEN_THROWN = 0.46  # It comes from further off.
_IDLE_FRONT = 5  # It is rolled back to the top.

# As shares of its side
_HIGHEST_CORNER = 1.02  # above its resting centre, when it stands on the opposite one
_HIGHEST_JUMP = 1.6
_LONGEST_THROW = 1.45
_IDLE_HOP = 0.1


def _size(share: float, room: int) -> int:
    return max(8, round(room * share / 2) * 2)


def _draw_on_floor(canvas: Canvas, front: int, size: int, pose: Pose, jump: float, others_faded: float) -> None:
    """Draws the die and its shadow. Lying flat, its centre is the canvas's. `jump` is its top height, in pixels."""
    off_the_floor = jump * pose.lift
    nearness = 1 - ramp(off_the_floor, 0, size)
    rise = size * (height_of_centre(pose) - 0.5)
    floor = canvas.at(0, size * 0.5 - rise / 4, pose.grown, scale_y=0.4 + pose.camera / 40)
    shadow = ("die-shadow", size * 2, size // 3 * 2)
    floor.at(-size * 0.14, scale=1.25 - 0.15 * nearness, opacity=0.25 + 0.35 * nearness).art(*shadow)
    floor.at(scale=0.82 - rise / size, opacity=1 - ramp(off_the_floor, 0, size / 5)).art(*shadow)
    draw_cube(canvas.at(0, -rise - off_the_floor, pose.grown), front, size, pose, others_faded)


def _draw_at_rest(canvas: Canvas, roll: int, size: int) -> None:
    _draw_on_floor(canvas, roll, size, RESTING, 0, others_faded=1)


def _landing_place(width: int, height: int) -> tuple[int, int]:
    """Gives how far below the centre of its box a thrown die comes to rest, and its size."""
    size = _size(_THROWN_SIZE, min(width, height))
    return round(min(height / 2 - size * 0.64, size * 0.35)), size


def _dais_in(throw: Box) -> Box:
    y, size = _landing_place(throw.width, throw.height)
    height = min(size // 4, throw.width // 12) * 2
    return Box(throw.x, throw.y + y + size // 2, 6 * height, height)


def _dais_shown(moment: Moment[StreetState]) -> float:
    """Gives the opacity of what the die lands on. It is there in time for the first bounce."""
    return ease(ramp(moment.time, 0, min(_DAIS_SECONDS, moment.state.reveal))) * (1 - ramp(_parked(moment), 0, 0.6))


def draw_tower(canvas: Canvas, moment: Moment[StreetState], throw: Box, ground: int) -> None:
    """Draws the tower that holds the dais up. The street draws it, so that it stands behind the buildings."""
    dais = _dais_in(throw)
    height = (ground - dais.y) // 2 * 2
    if height > dais.height and not canvas.theme.replaces("die-floor"):
        canvas.at(dais.x, ground - height // 2, opacity=_dais_shown(moment)).art("die-tower", dais.width, height)


def _parked(moment: Moment[StreetState]) -> float:
    """Gives how far the die has gone back to its own box. In a win it waits, to leave the eye on the token."""
    leaves_at = 2 * IMPACT_SECONDS if moment.state.beat == "win" else 0.0
    return ease(ramp(moment.since_reveal, leaves_at, _PARK_SECONDS)) if moment.state.moved else 1.0


def _parking_place(canvas: Canvas, width: int, height: int) -> tuple[int, int]:
    """Gives how far below the centre of its box the last roll stands, and its size."""
    y, room = figures_place(canvas.theme, "rolled", width, height)
    return y, _size(_PARKED_SIZE, room)


def draw_throw(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the die as it tumbles to rest in its box, where it stays until the reveal.

    It comes from the `die` element and goes back there. Without one, it flies in out of nothing and then fades.
    """
    state = moment.state
    parked = _parked(moment)
    if not state.roll or parked == 1:
        return
    rests_at, size = _landing_place(slot.width, slot.height)
    if slot.stage.layout.kind != "overlay":
        dais = _dais_in(Box(0, 0, slot.width, slot.height))
        canvas.at(0, dais.y, opacity=_dais_shown(moment)).art("die-floor", dais.width, dais.height)
    pose = thrown_pose(moment.time, state.reveal)
    scale = 1 - _SMALLER_WHEN_THROWN * pose.away
    x = -min((slot.width - size) / 2, _LONGEST_THROW * size) * pose.away
    y = rests_at + size * 0.4 * (1 - scale)  # The floor rises a little into the distance.
    jump = min(_HIGHEST_JUMP * size, (slot.height / 2 + y) / scale - size * _HIGHEST_CORNER)
    if home := slot.neighbour("die"):
        home_y, parked_size = _parking_place(canvas, home.width, home.height)
        at_home = max(parked, 1 - pose.grown)
        place = (mix(x, home.x, at_home), mix(y, home.y + home_y, at_home), mix(scale, parked_size / size, at_home))
        canvas, pose = canvas.at(*place), pose._replace(lift=pose.lift * pose.grown, grown=1.0)
    else:
        canvas = canvas.at(x, y, scale, opacity=1 - parked)
    if pose == RESTING:
        canvas.composite(_draw_at_rest, state.roll, size)
        return
    others_faded = ramp(
        moment.time, state.reveal * DIE_LANDS, min(_OTHERS_FADE_SECONDS, state.reveal * (1 - DIE_LANDS))
    )
    _draw_on_floor(canvas, state.roll, size, pose, jump, others_faded)


def draw_last_roll(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the die as it was last rolled. Until the first roll, it hops round on the spot now and then."""
    roll = moment.state.roll
    canvas = in_the_dark(canvas, lights_out(moment) * 0.7 * ramp(moment.since_reveal, _PARK_SECONDS, _PARK_SECONDS))
    if not roll:
        size = _size(_IDLE_SIZE, min(slot.width, slot.height))
        pose = idle_pose(moment.clock)
        draw = canvas.cached if pose.lift else canvas.composite
        draw(_draw_on_floor, _IDLE_FRONT, size, pose, size * _IDLE_HOP, 0.0)
        return
    parked = _parked(moment)
    if parked == 1:
        y, size = _parking_place(canvas, slot.width, slot.height)
        canvas.at(0, y).composite(_draw_at_rest, roll, size)
    canvas.at(opacity=ramp(parked, 0.7, 0.3)).cached(draw_caption, "rolled", slot.width, slot.height)
