import tomllib

import pytest

from studio.common.errors import Refused
from ui.graphics.theme.layouts import MAX_ELEMENTS, MAX_LAYOUTS, read_layouts

DEFAULTS = """
[full]
canvas = [1920, 1080]
game.name = { box = [10, 10, 300, 50] }
boardwalk.street = { box = [0, 0, 1920, 1080] }
boardwalk.bank = { box = [20, 20, 400, 100] }
chest.bank = { box = [30, 30, 400, 100] }
chest.ladder = { box = [40, 40, 200, 900] }
win.amount = { box = [50, 50, 800, 300] }

[strip]
canvas = [1920, 1080]
kind = "overlay"
boardwalk.street = { box = [0, 900, 1920, 100], shape = "ahead" }
"""


def read(own=""):
    return read_layouts(tomllib.loads(DEFAULTS), tomllib.loads(own), {}, {})


def test_a_theme_changes_only_the_keys_that_it_names():
    layouts = read("strip.boardwalk.street = { opacity = 0.5 }\nfull.canvas = [3840, 1080]")
    street = layouts["strip"].scenes["boardwalk"]["street"]
    assert (street.box, street.shape, street.opacity) == ((0, 900, 1920, 100), "ahead", 0.5)
    assert (layouts["strip"].kind, layouts["full"].kind, layouts["full"].width) == ("overlay", "screen", 3840)
    assert layouts["full"].scenes["boardwalk"]["street"].opacity == 1


def test_the_game_table_reaches_every_game_and_a_games_own_table_wins():
    scenes = read(
        """
        full.chest.bank = { box = [1, 1, 80, 80] }
        full.game.bank = { box = [2, 2, 90, 90], hidden = true }
        full.game.bug = { box = [3, 3, 50, 50], picture = "Bug" }
        """
    )["full"].scenes
    assert [scenes[game]["bank"].box for game in ("boardwalk", "chest")] == [(2, 2, 90, 90), (1, 1, 80, 80)]
    assert [scenes[game]["bank"].hidden for game in ("boardwalk", "chest")] == [True, True]
    assert [scenes[game]["bug"].picture for game in ("boardwalk", "chest")] == ["bug", "bug"]
    assert "bug" not in scenes["win"]


def test_one_games_element_is_not_given_to_the_other():
    scenes = read("full.game.ladder = { hidden = true }")["full"].scenes
    assert (scenes["chest"]["ladder"].hidden, "ladder" in scenes["boardwalk"]) == (True, False)


def test_a_game_without_a_table_gets_the_elements_of_every_game():
    assert list(read()["full"].elements_of("doors")) == ["name"]


def test_elements_run_from_back_to_front_by_layer_and_then_as_written():
    scenes = read("full.boardwalk = { street.layer = 1, bug = { box = [0, 0, 8, 8], text = 'Hi' } }")["full"].scenes
    assert list(scenes["boardwalk"]) == ["name", "bank", "bug", "street"]


def test_a_layout_may_be_like_any_other_in_any_order():
    layouts = read(
        """
        third = { like = "second", canvas = [640, 360] }
        second = { like = "strip", boardwalk.street.rows = 2 }
        strip.boardwalk.street.opacity = 0.5
        """
    )
    street = layouts["third"].scenes["boardwalk"]["street"]
    assert (layouts["third"].width, layouts["third"].kind, street.rows, street.opacity) == (640, "overlay", 2, 0.5)
    assert layouts["strip"].scenes["boardwalk"]["street"].rows == 0


def test_reading_a_theme_leaves_the_defaults_as_they_were():
    defaults = tomllib.loads(DEFAULTS)
    read_layouts(defaults, tomllib.loads("full.game.bank.hidden = true\nfull.win.amount.layer = 3"), {}, {})
    assert defaults == tomllib.loads(DEFAULTS)


def test_own_elements_are_listed_by_their_keys():
    layout = read("full.win.thanks = { box = [0, 0, 80, 80], text = 'Thanks' }")["full"]
    assert list(layout.own_elements()) == ["layouts.full.win.thanks"]


@pytest.mark.parametrize(
    ("own", "told"),
    [
        ("ful.chest.bank.hidden = true", "layouts.ful: a new layout needs a canvas.*Did you mean 'full'"),
        ("mine.like = 'ful'", "layouts.mine.like: there is no layout 'ful'. Did you mean 'full'"),
        ("mine.like = 3", "layouts.mine.like: there is no layout '3'"),
        ("mine.like = ['full']", "layouts.mine.like: there is no layout"),
        ("one.like = 'two'\ntwo.like = 'one'", "layouts.one.like: .*circle"),
        ("'My Wall'.canvas = [100, 100]", "small letters"),
        ("full = 3", "a layout is a table"),
        ("full.canvas = [9000, 1080]", "layouts.full: canvas, item 1.*8192"),
        ("full.chests.bank.hidden = true", "layouts.full.chests: no such key. Did you mean 'chest'"),
        ("full.bank.hidden = true", r"put it under a scene, such as \[layouts.full.boardwalk\]"),
        ("full.chest = 3", r"layouts.full.chest: a scene is a table"),
        ("full.chest.bank = [1, 2, 30, 40]", "write it as { box"),
        ("full.chest.bnak.hidden = true", "layouts.full.chest.bnak: no such element. Did you mean 'bank'"),
        ("full.game.bnak.hidden = true", "layouts.full.game.bnak: no such element. Did you mean 'bank'"),
        ("full.chest.bank.hiden = true", "Did you mean 'hidden'"),
        ("full.chest.bank.box = [1, 2, 3]", "give four whole numbers"),
        ("full.chest.bank.box = [1, 2, 0, 40]", "box, item 3"),
        ("full.chest.bank.opacity = 50", "opacity"),
        ("strip.chest.ladder.hidden = true", "layouts.strip.chest.ladder: box: this key is missing"),
        ("full.win.mine = { box = [0, 0, 8, 8], text = 'a', picture = 'b' }", "both a picture and a text"),
        ("full.win.mine = { box = [0, 0, 8, 8], text = '' }", "layouts.full.win.mine: .*needs a picture or a text"),
        ("full.boardwalk.street.shape = 'boxes'", "needs a list of boxes"),
        ("\n".join(f"l{n}.like = 'full'" for n in range(MAX_LAYOUTS)), f"over {MAX_LAYOUTS}"),
        ("\n".join(f"full.win.e{n}.text = 'a'" for n in range(MAX_ELEMENTS)), f"over {MAX_ELEMENTS} elements"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_cure(own, told):
    with pytest.raises(Refused, match=told):
        read(own)
