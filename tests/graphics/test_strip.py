"""The keyed lower third: what it shows of the street, and its offer."""

import itertools

import pytest

from tests.pictures import differing, drawn_words, picture
from tests.support import played, steps
from ui.graphics.checks.text_fit import readable_texts
from ui.graphics.clip import views_of
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.boardwalk.panning import cells_shown
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment


@pytest.fixture
def draws(loaded_theme):
    renderer = Renderer(loaded_theme, Framing("strip", True), 18)
    return lambda view, time=AT_REST: renderer.draw_list(Moment(read_state(view), time))


@pytest.fixture
def places(loaded_theme, draws):
    """Gives how far across the picture each text stands."""
    return lambda *moment: {text.text: x for text, x, _ in readable_texts(loaded_theme, draws(*moment))}


def is_token(draw):
    return isinstance(draw.sprite, Art) and draw.sprite.name == "token"


def roll_from_11(face):
    return next(view for view in views_of(steps("boardwalk", f"6 5 continue {face}")) if view["from"] == 11)


@pytest.mark.parametrize("time", [0.5, 1.2, 1.6, 1.79])
def test_until_the_token_lands_the_sections_look_the_same_whatever_was_rolled(draws, time):
    def under_the_token(face):
        sections = [draw for draw in draws(roll_from_11(face), time) if draw.x > 556 and 760 < draw.y < 960]
        return [draw for draw in sections if getattr(draw.sprite, "name", "") not in ("token", "glow", "arrow")]

    assert len(under_the_token(4)) > 12
    assert all(under_the_token(face) == under_the_token(4) for face in (1, 2, 3, 5, 6))


def test_on_the_way_back_the_street_keeps_its_direction_and_the_token_is_at_its_right(draws, places):
    view = played("boardwalk", "6 5 continue 5 continue")
    across = places(view)
    assert across["$10,000"] < across["$11,000"] < across["$100,000"] < across["$10,500"]
    token = max(filter(is_token, draws(view)), key=lambda draw: draw.sprite.height)
    assert token.x == pytest.approx(across["$10,500"], abs=2)


def test_the_strip_pans_to_a_removal_that_is_far_ahead_and_comes_back(loaded_theme, places):
    view = played("boardwalk", "1")
    seconds = loaded_theme.theme.design.timings.remove
    during, after = places(view, seconds * 0.9), places(view)
    assert "$11,500" in during and "$2,000" not in during
    assert "$2,000" in after and "$11,500" not in after


@pytest.mark.parametrize("boardwalk", [6, 13])
def test_no_section_leaves_the_streets_box_as_the_strip_pans(boardwalk):
    for step in range(100):
        cells = cells_shown(step / 8, boardwalk, 1256, 200).values()
        assert max(abs(box.x) + box.width * unfolded / 2 for box, unfolded in cells) <= 1256 / 2 + 5


@pytest.mark.parametrize(
    ("game", "moves", "question"), [("boardwalk", "6 5", "Stop or roll?"), ("chest", "4 continue 9", "Keep or trade?")]
)
def test_an_offer_is_one_bar_with_the_question_largest(loaded_theme, draws, game, moves, question):
    texts = list(readable_texts(loaded_theme, draws(played(game, moves))))
    _, top, _, height = loaded_theme.theme.layout("strip").elements_of(game)["panel"].box
    assert all(top < y < top + height for _, _, y in texts)
    sizes = {text.text: loaded_theme.lettering.fit(text).size for text, _, _ in texts}
    lines = [size for words, size in sizes.items() if words in question]
    assert min(lines) > max(size for words, size in sizes.items() if words not in question)
    assert "Stop and keep" in sizes


def test_a_removal_is_named_over_its_own_building(loaded_theme, theme, places):
    view = played("boardwalk", "1")
    seconds = loaded_theme.theme.design.timings.remove
    before_it_dies, later = places(view, seconds * 0.3), places(view, seconds * 0.9)
    assert later["$12,500 is out"] == before_it_dies["$12,500"]
    assert "$12,500" not in later
    named = LoadedTheme(theme(f"[street]\nnames = {[''] * 13 + ['The Grand']}"))
    assert "The Grand $12,500 is out" in drawn_words(named, view, "strip", seconds * 0.9)


def test_a_theme_with_no_words_for_a_removal_has_no_empty_sign(theme):
    wordless, signless = (
        picture(
            LoadedTheme(theme(f'format = 2\n[captions]\ngone = ""\n{more}')),
            played("boardwalk", "1"),
            1.3,
            Framing("strip", True),
            height=108,
        )
        for more in ("", "[layouts.strip.boardwalk]\nremoval = { opacity = 0 }")
    )
    assert not differing(wordless, signless)


@pytest.mark.parametrize("layout", ["strip", "host"])
def test_the_amount_to_beat_can_be_read_all_through_a_chests_suspense(loaded_theme, layout):
    view = played("chest", "4 continue 9 continue 1")
    for tenths in range(19):
        assert {"To beat", "$18,000"} <= drawn_words(loaded_theme, view, layout, tenths / 10)


def test_a_street_of_millions_keeps_its_figures_large_and_apart(loaded_theme, draws):
    street = [*range(1_000_000, 2_200_000, 100_000), "BOARDWALK", *range(3_000_000, 3_500_000, 100_000)]
    view = played("boardwalk", "6 5 continue", street=street, top_prize=10_000_000)
    signs = [
        (loaded_theme.lettering.fit(text), x, y)
        for text, x, y in readable_texts(loaded_theme, draws(view))
        if text.text.endswith(",000")
    ]
    assert len(signs) >= 5
    assert min(fit.size for fit, _, _ in signs) >= 48
    for one, other in itertools.combinations([fit.ink.translated(x, y) for fit, x, y in signs], 2):
        assert not one.intersects(other)


def test_the_shelf_has_the_shut_chests_and_the_prompt_parts_them_from_the_amounts(loaded_theme, draws):
    texts = readable_texts(loaded_theme, draws(played("chest", "4 continue 9 continue")))
    down = {text.text: y for text, _, y in texts}
    assert {words for words in down if words in tuple("ABCDEFGHIJ")} == set("ABCEFGHJ")
    assert down["A"] < down["Pick a chest"] < down["$30,000"]


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_no_figure_of_an_offer_slides_under_the_canopy(loaded_theme, game):
    elements = loaded_theme.theme.layout("strip").elements_of(game)
    left, _, width, _ = elements["canopy"].box
    for name in ("keep", "odds"):
        x, _, across, _ = elements[name].box
        for motion in (elements[name].enter, elements[name].leave):
            assert x + motion.move[0] + across <= left or x + motion.move[0] >= left + width


@pytest.mark.parametrize(("game", "moves"), [("boardwalk", "6 5"), ("chest", "C continue G")])
def test_the_prompt_that_leaves_for_an_offer_shows_no_ghost_of_its_question(loaded_theme, draws, game, moves):
    view = played(game, moves)
    offered_at = read_state(view).settling_seconds(loaded_theme.theme.design.timings)
    assert "ribbon-lit" not in {getattr(draw.sprite, "name", "") for draw in draws(view, offered_at + 0.05)}
