"""The street as a seafront: where its cells go, and what its buildings, names and token show."""

import itertools

import pytest

from studio.games.interface import MAX_SECTIONS
from tests.support import steps
from ui.graphics.checks.subjects import parts_of
from ui.graphics.clip import views_of
from ui.graphics.engine.sprite_kinds import Art, Silhouette, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.boardwalk.cells import cells_for
from ui.graphics.scenes.boardwalk.signs import sign_of
from ui.graphics.scenes.boardwalk.street import FLOORS_GO_DARK
from ui.graphics.scenes.boardwalk.token import footing_on
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.scene import box_of
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.preview.editing.on_screen import OnScreen

SCREENS = pytest.mark.parametrize("layout", ["full", "wall", "tall"])
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><rect width="90" height="90"/></svg>'
LANDING, SETTLED = -2, -1


def every_street(loaded_theme, layout):
    street = loaded_theme.theme.layout(layout).elements_of("boardwalk")["street"]
    for sections in range(11, MAX_SECTIONS + 1):
        for boardwalk in range(6, sections - 4):
            yield boardwalk, cells_for(street, sections, boardwalk)


def overlap(one, other):
    is_level = abs(one.y - other.y) * 2 < one.height + other.height
    return is_level and abs(one.x - other.x) * 2 < one.width + other.width


def state_after(moves, index):
    return read_state(views_of(steps("boardwalk", moves), "Alex Example")[index])


def draws(loaded_theme, state, time=AT_REST, visibility=1.0):
    wholes = Renderer(loaded_theme, Framing("full"), 54).draw_list(Moment(state, time, visibility=visibility))
    return [part for whole in wholes for part in parts_of(loaded_theme.draw_list_builder, whole)]


def art_names(drawn):
    return [draw.sprite.name for draw in drawn if isinstance(draw.sprite, Art)]


def words(drawn):
    return [draw.sprite.text for draw in drawn if isinstance(draw.sprite, Text)]


@SCREENS
def test_no_cell_of_any_street_overlaps_another(loaded_theme, layout):
    for _, cells in every_street(loaded_theme, layout):
        assert not [pair for pair in itertools.combinations(cells.boxes, 2) if overlap(*pair)]


@SCREENS
def test_every_section_is_wide_and_high_enough_for_its_figures(loaded_theme, layout):
    for _, cells in every_street(loaded_theme, layout):
        assert min(box.width for box in cells.boxes[:-1]) >= 156
        assert min(box.height for box in cells.boxes) >= 96


@SCREENS
def test_each_section_is_beside_the_next_or_joined_to_it_by_steps(loaded_theme, layout):
    for _, cells in every_street(loaded_theme, layout):
        joined = {flight.section for flight in cells.seafront.flights}
        for promenade in cells.seafront.promenades:
            joined |= {min(pair) for pair in itertools.pairwise(promenade.sections) if abs(pair[0] - pair[1]) == 1}
        assert joined == set(range(len(cells.boxes) - 1))


@SCREENS
def test_the_token_stands_clear_of_every_sign(loaded_theme, layout):
    for boardwalk, cells in itertools.islice(every_street(loaded_theme, layout), 0, None, 5):
        signs = [sign_of(box, number == boardwalk) for number, box in enumerate(cells.boxes)]
        for number, box in enumerate(cells.boxes[:-1]):
            x, y, height, _ = footing_on(box, number == boardwalk, cells.boxes)
            token = box._replace(x=x, y=y - height // 2, width=height * 0.7, height=height - 8)
            assert not [sign for sign in signs if overlap(token, sign)]


def test_until_the_token_lands_the_street_is_lit_alike_whatever_was_rolled(loaded_theme):
    def lighting(roll):
        state = state_after(roll, LANDING)
        drawn = draws(loaded_theme, state, state.reveal - 0.02)
        dimmed = [draw for draw in drawn if isinstance(draw.sprite, Silhouette)]
        marks = [draw for draw in drawn if getattr(draw.sprite, "name", "") in ("marker", "fascia-glow")]
        return [draw for draw in dimmed if getattr(draw.sprite.of, "name", "").startswith("building-")], marks

    assert len(lighting("2")[1]) == 12
    assert lighting("2") == lighting("6")


def test_a_removal_puts_the_lights_out_floor_by_floor(loaded_theme):
    def dark_share(time):
        drawn = draws(loaded_theme, state_after("6", SETTLED), time)
        return [draw.sprite.share for draw in drawn if getattr(draw.sprite, "colour", "") == "street.unlit"]

    seconds = loaded_theme.theme.design.timings.remove
    assert [dark_share((share + 0.01) * seconds) for share in (0, *FLOORS_GO_DARK)] == [[], [0.25], [0.5], [0.75], [1]]


def test_a_removal_is_named_while_it_happens_and_its_amount_is_then_gone(loaded_theme):
    state = state_after("6", SETTLED)
    assert "$12,500 is out" in words(draws(loaded_theme, state, 1.0))
    assert not [text for text in words(draws(loaded_theme, state)) if "$12,500" in text]


@pytest.mark.parametrize(
    ("moves", "since_reveal", "blazes"),
    [("6 5 continue 2", -0.02, False), ("6 5 continue 2", 0.1, True), ("6 5 stop 2", 0.1, False)],
)
def test_boardwalk_blazes_only_once_a_real_win_has_landed(loaded_theme, moves, since_reveal, blazes):
    views = views_of(steps("boardwalk", moves), "Alex Example")
    state = next(read_state(view) for view in views if view["beat"] in ("win", "demo-win"))
    assert ("blaze" in art_names(draws(loaded_theme, state, state.reveal + since_reveal))) == blazes


def waiting(loaded_theme, layout, clock, name):
    moment = Moment(state_after("6", SETTLED), clock=clock)
    drawn = Renderer(loaded_theme, Framing(layout), 54).draw_list(moment)
    return [draw for draw in drawn if getattr(draw.sprite, "name", "") == name]


@SCREENS
def test_boardwalks_twinkles_are_on_boardwalk(loaded_theme, layout):
    [tower] = waiting(loaded_theme, layout, 0.4, "building-pavilion")
    distances = [abs(spark.x - tower.x) for spark in waiting(loaded_theme, layout, 0.4, "spark")]
    assert max(distances) < tower.sprite.width / 2


def test_the_sea_moves_while_the_game_waits_unless_the_clock_is_held(loaded_theme):
    assert waiting(loaded_theme, "full", 1.0, "shimmer") != waiting(loaded_theme, "full", 1.5, "shimmer")
    assert waiting(loaded_theme, "full", 0.0, "shimmer") == []


@pytest.mark.parametrize(("moves", "safe"), [("6", 6), ("6 5 continue", 3)])
def test_a_sign_is_green_only_if_it_is_safe_and_in_reach(loaded_theme, moves, safe):
    assert art_names(draws(loaded_theme, state_after(moves, SETTLED))).count("fascia-safe") == safe


def test_the_call_to_roll_is_still_there_as_the_die_is_thrown(loaded_theme):
    assert loaded_theme.theme.caption("roll") in words(draws(loaded_theme, state_after("6", LANDING), 0.0))


def test_while_the_die_tumbles_the_name_is_lit_and_nothing_is_a_ghost(loaded_theme):
    state = state_after("6", LANDING)
    texts = [draw for draw in draws(loaded_theme, state, state.reveal / 2) if isinstance(draw.sprite, Text)]
    assert "Alex Example" in words(texts)
    assert {draw.opacity for draw in texts} == {1}


def test_there_is_no_distance_to_go_from_boardwalk(loaded_theme):
    assert "medal" not in art_names(draws(loaded_theme, state_after("6 5 stop 2", SETTLED)))


def test_the_dais_has_a_tower_behind_the_buildings_only_while_the_die_is_thrown(loaded_theme):
    state = state_after("6", LANDING)
    thrown = art_names(draws(loaded_theme, state, state.reveal / 2))
    assert thrown.index("die-tower") < thrown.index("building-pavilion") < thrown.index("die-floor")
    assert "die-tower" not in art_names(draws(loaded_theme, state))


def test_the_start_is_built_before_boardwalk(loaded_theme):
    half_built = art_names(draws(loaded_theme, state_after("6", SETTLED), visibility=0.5))
    assert "building-gate" in half_built
    assert "building-pavilion" not in half_built


def test_a_place_is_named_on_its_sign_if_that_fits_and_always_as_the_token_lands(theme):
    named = LoadedTheme(theme('format = 2\n[street]\nnames = ["Lido", "Donaudampfschiffkai"]'))
    assert {"Lido", "Donaudampfschiffkai"} & set(words(draws(named, state_after("6", SETTLED)))) == {"Lido"}
    assert "Donaudampfschiffkai" in words(draws(named, state_after("2", LANDING)))


def test_a_sections_own_picture_takes_the_place_of_that_one_building(theme, loaded_theme):
    state = state_after("6", SETTLED)
    own = LoadedTheme(theme("format = 2", **{"section-1": SQUARE}))
    changed = set(art_names(draws(own, state))) ^ set(art_names(draws(loaded_theme, state)))
    assert changed == {"section-1", "building-huts"}


def test_a_themes_own_tiles_stand_square_on_the_seafront(theme):
    drawn = draws(LoadedTheme(theme("format = 2", tile=SQUARE)), state_after("6", SETTLED))
    assert not [name for name in art_names(drawn) if name.startswith("building-")]
    tiles = [draw.sprite for draw in drawn if getattr(draw.sprite, "name", "") == "tile"]
    assert {tile.height / tile.width for tile in tiles} == {1}


def test_the_previews_handles_are_the_tiles_that_are_drawn(theme):
    loaded_theme, state = LoadedTheme(theme("format = 2", tile=SQUARE)), state_after("6", SETTLED)
    stage = Renderer(loaded_theme, Framing("full"), 54).stage
    street = stage.layout.elements_of("boardwalk")["street"]
    handles = OnScreen(loaded_theme, Moment(state, AT_REST), stage).boxes_of_parts("boardwalk", "street", street)
    tiles = [draw.sprite for draw in draws(loaded_theme, state) if getattr(draw.sprite, "name", "") == "tile"]
    assert tiles
    assert {(tile.width, tile.height) for tile in tiles} <= {(width, height) for _, _, width, height in handles}


@SCREENS
def test_the_die_is_thrown_clear_of_the_bank(loaded_theme, layout):
    elements = loaded_theme.theme.layout(layout).elements_of("boardwalk")
    assert not overlap(box_of(elements["throw"].box), box_of(elements["bank"].box))
