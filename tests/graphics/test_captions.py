"""A theme can translate every word on the board, and put each caption on either side of its figure."""

import re
from operator import attrgetter

import pytest

from studio.common.errors import Refused
from tests.pictures import drawn_words
from ui.graphics.engine.sprite_kinds import Art, Composite, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.theme.captions import CAPTIONS


def last_view(name):
    return find_gallery_item(name).played[-1]


def test_every_caption_is_described_with_the_blanks_that_the_default_uses(loaded_theme):
    captions = loaded_theme.theme.design.captions
    assert captions.keys() == CAPTIONS.keys()
    for key, words in captions.items():
        assert set(re.findall(r"{(\w+)}", words)) == set(CAPTIONS[key].blanks) - {CAPTIONS[key].figure}


@pytest.mark.parametrize("layout", ["full", "strip", "host"])
def test_a_theme_that_sets_every_caption_leaves_no_english(theme, layout):
    translated = LoadedTheme(theme("[captions]\n" + "\n".join(f'{key} = "§"' for key in CAPTIONS)))
    views = [item.played[-1] | {"contestant": None} for item in gallery_items() if not (item.then or item.rules)]
    words = {line for view in views for time in (1.2, 60) for line in drawn_words(translated, view, layout, time)}
    assert "§" in words
    assert not [line for line in words if re.search("[a-z]", line)]


def test_a_line_follows_its_captions_order(theme):
    german = LoadedTheme(theme('[captions]\nto_go = "Noch {count}"\nhost_fatal = "Aus: {count}"'))
    assert "Noch 13" in drawn_words(german, last_view("boardwalk-start"), "strip")
    assert "Aus: 4" in drawn_words(german, last_view("chest-offer"), "host")
    assert "Aus:" in drawn_words(german, last_view("boardwalk-offer"), "host")


@pytest.mark.parametrize(
    ("key", "moment", "figure", "axis"),
    [
        ("to_go", "boardwalk-start", "13", "y"),
        ("rolled", "boardwalk-remove", "_draw_at_rest", "y"),
        ("keep", "boardwalk-offer", "glint", "y"),
        ("jump", "chest-jump", "rays", "y"),
        ("recap_more", "recap", "$224,000", "x"),
    ],
)
@pytest.mark.parametrize("order", ["Vor #", "# Nach", "Vor # Nach"])
def test_words_stand_on_the_side_of_a_figure_that_the_caption_gives(theme, key, moment, figure, axis, order):
    wording = order.replace("#", f"{{{CAPTIONS[key].figure}}}")
    renderer = Renderer(LoadedTheme(theme(f'captions.{key} = "{wording}"')), Framing(), 18)
    clip = find_gallery_item(moment).clip(renderer.timings)
    orders = set()
    top, bottom = (0, 440) if moment.startswith("boardwalk") else (280, 1080)  # which leaves out the game's pieces
    for shown in (*clip.moments(0.5), clip.moment(4.5)):
        names = {Text: attrgetter("text"), Art: attrgetter("name"), Composite: attrgetter("draw.__name__")}
        draws = [draw for draw in renderer.draw_list(shown) if type(draw.sprite) in names and top < draw.y < bottom]
        places = {names[type(draw.sprite)](draw.sprite): getattr(draw, axis) for draw in reversed(draws)}
        parts = order.replace("#", figure).split()
        if set(parts) <= places.keys():
            by_place = {places[part]: part for part in parts}
            orders.add(" ".join(by_place[place] for place in sorted(by_place)).replace(figure, "#"))
    assert orders == {order}


def test_a_figure_cannot_be_placed_twice(theme):
    with pytest.raises(Refused, match=r"captions\.to_go: .* has \{count\} twice"):
        LoadedTheme(theme('captions.to_go = "{count} {count}"'))


def test_an_accent_that_was_saved_apart_from_its_letter_is_joined_to_it(theme):
    assert LoadedTheme(theme('[captions]\nroll = "Wu\\u0308rfeln"')).theme.caption("roll") == "W\u00fcrfeln"
