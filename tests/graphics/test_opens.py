"""Each game opens on its own lockup, which takes any title and gives way to a theme's logo."""

import pytest

from tests.pictures import drawn_words
from ui.graphics.checks.keyed_motion import motions_over_the_camera
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.lockup import split_title
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.reading import read_theme

HELD = 2.2  # seconds into the open
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'


def start(game):
    return find_gallery_item(f"{game}-start").played[-1]


def art_in(loaded_theme, game, layout="full"):
    draws = Renderer(loaded_theme, Framing(layout), 18).draw_list(Moment(read_state(start(game)), HELD))
    return {draw.sprite.name for draw in draws if isinstance(draw.sprite, Art)}


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Advance to Boardwalk", ("Advance to", "Boardwalk")),
        ("Truhenglück", ("", "Truhenglück")),
        ("Community Chest 2", ("Community", "Chest 2")),
        ("The Wonderful Walk Down Millionaires Row", ("The Wonderful Walk", "Down Millionaires Row")),
        ("億万長者クラブの海辺の遊歩道", ("億万長者クラブ", "の海辺の遊歩道")),
        ("  ", ("", "")),
    ],
)
def test_a_title_is_split_into_a_lead_and_its_large_words(title, parts):
    assert split_title(title) == parts


@pytest.mark.parametrize("layout", ["full", "strip", "wall", "tall"])
def test_each_game_has_its_own_lockup_with_its_title_and_its_contestant(loaded_theme, layout):
    assert {"open-towers-boardwalk", "open-sign-boardwalk"} <= art_in(loaded_theme, "boardwalk", layout)
    assert {"open-wheel-chest", "open-sign-chest"} <= art_in(loaded_theme, "chest", layout)
    assert drawn_words(loaded_theme, start("chest"), layout, HELD) == {"Community", "Chest", "Alex Example"}


def test_with_no_lead_the_sign_has_the_whole_title(theme):
    loaded_theme = LoadedTheme(theme("format = 2\n[layouts.full.title]\nlead.hidden = true"))
    assert "Community Chest" in drawn_words(loaded_theme, start("chest"), time=HELD)


def test_a_logo_takes_the_place_of_the_lockup(theme):
    loaded_theme = LoadedTheme(theme(logo=SQUARE))
    assert art_in(loaded_theme, "chest") & {"logo", "open-sign-chest", "open-wheel-chest"} == {"logo"}
    assert drawn_words(loaded_theme, start("chest"), time=HELD) == {"Alex Example"}


def test_a_themes_own_sign_gets_none_of_the_defaults_bulbs(theme):
    art = art_in(LoadedTheme(theme(**{"open-sign-boardwalk": SQUARE})), "boardwalk")
    assert not [name for name in art if "bulbs" in name]


def test_the_lockup_follows_a_themes_titles_unless_it_is_styled_itself(theme):
    text = '[text]\ntitle = { capitals = false, font = "plain" }\nlockup = { font = "figures" }'
    lockup = read_theme(theme(text)).design.text["lockup"]
    assert (lockup.capitals, lockup.font) == (False, "figures")


def test_none_of_the_defaults_motions_goes_above_the_middle_of_the_strip(loaded_theme):
    assert list(motions_over_the_camera(loaded_theme.theme, loaded_theme.theme.layout("strip"))) == []
