"""The board writes amounts in the currency of the state, unless its theme has one of its own."""

import pytest

from tests.pictures import differing, drawn_words, picture
from tests.support import played
from ui.graphics.engine.sprite_kinds import Composite
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.player import Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment

EUROS = {"currency": {"pattern": "{amount} €", "thousands": "."}}
THEME_IN_EUROS = '[currency]\npattern = "{amount} €"\nthousands = "."'


@pytest.mark.parametrize(
    ("name", "time"),
    [("boardwalk-roll", 2.1), ("boardwalk-offer", AT_REST), ("chest-offer", 0.5), ("chest-win", 3), ("recap", AT_REST)],
)
def test_nothing_that_was_drawn_in_one_currency_is_reused_in_another(theme, loaded_theme, name, time):
    view = find_gallery_item(name).played[-1]
    renderer = Renderer(loaded_theme, Framing(), 108)
    dollars, euros, dollars_again = (
        renderer.picture(Moment(read_state(shown), time)) for shown in (view, view | EUROS, view)
    )
    assert not differing(euros, picture(LoadedTheme(theme(THEME_IN_EUROS)), view, time, height=108))
    assert not differing(dollars, dollars_again)
    assert differing(dollars, euros)


@pytest.mark.parametrize(
    ("text", "bank"),
    [
        ("", "17.000 €"),
        ("[currency]", "17.000 €"),
        ('currency.pattern = "£{amount}"', "£17,000"),
        ('currency.thousands = "_"', "$17_000"),
    ],
)
def test_a_themes_own_currency_comes_first_and_what_it_leaves_out_is_as_for_dollars(theme, text, bank):
    assert bank in drawn_words(LoadedTheme(theme(text)), played("boardwalk", "6 5") | EUROS)


def test_a_board_bakes_ahead_in_the_new_currency(loaded_theme, monkeypatch):
    renderer = Renderer(loaded_theme, Framing(), 18)
    baked = []
    monkeypatch.setattr(renderer, "bake_for", lambda moments, *on_ready: baked.append(moments))
    player = Player(renderer, 50)
    player.show(read_state(played("boardwalk")), 0)
    baked.clear()
    player.show(read_state(played("boardwalk") | EUROS), 1)
    ahead = {draw.sprite for moments in baked for moment in moments for draw in renderer.draw_list(moment)}
    offer = renderer.draw_list(Moment(read_state(played("boardwalk", "6 5") | EUROS)))
    assert {draw.sprite for draw in offer if isinstance(draw.sprite, Composite)} <= ahead
