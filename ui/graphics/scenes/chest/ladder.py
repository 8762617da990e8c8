"""Community Chest's ladder: the amounts that are still in play, with one rung for each.

The ladder has two animations. When a chest is opened, its amount lights up once the lid is open and then fades, while
the other rungs close the gap. When the amounts are raised, each rung turns over as `raising` says, and comes up safe or
fatal. Both work out a list of `Rung`s for the frame.
"""

from typing import NamedTuple

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, ease_out, mix, ramp, staggered
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.chest.chests import LID_SECONDS, ChestState, climbed, put_back_progress
from ui.graphics.scenes.chest.ladder_grid import SLIMMEST_ENDS, Grid, figure_size, grid_for
from ui.graphics.scenes.chest.one_chest import SMALLEST_FIGURE
from ui.graphics.scenes.chest.raising import flap_height
from ui.graphics.scenes.shared.lighting import breath, draw_dimmed, draw_glint, lights_out, offer_shown
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_AMOUNT_STYLES = {"top": "tile", "fatal": "rung_fatal", "safe": "rung", "plain": "rung"}
_FULL_ENDS = 52  # the room that a rung's two ends take together
_MARK_ROOM = 48  # for a tick or a cross
_SWELL_SECONDS = 0.4


class Rung(NamedTuple):
    place: tuple[int, int]
    amount: int
    kind: str  # see `ChestState.kind_of`
    height: float = 1.0  # as a share, while it turns over
    opacity: float = 1.0
    highlight: float = 0.0  # the opacity of the halo that marks the amount just found, or one that jumps
    swell_progress: float = 0.0
    stays_lit: bool = False


class _Ladder(NamedTuple):
    """The room that the rungs have, and the light on them."""

    grid: Grid
    top_prize: int
    visibility: float
    darkness: float
    sparkles: bool


def draw_ladder(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    state, timings = moment.state, canvas.theme.design.timings
    layout_kind = slot.stage.layout.kind
    grid = grid_for(canvas, slot, len(state.chests), state.top_prize or 0)
    darkness = 0.55 * slot.darkness + 0.85 * lights_out(moment)
    ladder = _Ladder(grid, state.top_prize or 0, moment.visibility, darkness, layout_kind != "host" and not state.demo)
    if grid.is_packed:
        draw_dimmed(canvas.at(opacity=moment.visibility), darkness, _draw_tray, grid)
    if state.moved:
        highlight = ramp(moment.since_reveal, LID_SECONDS, 0.15)
        # The amount that ends the game stays to be seen.
        removed = 0.0 if state.beat in ("win", "lose") else put_back_progress(moment)
        canvas.cached(_draw_removal, state, ladder, highlight, removed)
        return
    raised, lands_at = climbed(moment, timings), state.jump_lands_at(timings)
    canvas.cached(
        _draw_raise, state, ladder, raised, 1.0 if lands_at is None else ramp(moment.time, lands_at, _SWELL_SECONDS)
    )
    if raised == 1 and moment.visibility == 1 and state.board and layout_kind != "host":
        _draw_light_on_rungs(canvas, moment, grid, is_overlay=layout_kind == "overlay")


def _draw_tray(canvas: Canvas, grid: Grid) -> None:
    canvas.art("tile-plain", grid.columns * grid.column_spacing + 32, grid.rows * grid.row_spacing + 16)


def _draw_light_on_rungs(canvas: Canvas, moment: Moment[ChestState], grid: Grid, is_overlay: bool) -> None:
    """Draws the light that crosses the highest rung. In an offer, the rungs that would not lose breathe too.

    An overlay has no room behind it to keep the picture alive, so there they breathe whenever the game waits.
    """
    state = moment.state
    count = len(state.board)
    width, height = grid.rung_size
    draw_glint(canvas.at(*grid.centre(count - 1, count)), moment.clock, width - height // 2, height)
    breathing = 1.0 if is_overlay and state.awaits_contestant else offer_shown(moment, canvas.theme.design.timings)
    for rung, amount in enumerate(state.board if breathing else ()):
        kind = state.kind_of(amount, state.bank)
        if kind != "fatal":
            opacity = breathing * 0.22 * (1 - breath(moment.clock, rung * 0.06))
            lit = canvas.at(*grid.centre(rung, count), opacity=opacity)
            lit.silhouette("light.sparkle", Art(f"rung-{kind}", width, height))


def _draw_raise(canvas: Canvas, state: ChestState, ladder: _Ladder, raised: float, landed: float) -> None:
    """Draws the ladder as its amounts are raised. With `raised` and `landed` at 1, this is the ladder at rest."""
    rungs = []
    for index in range(len(state.board)):
        flap = state.last_raise.flap(index, raised)
        kind = state.kind_of(flap.amount, state.bank if flap.has_turned else 0)
        rung = Rung(ladder.grid.centre(index, len(state.board)), flap.amount, kind, flap.height)
        if state.jumps and index in state.last_raise.jumping:
            rung = rung._replace(highlight=ramp(raised, 0, 0.15) * (1 - landed), swell_progress=landed, stays_lit=True)
        rungs.append(rung)
    _draw_rungs(canvas, rungs, ladder)


def _draw_removal(canvas: Canvas, state: ChestState, ladder: _Ladder, highlight: float, removed: float) -> None:
    """Draws the ladder as the amount that was found lights up and leaves.

    The state has already lost that amount. It is drawn like any other until the lid is open.
    """
    *earlier_values, found = state.opened_values
    amounts = sorted([*state.board, found])
    found_index, count, grid = amounts.index(found), len(amounts), ladder.grid
    # The rungs keep the colours that they had before the pick. If the game goes on they then turn plain, because
    # which are safe is not known again until the amounts have been raised.
    awaiting_raise = removed > 0.5 and state.phase == "reveal"
    held = earlier_values[-1] if earlier_values and not awaiting_raise else 0
    rungs = []
    for index, amount in enumerate(amounts):
        rung = Rung(grid.centre(index, count), amount, state.kind_of(amount, held))
        if index == found_index:
            rungs.append(rung._replace(highlight=highlight, opacity=1 - ramp(removed, 0, 0.3)))
        else:
            rungs.append(_closing_up(rung, grid.centre(index - (index > found_index), count - 1), removed, grid))
    _draw_rungs(canvas, rungs, ladder)


def _closing_up(rung: Rung, new_place: tuple[int, int], progress: float, grid: Grid) -> Rung:
    """Slides a rung to its new place. If that would take it across others, it turns over to there instead."""
    (old_x, old_y), (new_x, new_y) = rung.place, new_place
    if abs(new_x - old_x) >= grid.column_spacing / 2 and abs(new_y - old_y) >= grid.row_spacing:
        return rung._replace(place=rung.place if progress < 0.5 else new_place, height=flap_height(progress) ** 4)
    return rung._replace(place=(round(mix(old_x, new_x, progress)), round(mix(old_y, new_y, progress))))


def _draw_rungs(canvas: Canvas, rungs: list[Rung], ladder: _Ladder) -> None:
    """Draws the rungs, with any that is marked in front. As the board builds they flap open, from the lowest."""
    for index, rung in sorted(enumerate(rungs), key=lambda numbered: numbered[1].highlight):
        built = ease_out(staggered(ladder.visibility, index / len(rungs), 0.3))
        canvas.at(*rung.place, scale_y=built * rung.height).cached(_draw_rung, rung, ladder)


def _draw_rung(canvas: Canvas, rung: Rung, ladder: _Ladder) -> None:
    width, height = ladder.grid.rung_size
    canvas = canvas.at(scale=1 + 0.2 * arc(ease_out(rung.swell_progress)), opacity=rung.opacity)
    darkness = max(0.0 if rung.stays_lit else ladder.darkness * (1 - rung.highlight), 0.6 * (1 - rung.height))
    draw_dimmed(canvas, darkness, _draw_plate, width, height, rung.kind, rung.amount, ladder.top_prize)
    canvas.at(opacity=rung.highlight).art("halo", width, height, "fatal.line" if rung.kind == "fatal" else "trim.metal")
    if ladder.sparkles:
        draw_sparks(canvas, rung.swell_progress, width * 0.8, height * 1.3, count=10)


def _draw_plate(canvas: Canvas, width: int, height: int, kind: str, amount: int, top_prize: int) -> None:
    """Draws a rung, with its figure clear of its ends. Where the top prize needs the room, the ends are slimmer."""
    style, art = _AMOUNT_STYLES[kind], f"rung-{kind}"
    spare = width - canvas.width_of(canvas.theme.money(top_prize), "rung", SMALLEST_FIGURE, width)
    full_ends = min(_FULL_ENDS, height * 2 // 3)
    ends = min(full_ends, max(SLIMMEST_ENDS, spare))
    slimmed = 1.0 if canvas.theme.replaces(art) else ends / max(1, full_ends)
    canvas.at(scale_x=slimmed).art(art, round(width / max(0.1, slimmed) / 2) * 2, height)
    if kind in ("safe", "fatal") and spare >= _FULL_ENDS + 2 * _MARK_ROOM:
        canvas.at(-width // 2 + 46).art("tick" if kind == "safe" else "cross", round(min(height, 100) * 0.22) * 2)
        canvas, ends = canvas.at(_MARK_ROOM // 2 - 4), _FULL_ENDS + _MARK_ROOM + 8
    canvas.amount(amount, style, figure_size(height), max(2, width - ends))
