"""What a theme's layouts and logos do to the picture."""

import pytest
from PySide6.QtCore import QRect

from tests.pictures import differing, drawn_words, picture, pixels
from tests.support import played
from ui.graphics.checks.text_fit import readable_texts
from ui.graphics.checks.theme_warnings import theme_warnings
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import Moment

ON_THE_TITLE_CARD = 1.2
FAINT_GLOW = 26  # a tenth of full opacity
STREET = played("boardwalk", "6") | {"contestant": "Alex Example", "hometown": "Exampleton"}


def flat(colour):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2"><rect width="8" height="2" fill="{colour}"/></svg>'
    )


def colour_at(loaded_theme, view, x, y, *time):
    return picture(loaded_theme, view, *time, height=270).pixelColor(x // 4, y // 4).name()


def places_of_words(loaded_theme, view):
    draws = Renderer(loaded_theme, Framing(), 18).draw_list(Moment(read_state(view)))
    return {text.text: (x, y) for text, x, y in readable_texts(loaded_theme, draws)}


def test_a_title_card_shows_its_games_logo_or_else_the_shows_and_the_slate_shows_the_shows(theme):
    branded = LoadedTheme(theme(logo=flat("#ff0000"), sponsor=flat("#0000ff"), **{"logo-chest": flat("#00ff00")}))
    assert colour_at(branded, played("boardwalk"), 960, 500, ON_THE_TITLE_CARD) == "#ff0000"
    assert colour_at(branded, played("chest"), 960, 500, ON_THE_TITLE_CARD) == "#00ff00"
    assert colour_at(branded, played("chest"), 1684, 110, ON_THE_TITLE_CARD) == "#0000ff"
    assert colour_at(branded, played("chest") | {"card": "slate"}, 960, 500) == "#ff0000"
    assert "Community Chest" not in drawn_words(branded, played("chest"), time=ON_THE_TITLE_CARD)


@pytest.mark.parametrize("game", ["boardwalk", "chest"])
def test_the_sponsor_has_a_place_of_its_own_in_the_strip(theme, loaded_theme, game):
    strip = Framing("strip", True)
    left, top, width, height = loaded_theme.theme.layout("strip").elements_of(game)["sponsor"].box
    place = QRect(left // 10, top // 10, width // 10, height // 10)
    sponsored = picture(LoadedTheme(theme(sponsor=flat("#0000ff"))), played(game), framing=strip, height=108)
    assert sponsored.pixelColor(place.center()).name() == "#0000ff"
    renderer = Renderer(loaded_theme, strip, 108)
    for item in gallery_items():
        if item.game == game and not item.then and item.played[-1]["beat"] != "win":
            for moment in item.clip(renderer.timings).moments(0.4, rehearsal_mark=True):
                assert max(pixels(renderer.picture(moment).copy(place))) < FAINT_GLOW, item.name


def test_a_sponsor_in_words_takes_the_place_of_the_picture(theme):
    in_words = LoadedTheme(theme('layouts.strip.game.sponsor = { box = [96, 600, 600, 60], text = "With Example" }'))
    assert "With Example" in drawn_words(in_words, STREET, "strip")


def test_an_element_can_be_moved_and_hidden_and_a_text_added(theme):
    changed = LoadedTheme(
        theme("""
        [layouts.full.game]
        name = { box = [100, 200, 600, 100] }
        title = { hidden = true }
        from = { box = [100, 500, 1200, 100], text = "{contestant} of {hometown} has {bank}" }
        """)
    )
    places = places_of_words(changed, STREET)
    assert places["Alex Example"] == (400, 250)
    assert places["Alex Example of Exampleton has $6,000"] == (700, 550)
    assert "Advance to Boardwalk" not in places


def test_a_text_of_the_themes_own_waits_for_the_reveal_and_takes_a_name_as_text(theme):
    changed = LoadedTheme(theme('layouts.full.game.mine = { box = [0, 0, 1900, 90], text = "{contestant}: {bank}" }'))
    won = played("boardwalk", "6 5 continue 2") | {"contestant": "{bank}"}
    assert "{bank}: $17,000" in drawn_words(changed, won, time=1.7, faded=True)


@pytest.mark.parametrize(("layer", "is_seen"), [(-3, False), (9, True)])
def test_a_picture_of_the_themes_own_lies_on_its_layer(theme, layer, is_seen):
    text = f'layouts.full.boardwalk.bug = {{ box = [760, 540, 400, 100], picture = "bug", layer = {layer} }}'
    assert (colour_at(LoadedTheme(theme(text, bug=flat("#ff0000"))), STREET, 790, 590) == "#ff0000") == is_seen


def test_a_contestants_photo_can_be_shown_during_a_game(theme, loaded_theme):
    view = STREET | {"photo": "example"}
    assert not differing(picture(loaded_theme, view), picture(loaded_theme, STREET))
    with_photo = LoadedTheme(theme("layouts.full.game.photo.hidden = false"))
    assert differing(picture(with_photo, view), picture(with_photo, STREET))


def street_of(theme, keys):
    loaded_theme = LoadedTheme(theme(f"format = 1\nlayouts.full.boardwalk.street = {{ {keys} }}"))
    places = places_of_words(loaded_theme, played("boardwalk"))
    return loaded_theme, [places[f"${thousands},000"] for thousands in range(1, 10)]


@pytest.mark.parametrize(
    ("keys", "rows"),
    [('shape = "line", box = [0, 800, 3600, 200]', 1), ('shape = "rows", rows = 4', 2), ('shape = "ring"', 4)],
)
def test_the_first_nine_sections_of_a_street_follow_its_shape(theme, keys, rows):
    _, places = street_of(theme, keys)
    assert len({y for _, y in places}) == rows


def test_a_street_can_have_a_box_for_each_section_and_too_few_boxes_get_a_warning(theme):
    boxes = [[80 * number, 40 * number, 200, 160] for number in range(20)]
    loaded_theme, places = street_of(theme, f'shape = "boxes", boxes = {boxes}')
    assert [x for x, _ in places] == [80 * number + 100 for number in range(1, 10)]
    assert theme_warnings(loaded_theme) == []
    loaded_theme, _ = street_of(theme, f'shape = "boxes", boxes = {boxes[:18]}')
    (warning,) = theme_warnings(loaded_theme)
    assert warning.startswith("layouts.full.boardwalk.street: it lists 18 boxes and the game needs 20")
    loaded_theme, _ = street_of(theme, f"boxes = {boxes}")
    assert ['Add shape = "boxes"' in warning for warning in theme_warnings(loaded_theme)] == [True]
