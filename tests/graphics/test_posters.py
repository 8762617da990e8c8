"""A poster frame never shows a passing figure, whatever a theme's timings are."""

import random
import re

import pytest

from ui.graphics.engine.draw_list import DrawListBuilder
from ui.graphics.engine.sprite_kinds import Composite, Text
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, compose
from ui.graphics.scenes.running_order import scenes_shown
from ui.graphics.theme.model import Timings
from ui.graphics.theme.reading import read_theme

SHORTEST, LONGEST = 0.05, 20
FRAME = 1 / 23.976
_mixed = random.Random(1)
TIMINGS = {
    "default": {},
    "shortest": dict.fromkeys(Timings.model_fields, SHORTEST),
    "longest": dict.fromkeys(Timings.model_fields, LONGEST),
    "a little slower": {"count": 1.2, "climb": 2.1, "remove": 1.3},
    **{f"mixed {n}": {key: _mixed.choice((SHORTEST, LONGEST)) for key in Timings.model_fields} for n in range(2)},
}


@pytest.fixture(params=TIMINGS.values(), ids=TIMINGS)
def theme(request, tmp_path):
    return read_theme(tmp_path, {"format": 1, "timings": request.param})


def amounts_drawn(builder, draws):
    """Lists each amount in a draw list, with where it is and how large."""
    amounts = []
    for draw in draws:
        sprite = draw.sprite
        if isinstance(sprite, Composite):
            inside = amounts_drawn(builder, builder.draws_of(sprite.draw, sprite.arguments))
            amounts += [(amount, draw.x, draw.y, draw.scale_x) for amount, *_ in inside]
        elif isinstance(sprite, Text) and sprite.is_amount:
            amounts.append((int(re.sub(r"\D", "", sprite.text)), draw.x, draw.y, draw.scale_x))
    return amounts


def numbers_in(value):
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return {number for part in parts for number in numbers_in(part)}
    return {value} if isinstance(value, int) else set()


@pytest.mark.parametrize("layout", ["full", "strip"])
def test_every_amount_on_a_poster_is_one_that_the_game_holds_and_is_at_rest(theme, layout, loaded_theme):
    builder = DrawListBuilder(theme, lambda whole: [(whole, 0)], loaded_theme.lettering.width_of, theme.art)
    stage = Renderer(loaded_theme, Framing(layout, False)).stage
    passing, moving, seen = {}, [], 0
    for item in gallery_items():
        clip = item.clip(theme.design.timings)
        earlier, poster, later = (
            amounts_drawn(builder, builder.draws_of(compose, (clip.moment(item.poster_time(clip) + off), stage)))
            for off in (-FRAME / 2, 0, FRAME / 2)  # The preview goes to the nearest frame.
        )
        seen += len(poster)
        if never_held := {amount for amount, *_ in earlier + poster + later} - numbers_in(item.played[-2:]):
            passing[item.name] = never_held
        if item.poster == "reveal":  # The camera is easing back from the piece that the figure stands on.
            earlier, poster, later = ([amount for amount, *_ in amounts] for amounts in (earlier, poster, later))
        if not earlier == poster == later:
            moving.append(item.name)
    assert seen > len(gallery_items())
    assert passing == {}
    assert moving == []


@pytest.mark.parametrize(
    ("name", "scene"),
    [("chest-title", "title"), ("chest-win", "win"), ("chest-demonstration", "chest"), ("chest-out", "chest")],
)
def test_a_poster_shows_what_its_moment_is_named_for(theme, name, scene):
    item, timings = find_gallery_item(name), theme.design.timings
    clip = item.clip(timings)
    shown = scenes_shown(clip.moment(item.poster_time(clip)), timings, theme.layout("full"))
    assert [showing.scene for showing in shown] == [scene]


def test_a_poster_is_not_hidden_by_a_long_sting(loaded_theme):
    timings = loaded_theme.theme.design.timings.model_copy()
    timings._sting_seconds = [{"sting-win": 6.0}]
    item = find_gallery_item("chest-win")
    clip = item.clip(timings)
    assert clip.moment(item.poster_time(clip)).since_reveal > 6
