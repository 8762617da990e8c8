"""What a full sprite cache keeps, so that no frame has to bake it."""

import pytest

from tests.graphics.watched_sprites import WatchedSpriteCache
from tests.pictures import FULL
from tests.support import played
from ui.graphics.engine.sprite_kinds import Art, Composite
from ui.graphics.player import Player, work_for
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import read_state

HEIGHT = 108
LARGE = [Art("glow", side, side, "gold") for side in range(7000, 7240, 20)]  # about 2 MB each, at that height


@pytest.fixture
def sprites(loaded_theme, monkeypatch):
    monkeypatch.setattr("ui.graphics.engine.sprites.CACHE_BYTES", 9_000_000)
    return WatchedSpriteCache(loaded_theme, HEIGHT)


def test_large_sprites_that_are_no_longer_used_make_way_for_new_ones(sprites):
    for sprite in LARGE[:6]:
        sprites[sprite]
    assert [sprite in sprites for sprite in LARGE[:6]] == [False, False, True, True, True, True]


def test_reservations_are_kept_until_they_end_but_cannot_fill_the_cache(sprites):
    for sprite in LARGE[:4]:
        sprites[sprite]
        sprites.reserve(sprite)
    for sprite in LARGE[4:8]:
        sprites[sprite]
    assert [sprite in sprites for sprite in LARGE[:4]] == [True, True, True, False]
    sprites.end_reservations()
    for sprite in LARGE[8:]:
        sprites[sprite]
    assert LARGE[0] not in sprites


def test_an_opens_first_frame_is_baked_while_the_last_game_ends_and_outlasts_other_baking(loaded_theme, sprites):
    player = Player(Renderer(loaded_theme, FULL, HEIGHT, sprites), 50)
    player.show(read_state(played("boardwalk", "6 5 continue 3")), 0)
    while work_for(1, player._baking_for_a_take):
        pass
    for sprite in LARGE[:6]:
        sprites[sprite]
    baked = sprites.baked
    assert player.show(read_state(played("chest", "") | {"beat_id": 99}), 1)
    player.advance(1.02)
    assert sprites.baked == baked


def test_an_opens_titles_are_ready_for_a_start_over_an_unfinished_game(loaded_theme, sprites):
    player = Player(Renderer(loaded_theme, FULL, HEIGHT, sprites), 50)
    player.show(read_state(played("boardwalk", "6")), 0)
    while work_for(1, player._baking_titles):
        pass
    player.show(read_state(played("boardwalk", "6 5")), 1)
    for side in range(1000, 1400, 2):  # enough small ones to push out all that is not reserved
        sprites[Art("glow", side, side, "gold")]
    player.show(read_state(played("chest", "") | {"beat_id": 99}), 2)
    titles = [draw.sprite for draw in player.renderer.draw_list(player.moment(2.02))]
    titles = [sprite for sprite in titles if isinstance(sprite, Composite)]
    assert titles
    assert [title for title in titles if title not in sprites] == []


def test_working_ahead_stops_at_the_next_sprite_when_a_state_arrives(loaded_theme, sprites, monkeypatch):
    player = Player(Renderer(loaded_theme, FULL, HEIGHT, sprites), 50)
    player.show(read_state(played("boardwalk", "6")), 0)
    player.advance(0)
    baked = sprites.baked
    monkeypatch.setattr(player.state_is_waiting, "is_set", lambda: sprites.baked > baked)
    assert player.work_ahead(60)
    assert sprites.baked == baked + 1


def test_a_sprite_that_is_reserved_twice_takes_its_room_once(sprites):
    for sprite in (LARGE[0], *LARGE[:3]):
        sprites[sprite]
        sprites.reserve(sprite)
    for sprite in LARGE[3:7]:
        sprites[sprite]
    assert [sprite in sprites for sprite in LARGE[:3]] == [True, True, True]


def test_large_art_that_was_asked_for_and_never_used_is_let_go_after_a_whole_state(loaded_theme, sprites):
    def ask():
        return loaded_theme.artwork.start(Art("glow", 730, 730, "gold"), 1)

    drawing = ask()
    drawing.result()
    sprites.end_reservations()
    assert ask() is drawing
    sprites.end_reservations()
    sprites.end_reservations()
    assert ask() is not drawing


def test_a_dropped_sprite_is_baked_again_only_once_nothing_holds_its_image(sprites):
    held = sprites[LARGE[0]]
    for sprite in LARGE[1:6]:
        sprites[sprite]
    assert LARGE[0] not in sprites
    assert (sprites[LARGE[0]], sprites.baked) == (held, 6)
    sprites[LARGE[1]]
    assert sprites.baked == 7


def test_a_player_that_does_not_bake_ahead_rests_with_its_picture(loaded_theme):
    player = Player(Renderer(loaded_theme, FULL._replace(rests=True), HEIGHT), 50)
    player.bakes_ahead = False
    player.show(read_state(played("boardwalk", "6")), 0)
    player.advance(0)
    baked = player.renderer.sprites.bytes
    assert not player.work_ahead(1)
    assert player.renderer.sprites.bytes == baked
    player.bakes_ahead = True
    while player.renderer.sprites.bytes == baked and player.work_ahead(0.01):
        pass
    assert player.renderer.sprites.bytes > baked
