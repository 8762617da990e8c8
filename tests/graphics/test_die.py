"""The die: its picture, its throw, and the sounds that follow it."""

import itertools
import re

import numpy as np
import pytest
from PySide6.QtGui import QPainter

from studio.games.hops import DIE_LANDS
from ui.graphics.art.images import blank
from ui.graphics.checks.pixels import ALPHA, levels_of
from ui.graphics.checks.subjects import parts_of
from ui.graphics.engine.painter import PlacedImage, paint_images
from ui.graphics.engine.sprite_kinds import Art, Composite
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.gallery import find_gallery_item
from ui.graphics.player import Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.boardwalk.cube import draw_cube
from ui.graphics.scenes.boardwalk.tumble import RESTING, throw_sounds, thrown_pose
from ui.graphics.scenes.shared.stage import Framing

SIZE = 120
POSES = [thrown_pose(time / 20, 1.8) for time in range(2, 26)]
RED_FACE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="#f00"/></svg>'


def pictures(loaded_theme, poses, front=5):
    """Yields the die alone in each pose, on a clear ground."""
    sprites = SpriteCache(loaded_theme, 1)
    for pose in poses:
        draws = loaded_theme.draw_list_builder.draws_of(draw_cube, (front, SIZE, pose), (SIZE, SIZE, 1, 1, 1))
        image = blank(2 * SIZE, 2 * SIZE)
        with QPainter(image) as painter:
            paint_images(painter, [PlacedImage(draw, sprites[draw.sprite], 1) for draw in draws])
        yield levels_of(image)


@pytest.fixture
def with_a_red_five(theme):
    (theme() / "art" / "die-5.svg").write_text(RED_FACE)
    return LoadedTheme(theme())


def test_nothing_shows_through_the_die_in_any_pose(loaded_theme, with_a_red_five):
    for picture in itertools.chain(pictures(loaded_theme, POSES), pictures(with_a_red_five, POSES)):
        alpha = picture[..., ALPHA]
        inside = np.lib.stride_tricks.sliding_window_view(alpha > 0.2, (7, 7)).all(axis=(2, 3))
        assert alpha[3:-3, 3:-3][inside].min() > 0.93


def test_its_outline_is_smooth_in_any_pose(loaded_theme):
    """A jagged edge moves by whole pixels from one row to the next, and a smooth one by nearly the same fraction."""
    for picture in pictures(loaded_theme, POSES):
        widths = picture[..., ALPHA].sum(axis=1)
        middle = widths[widths > 0][10:-10]
        assert np.percentile(np.abs(np.diff(middle, 2)), 80) < 0.35


def test_a_themes_own_face_is_the_face_that_lands(with_a_red_five):
    (picture,) = pictures(with_a_red_five, [RESTING])
    assert sorted(picture[SIZE, SIZE, :ALPHA]) == pytest.approx([0, 0, 1], abs=0.02)


@pytest.mark.parametrize("roll", range(1, 7))
def test_at_rest_only_the_rolled_face_has_its_pips_at_full_strength(loaded_theme, roll):
    draws = loaded_theme.draw_list_builder.draws_of(draw_cube, (roll, SIZE, RESTING, 1.0))
    plain = [draw.sprite for draw in draws if isinstance(draw.sprite, Composite) and draw.opacity > 0.5]
    parts = [part.sprite for composite in plain for part in loaded_theme.parts_of(composite)]
    assert sum(isinstance(part, Art) and part.name == "die-pip" for part in parts) == roll


@pytest.mark.parametrize("reveal", [1.0, 1.8, 5, 60])
def test_each_knock_is_heard_as_the_die_meets_the_floor(reveal):
    _, *bounces, (lands, _) = throw_sounds(reveal)
    assert len(bounces) == 3
    for at, _ in bounces:
        before, then, after = (thrown_pose(at + offset, reveal).lift for offset in (-0.01, 0, 0.01))
        assert min(before, after) > then == pytest.approx(0, abs=1e-6)
    assert thrown_pose(lands - 0.02, reveal).roll < -3
    assert thrown_pose(lands, reveal).roll == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("reveal", [0, 0.001, 0.2, 1.8, 60])
def test_the_throw_is_over_by_the_reveal(reveal):
    assert thrown_pose(reveal, reveal) == RESTING
    assert max(at for at, _ in throw_sounds(reveal)) <= reveal * DIE_LANDS


@pytest.mark.parametrize("reveal", [1.8, 8])
def test_the_die_never_jumps_from_one_pose_to_another(reveal):
    poses = np.array([thrown_pose(time, reveal) for time in np.arange(0, reveal, 0.001)])
    assert np.abs(np.diff(poses, axis=0)).max() < 1  # degrees in a millisecond


def test_what_is_baked_before_a_take_holds_all_the_art_of_the_tumble(loaded_theme):
    renderer = Renderer(loaded_theme, Framing(), 18)
    clip = find_gallery_item("boardwalk-roll").clip(renderer.timings)
    player = Player(renderer, 60)
    player.show(clip.moment(0).state, 0)
    tumble = [clip.moment(clip.starts[1] + step / 20) for step in range(36)]

    def die_art(moments):
        draws = (draw for moment in moments for draw in renderer.draw_list(moment))
        sprites = {part.sprite for draw in draws for part in parts_of(loaded_theme.draw_list_builder, draw)}
        return {sprite for sprite in sprites if isinstance(sprite, Art) and re.match(r"die-\D", sprite.name)}

    assert set() < die_art(tumble) <= die_art(player.moments_after_a_take())
