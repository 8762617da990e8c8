"""The cards, and what a demonstration may show."""

from dataclasses import asdict

import pytest

from tests.pictures import drawn_words
from tests.support import played
from ui.graphics.engine.sprite_kinds import Art, Cover, Photo
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import GalleryItem, find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, IMPACT_SECONDS, Moment, Winner

LAYOUTS = ("full", "strip", "wall", "tall")
on_air_layouts = pytest.mark.parametrize("layout", LAYOUTS)

PERSON = {"contestant": "Alex Example", "hometown": "Exampleton", "photo": "example"}
CLASSIC_WITH_OWN_TEXTS = """
format = 2
[classic]
full = ["boardwalk", "chest", "stop", "win"]
[layouts.full.game]
photo = { hidden = false }
who = { box = [100, 100, 900, 80], text = "{contestant} plays for {top_prize}" }
where = { box = [100, 200, 900, 80], text = "From {hometown}" }
what = { box = [100, 300, 900, 80], text = "Wins {bank}" }
[layouts.full.stop]
what = { box = [100, 300, 900, 80], text = "Wins {bank}" }
"""


def last_view(name):
    return find_gallery_item(name).played[-1]


def would_have_won(game):
    """The last view of a demonstration that reaches the top prize."""
    stopped = {"boardwalk": "6 5 stop 2", "chest": "B continue D continue A continue C stop E"}
    return GalleryItem(name="demonstration", game=game, moves=stopped[game]).played[-1] | PERSON


def sprites(loaded_theme, view, layout="full", time=AT_REST):
    renderer = Renderer(loaded_theme, Framing(layout), 18)
    return {draw.sprite for draw in renderer.draw_list(Moment(read_state(view), time))}


def times_round_the_reveal(view):
    return [view["reveal_ms"] / 1000 + step / 10 for step in range(-2, 40)]


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
@pytest.mark.parametrize("layout", [*LAYOUTS, "host"])
def test_no_frame_of_a_demonstration_has_the_name_with_an_amount_that_is_not_kept(loaded_theme, game, layout):
    view = would_have_won(game)
    assert view["beat"] == "demo-win"
    for time in times_round_the_reveal(view):
        words = drawn_words(loaded_theme, view, layout, time, faded=True)
        if "Alex Example" in words:
            assert {word for word in words if "$" in word} <= {loaded_theme.theme.money(view["winnings"])}


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_a_themes_own_texts_and_photo_cannot_make_a_demonstration_a_win(theme, game):
    loaded = LoadedTheme(theme(CLASSIC_WITH_OWN_TEXTS))
    view = would_have_won(game)
    on_the_board = view["reveal_ms"] / 1000 + 1.5
    words = drawn_words(loaded, view, time=on_the_board, faded=True)
    assert not [word for word in words if "Example" in word]
    assert "Demonstration" in words
    assert not [sprite for sprite in sprites(loaded, view, time=on_the_board) if isinstance(sprite, Photo)]
    for time in (on_the_board, AT_REST):
        said = [word for word in drawn_words(loaded, view, time=time) if word.startswith("Wins")]
        assert said == [f"Wins {loaded.theme.money(view['winnings'])}"]


@on_air_layouts
def test_a_demonstration_ends_on_the_same_card_as_a_stop(loaded_theme, layout):
    stopped = played("boardwalk", "6 5 stop") | PERSON
    assert drawn_words(loaded_theme, would_have_won("boardwalk"), layout) == drawn_words(loaded_theme, stopped, layout)


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
@on_air_layouts
def test_a_win_shows_the_game_first_then_the_whole_amount_and_then_builds(loaded_theme, game, layout):
    view = last_view(f"{game}-win")

    def after(seconds):
        return view["reveal_ms"] / 1000 + seconds

    impact = sprites(loaded_theme, view, layout, after(IMPACT_SECONDS - 0.01))
    assert not [
        sprite for sprite in impact if isinstance(sprite, Art | Cover) and sprite.name in ("marquee", "jubilee")
    ]
    assert drawn_words(loaded_theme, view, layout, after(0.5)) == {"$100,000"}
    assert drawn_words(loaded_theme, view, layout, after(1.05)) == {"$100,000", "Winner!"}
    assert drawn_words(loaded_theme, view, layout, after(1.5)) == {"$100,000", "Winner!", "Alex Example"}


def test_a_themes_own_gold_and_panel_take_the_place_of_the_defaults_art(theme):
    square = '<svg xmlns="http://www.w3.org/2000/svg" width="432" height="232"><rect width="432" height="232"/></svg>'
    loaded = LoadedTheme(theme("format = 2", gold=square, panel=square))

    def art_in(name):
        return {sprite.name for sprite in sprites(loaded, last_view(name)) if isinstance(sprite, Art | Cover)}

    assert art_in("boardwalk-win") & {"gold", "jubilee"} == {"gold"}
    assert art_in("slate") & {"panel", "cartouche", "fan", "wings"} == {"panel"}


@on_air_layouts
def test_the_name_card_has_the_picture_to_itself(loaded_theme, layout):
    assert drawn_words(loaded_theme, last_view("name"), layout) == {"Alex Example", "Exampleton, Ohio"}


@on_air_layouts
@pytest.mark.parametrize("count", [1, 2, 3, 4, 12])
def test_the_recap_lists_every_winner_under_a_heading_that_counts_them(loaded_theme, layout, count):
    winners = [Winner(f"Player {number}", 1000 * number) for number in range(1, count + 1)]
    recap = {"winners": [asdict(winner) for winner in winners], "total": sum(winner.amount for winner in winners)}
    words = drawn_words(loaded_theme, last_view("recap") | {"recap": recap}, layout)
    assert words >= {said for winner in winners for said in (winner.name, f"${winner.amount:,}")}
    assert {word.split()[-1] for word in words if "winner" in word} == {"winner" if count == 1 else "winners"}


@pytest.mark.parametrize(
    ("captions", "heading"),
    [('recap = "Gagnants"', "Gagnants"), ('recap = "Gagnants"\nrecap_one = "Gagnant"', "Gagnant")],
)
def test_a_theme_that_rewords_the_recap_gets_no_english_over_a_lone_winner(theme, captions, heading):
    assert heading in drawn_words(LoadedTheme(theme(f"[captions]\n{captions}")), last_view("recap-of-one"))


@pytest.mark.parametrize("layout", ["full", "wall", "tall"])
def test_a_keyed_name_card_leaves_the_face_of_the_person_on_camera_clear(loaded_theme, layout):
    moment = Moment(read_state(last_view("name")), AT_REST)
    picture = Renderer(loaded_theme, Framing(layout, True), 180).picture(moment)
    upper_half = [(x, y) for x in range(0, picture.width(), 4) for y in range(0, picture.height() // 2, 4)]
    assert not any(picture.pixelColor(x, y).alpha() for x, y in upper_half)
    assert picture.pixelColor(picture.width() // 2, picture.height() * 2 // 3).alpha() == 255


def test_a_keyed_win_shows_the_camera_round_its_marquee(loaded_theme):
    moment = Moment(read_state(last_view("boardwalk-win")), AT_REST)
    picture = Renderer(loaded_theme, Framing("full", True), 180).picture(moment)
    assert picture.pixelColor(20, 170).alpha() == 0
    assert picture.pixelColor(160, 90).alpha() == 255
