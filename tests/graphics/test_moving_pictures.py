"""A logo, or any other picture, that is moving art."""

import shutil

import pytest
from PIL import Image

from tests.pictures import differing
from tests.support import played, until
from tests.videos import flat, number_shown, numbered, numbered_colour, write_video
from ui.graphics.checks.theme_check import audit
from ui.graphics.clip import Clip
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.moving_pictures import MOST_PICTURES, PictureMover
from ui.graphics.engine.sprite_kinds import Composite, MovingPicture, Silhouette
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.video.reader import Reader

HEIGHT = 108
STATE = read_state(played("boardwalk", "6"))
BADGE = """format = 2
[layouts.bare]
canvas = [1920, 1080]
[layouts.bare.game]
badge = { picture = "badge", box = [%s], layer = 50 }
"""
MIDDLE = (96, 54)


def with_badge(theme, frames, kind="png", box="760, 340, 400, 400", first_line=""):
    folder = theme(first_line + BADGE % box)
    write_video(folder / "art" / "badge", frames, kind)
    return folder


def renderer_of(folder, live=False, **framing):
    return Renderer(LoadedTheme(folder), Framing("bare", transparent=True, **framing), HEIGHT, live=live)


def at_frame(number):
    return Moment(STATE, clock=number / 30)


@pytest.mark.parametrize("kind", ["png", "prores"])
def test_a_picture_loops_on_the_idle_clock(theme, kind):
    renderer = renderer_of(with_badge(theme, numbered(10), kind))
    assert [number_shown(renderer.picture(at_frame(number)), *MIDDLE) for number in (7, 3, 14, 0)] == [7, 3, 4, 0]


def test_a_frame_is_drawn_just_as_the_same_still_would_be(theme):
    folder = with_badge(theme, [flat((200, 40, 90, 128))] * 10)
    assert (
        differing(renderer_of(folder).picture(at_frame(4)), renderer_of(folder, rests=True).picture(at_frame(0))) == 0
    )


def test_it_keeps_its_own_shape_beside_a_still_of_another(theme):
    folder = with_badge(theme, numbered(10, size=(64, 32)))
    Image.new("RGB", (10, 40)).save(folder / "art" / "badge.png")
    (fit,) = [draw.sprite.fit for draw in renderer_of(folder).draw_list(at_frame(1)) if draw.sprite[0] == "badge"][:1]
    assert (fit.width, fit.height) == (40, 20)


@pytest.mark.parametrize(("first_line", "rests"), [("idle_motion = false\n", False), ("", True)])
def test_it_is_its_first_frame_where_nothing_idles(theme, first_line, rests):
    renderer = renderer_of(with_badge(theme, numbered(10), first_line=first_line), rests=rests)
    assert number_shown(renderer.picture(at_frame(7)), *MIDDLE) == 0


@pytest.mark.parametrize("idle_motion", ["true", "false"])
def test_a_logo_plays_from_its_start_on_the_title_card(theme, idle_motion):
    folder = theme(f"format = 2\nidle_motion = {idle_motion}")
    write_video(folder / "art" / "logo", numbered(97), "vp8")
    renderer = Renderer(LoadedTheme(folder), Framing(), HEIGHT)
    views = [played("chest", "") | {"beat_id": 7, "beat": "continue"}, played("boardwalk", "")]
    clip = Clip(views, renderer.timings, times=[0, 10])
    draws = renderer.draw_list(clip.moment(11.5))
    assert {draw.sprite.number for draw in draws if isinstance(draw.sprite, MovingPicture)} == {45}


def draw_sandwich(canvas):
    canvas.art("panel", 900, 700)
    canvas.at(100, -60).art("badge", 400, 400, rotation=20)
    canvas.at(100).art("medal", 200)


@pytest.mark.parametrize("placement", [(1, 1, 0, 1, 0), (0.8, 1.3, 30, 1, 0.2)])
def test_a_composite_that_holds_moving_art_is_shaded_and_turned_as_it_would_be_whole(theme, placement):
    renderer = renderer_of(with_badge(theme, [flat((200, 40, 90, 255))] * 10))
    whole = Draw(Composite(draw_sandwich, ()), 960, 540, *placement)
    draws = [whole, whole._replace(sprite=Silhouette("#000000", whole.sprite), opacity=0.6)]
    moving = PictureMover(renderer.loaded_theme, renderer.layout, renderer.sprites.scale).set_in_motion(draws, 0.1)
    assert [type(draw.sprite.still).__name__ for draw in moving if isinstance(draw.sprite, MovingPicture)] == [
        "Art",
        "Silhouette",
    ]
    renderer.paint_draws(draws)
    baked = renderer.image.copy()
    renderer.paint_draws(moving)
    assert differing(renderer.image, baked) < 500  # only along the edges. The badge alone has over 2,000 values.


@pytest.mark.parametrize(("side", "moving"), [(10, MOST_PICTURES), (1000, 4)])
def test_pictures_beyond_the_limits_stand_still(theme, side, moving):
    renderer = renderer_of(with_badge(theme, numbered(10)))
    draws = renderer.loaded_theme.draw_list_builder.draws_of(
        lambda canvas: [canvas.art("badge", side + step) for step in range(40)], ()
    )
    moved = PictureMover(renderer.loaded_theme, renderer.layout, 1).set_in_motion(draws, 0)
    assert sum(isinstance(draw.sprite, MovingPicture) for draw in moved) == moving


def shown_live(renderer, number):
    until(lambda: renderer.sprites.is_ready(renderer.draw_list(at_frame(number))))
    return number_shown(renderer.picture(at_frame(number)), *MIDDLE)


def test_a_live_picture_decodes_each_frame_only_once(theme, monkeypatch):
    renderer = renderer_of(with_badge(theme, numbered(10), "vp9"), live=True)
    decoded, decode = [], Reader.image
    monkeypatch.setattr(Reader, "image", lambda reader, index: decoded.append(index) or decode(reader, index))
    assert [shown_live(renderer, number) for number in range(25)] == [number % 10 for number in range(25)]
    assert decoded == list(range(10))


def test_a_live_picture_whose_files_have_gone_is_its_still_and_is_reported(theme):
    folder = with_badge(theme, numbered(10))
    renderer = renderer_of(folder, live=True)
    shutil.rmtree(folder / "art" / "badge")
    assert shown_live(renderer, 6) == 0
    assert "badge" in renderer.sprites.videos.fault


def test_a_picture_that_starts_empty_needs_a_still(theme):
    folder = with_badge(theme, [flat(numbered_colour(0, alpha)) for alpha in range(0, 250, 25)])
    assert ["Put a badge.png beside it" in warning for warning in LoadedTheme(folder).warnings] == [True]
    Image.new("RGB", (64, 36)).save(folder / "art" / "badge.png")
    assert LoadedTheme(folder).warnings == []


@pytest.mark.parametrize(("box", "keys"), [("0, 0, 300, 300", []), ("0, 0, 1600, 900", ["art/badge"])])
def test_a_flashing_picture_fails_if_it_is_drawn_large(theme, monkeypatch, box, keys):
    items = [find_gallery_item("boardwalk-offer")]
    monkeypatch.setattr("ui.graphics.checks.video_flashes.gallery_items", lambda: items)
    folder = with_badge(theme, [flat((level, level, level, 255)) for level in (0, 0, 255, 255) * 3], box=box)
    faults = next(audit(LoadedTheme(folder), [find_gallery_item("slate")] * 2, "bare"))
    assert [fault.key for fault in faults if fault.check == "flashes"] == keys
