"""From arriving states to pixels: when to animate, what to repaint, and what to keep."""

import threading
import weakref

import pytest
from PySide6.QtCore import Qt

from studio.show.public_view import offline_view
from tests.graphics.watched_sprites import WatchedSpriteCache
from tests.pictures import FULL, STILL_THEME, differing, picture, pixels, wait_until_still
from tests.support import PATIENCE, Clock, played, steps, until
from ui.graphics.art import artwork
from ui.graphics.clip import views_of
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.planner import PreparedFrame
from ui.graphics.engine.sprite_kinds import Art, Composite
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.player import Player, work_for
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.durations import duration
from ui.outputs.frame_clock import FrameClock
from ui.outputs.keying import fill_of, key_of
from ui.outputs.screen import Screen

START, LAND, REMOVE, *_ = views_of(steps("boardwalk", "6 5"))


@pytest.fixture
def player(still_theme):
    return Player(Renderer(still_theme, FULL, 360, WatchedSpriteCache(still_theme, 360)), 50)


def shows(player, view, now, at=None):
    """The view is sent as a live one, so that the picture has no "Rehearsal" mark."""
    player.show(read_state(view | {"mode": "live"}), now)
    player.advance(now if at is None else at)
    return player.image


def test_a_board_that_joins_mid_game_replays_nothing(player, still_theme):
    assert differing(shows(player, LAND, 50), picture(still_theme, LAND)) == 0
    assert not player.moving


def test_a_new_beat_is_animated_and_a_repeat_does_not_restart_it(player, still_theme):
    shows(player, START, 0)
    shows(player, LAND, 50)
    assert differing(shows(player, LAND | {"seq": 9, "hold": True}, 51), picture(still_theme, LAND, 1)) == 0


@pytest.mark.parametrize("change", [{"cause": "ruling"}, {"show": "another"}, {"epoch": 2}])
def test_a_ruling_or_another_show_cuts(player, still_theme, change):
    shows(player, START, 0)
    assert differing(shows(player, LAND | change, 50), picture(still_theme, LAND)) == 0


def test_a_take_in_mid_animation_lands_cleanly(player, still_theme):
    shows(player, START, 0)
    shows(player, LAND, 50, at=50.5)
    assert differing(shows(player, REMOVE, 50.5, at=50.6), picture(still_theme, REMOVE, 0.1)) == 0


def test_a_sender_that_gives_only_the_documented_core_still_gets_a_held_back_bank(player, still_theme):
    offer = played("boardwalk", "6 5 continue")
    lost = played("boardwalk", "6 5 continue 3")
    shows(player, offer | {"bank_before": None}, 0)
    assert differing(shows(player, lost | {"bank_before": None}, 50, at=51.5), picture(still_theme, lost, 1.5)) == 0


def test_clear_animates_out_and_show_brings_it_back(player, still_theme):
    shows(player, LAND, 0)
    half_out = shows(player, LAND | {"visible": False}, 50, at=50.3).copy()
    assert differing(half_out, picture(still_theme, LAND))
    assert differing(half_out, picture(still_theme, LAND, visibility=0))
    assert differing(shows(player, LAND, 50.3), half_out) == 0
    player.advance(60)
    assert differing(player.image, picture(still_theme, LAND)) == 0


@pytest.mark.parametrize("framing", [FULL, Framing("strip", True)])
@pytest.mark.parametrize(
    "name", ["boardwalk-start", "boardwalk-win", "boardwalk-loss", "chest-open", "chest-jump", "chest-out"]
)
def test_a_frame_is_the_same_whatever_frames_came_before(loaded_theme, name, framing):
    running = Renderer(loaded_theme, framing, 360)
    alone = Renderer(loaded_theme, framing, 360)
    for index, moment in enumerate(find_gallery_item(name).clip(running.timings).moments(1 / 25)):
        running.paint(moment)
        if index % 7 == 0:
            alone.paint(None)
            assert differing(running.image, alone.picture(moment)) == 0
            assert differing(key_of(running.image), key_of(alone.image)) == 0


@pytest.mark.parametrize("framing", [FULL, Framing("strip", True)])
@pytest.mark.parametrize("name", ["boardwalk-win", "chest-open", "chest-jump"])
def test_frames_planned_ahead_are_right_though_some_are_missed_or_never_looked_at(loaded_theme, name, framing):
    player = Player(Renderer(loaded_theme, framing, 360), 50)
    views = find_gallery_item(name).played
    shows(player, views[-2], 0)
    shows(player, views[-1], 10)
    while not player._queued_plans or player._queued_plans[-1][0] < player.rests_at:
        next(player._planning)
    player.renderer.draw_list = None  # the whole beat has been planned
    for frame in range(505, 500 + int(duration(player.state, player.renderer.timings) * 50), 5):
        for early in (4, 3, 0):
            player.advance((frame - early) / 50)
        afresh = Renderer(loaded_theme, framing, 360, player.renderer.sprites).picture(player.moment(frame / 50))
        # When Qt paints only part of a scaled sprite, it can round a few pixels the other way.
        assert differing(player.image, afresh, 1) == differing(key_of(player.image), key_of(afresh), 1) == 0


def test_sprites_that_change_places_in_the_stack_are_repainted(loaded_theme):
    red, green, blue = (Draw(Art("tag", 80, 80, tint), 100, 100, 1, 1, 0, 1) for tint in ("#f00", "#0f0", "#00f"))
    renderer = Renderer(loaded_theme, FULL)
    stack = PreparedFrame()
    for draws, top in ([red, green], 1), ([green, red], 0), ([blue, red, green], 1), ([green, green, blue], 2):
        plan = renderer.planner.plan_next(stack, draws)
        renderer.paint_plan(plan)
        stack = plan.after
        colour = renderer.image.pixelColor(100, 100).getRgb()[:3]
        assert colour.index(max(colour)) == top


@pytest.mark.parametrize("framing", [FULL, Framing("strip", True)])
def test_a_lone_window_shows_what_the_image_would(qtbot, still_theme, framing):
    clock = Clock()
    frame_clock = FrameClock(still_theme, framing, 50, clock=clock)
    screen = Screen(frame_clock)
    qtbot.addWidget(screen)
    screen.is_only_output = True
    screen.resize(640, 360)
    with qtbot.waitExposed(screen):
        screen.show()
    frame_clock.show_state(read_state(START))
    wait_until_still(qtbot, frame_clock, clock)
    frame_clock.show_state(read_state(LAND))
    for _ in range(12):
        clock.now += 0.2
        qtbot.waitSignal(frame_clock.painted, timeout=PATIENCE * 1000).wait()
        on_screen = screen.screen().grabWindow(screen.winId()).toImage()
        assert differing(on_screen, fill_of(frame_clock.image), 2) == 0
    assert differing(screen.grab().toImage(), fill_of(frame_clock.image), 2) == 0  # as after being uncovered
    clock.now += 60


@pytest.mark.parametrize("axis", ["x", "y"])
def test_motion_is_smooth_below_the_pixel(loaded_theme, axis):
    def point(position):
        return (position, 100) if axis == "x" else (100, position)

    def centre(position):
        def draw(canvas):
            canvas.at(*point(position)).art("confetti", 28, 18, "white")

        renderer = Renderer(loaded_theme, FULL)
        renderer.paint_plan(
            renderer.planner.plan_next(PreparedFrame(), loaded_theme.draw_list_builder.draws_of(draw, ()))
        )
        alphas = [renderer.image.pixelColor(*point(pixel)).alpha() for pixel in range(200)]
        return sum(pixel * alpha for pixel, alpha in enumerate(alphas)) / sum(alphas)

    assert [centre(100 + step / 4) - centre(100) for step in range(5)] == pytest.approx(
        [0, 0.25, 0.5, 0.75, 1], abs=0.07
    )


def test_every_resolution_shows_the_same_picture(loaded_theme):
    small = [
        picture(loaded_theme, REMOVE, height=height).scaledToHeight(90, Qt.TransformationMode.SmoothTransformation)
        for height in (720, 1080, 2160)
    ]
    assert differing(small[0], small[1], 40) == differing(small[2], small[1], 40) == 0


def test_fill_is_the_picture_over_black_and_key_is_its_alpha(loaded_theme):
    image = picture(loaded_theme, LAND, framing=Framing("strip", True), visibility=0.75)
    whole, fill, key = pixels(image), pixels(fill_of(image)), pixels(key_of(image))
    assert len(set(key)) > 100
    assert (key, fill[0::4], fill[2::4]) == (whole[3::4], whole[0::4], whole[2::4])


def test_after_a_rest_no_frame_of_a_usual_game_bakes_its_own_sprite(player):
    shows(player, START | {"phase": "idle", "beat_id": 0}, 0)
    while player.work_ahead(1):
        pass
    renderer = player.renderer
    baked = renderer.sprites.baked
    for item in gallery_items():
        if not item.rules and not item.contestant:
            for moment in item.clip(renderer.timings).moments(1 / 50):
                for draw in renderer.draw_list(moment):
                    assert draw.sprite in renderer.sprites or renderer.sprites[draw.sprite].image.sizeInBytes() < 40_000
    assert renderer.sprites.baked - baked < baked / 4


def test_the_sprite_cache_is_bounded_and_keeps_what_is_in_use(loaded_theme, monkeypatch):
    monkeypatch.setattr("ui.graphics.engine.sprites.CACHE_BYTES", 2_000_000)
    sprites = WatchedSpriteCache(loaded_theme)
    in_use = Art("medal", 100, 100)
    for size in range(100, 400, 10):
        sprites[in_use]
        sprites[Art("glow", size, size, "gold")]
        assert sprites.bytes <= 2_000_000
    assert (in_use in sprites, Art("glow", 100, 100, "gold") in sprites, sprites.baked) == (True, False, 31)


def test_a_large_sprite_outlasts_small_ones_but_large_ones_are_bounded_too(loaded_theme, monkeypatch):
    monkeypatch.setattr("ui.graphics.engine.sprites.CACHE_BYTES", 6_000_000)
    sprites = WatchedSpriteCache(loaded_theme)
    large = Art("glow", 700, 700, "gold")
    for sprite in (large, *(Art("glow", size, size, "gold") for size in range(300, 360, 2))):
        sprites[sprite]
    assert large in sprites
    for size in range(702, 720, 2):
        sprites[Art("glow", size, size, "gold")]
        assert sprites.bytes <= 6_000_000


@pytest.mark.parametrize("size", [(1366, 768), (1600, 900), (1024, 576), (854, 480)])
def test_the_picture_fills_a_wide_monitor_to_its_edges(qtbot, still_theme, size):
    screen = Screen(FrameClock(still_theme, FULL, 50), background="magenta")
    qtbot.addWidget(screen)
    screen.resize(*size)
    with qtbot.waitExposed(screen):
        screen.show()
    qtbot.waitUntil(lambda: not screen.frame_clock.player.moving, timeout=PATIENCE * 1000)
    grabbed = screen.grab().toImage()
    assert max(grabbed.pixelColor(x, y).red() for x in (0, size[0] - 1) for y in (0, size[1] - 1)) < 60


def is_asleep(frame_clock):
    """Nothing is moving, and nothing is left to bake."""
    return not frame_clock._timer.isActive()


def test_a_picture_at_rest_is_not_repainted(qtbot, still_theme):
    class Counting(Screen):
        painted = 0

        def paintEvent(self, event):
            self.painted += 1
            super().paintEvent(event)

    clock = Clock()
    frame_clock = FrameClock(still_theme, FULL, 60, clock=clock)
    screen = Counting(frame_clock)
    qtbot.addWidget(screen)
    screen.resize(320, 180)
    with qtbot.waitExposed(screen):
        screen.show()
    for view in (START, LAND):
        frame_clock.show_state(read_state(view))
    clock.now += 60
    wait_until_still(qtbot, frame_clock, clock)
    qtbot.waitUntil(lambda: is_asleep(frame_clock), timeout=PATIENCE * 1000)
    painted = screen.painted
    frame_clock.show_state(read_state(LAND | {"seq": 99, "hold": True}))
    assert not is_asleep(frame_clock)
    qtbot.waitUntil(lambda: is_asleep(frame_clock), timeout=PATIENCE * 1000)
    assert screen.painted == painted > 0


def test_missed_frames_are_counted_but_not_a_rest(qtbot, still_theme):
    clock = Clock()
    frame_clock = FrameClock(still_theme, FULL, 50, clock=clock)

    def frame_after(seconds):
        clock.now += seconds
        qtbot.waitSignal(frame_clock.ticked, timeout=PATIENCE * 1000).wait()

    frame_clock.show_state(read_state(START))
    frame_after(0.01)
    clock.now += 600
    frame_clock.show_state(read_state(LAND))
    for seconds in (0, 0.02, 0.02, 0.06):
        frame_after(seconds)
    assert (frame_clock.frames, frame_clock.late) == (5, 2)
    frame_after(60)


@pytest.mark.parametrize(("game", "before", "move"), [("boardwalk", "6", 5), ("chest", "A continue", 4)])
def test_the_first_frame_of_a_pending_move_is_baked_before_its_take(still_theme, game, before, move):
    sprites = WatchedSpriteCache(still_theme)
    player = Player(Renderer(still_theme, FULL, sprites=sprites), 50)
    player.show(read_state(played(game, before) | {"pending": move}), 0)
    player.advance(0)
    while work_for(1, player._baking_for_a_take):
        pass
    taken = steps(game, f"{before} {move}")[len(steps(game, before))]
    baked = sprites.baked
    player.show(read_state(offline_view(taken, 99)), 1)
    player.advance(1.02)
    assert (player.state.moved, sprites.baked) == (True, baked)


@pytest.mark.parametrize("repaints", [True, False])
def test_a_beat_is_painted_within_the_present_frame_only_for_outputs_that_can_take_it(qtbot, still_theme, repaints):
    clock = Clock()
    frame_clock = FrameClock(still_theme, FULL, 50, 360, clock)
    frame_clock.repaints_for_a_beat = repaints
    frame_clock.show_state(read_state(START))
    wait_until_still(qtbot, frame_clock, clock)
    frame_clock.show_state(read_state(LAND))
    clock.now += 0.3
    qtbot.waitSignal(frame_clock.ticked, timeout=PATIENCE * 1000).wait()
    before, ticks, turns = frame_clock.image.copy(), [], []
    frame_clock.ticked.connect(ticks.append)
    frame_clock.background_work.append(turns.append)
    frame_clock.show_state(read_state(played("boardwalk", "6 5") | {"beat_id": 99}))
    qtbot.waitUntil(lambda: bool(turns), timeout=PATIENCE * 1000)
    assert (frame_clock.image != before, ticks) == (repaints, [])
    clock.now += 60


def test_a_theme_that_cannot_be_drawn_leaves_the_last_picture_and_a_replaced_one_is_freed(qtbot, still_theme):
    clock = Clock()
    frame_clock = FrameClock(still_theme, FULL, 50, 360, clock)
    broken = LoadedTheme(STILL_THEME)
    broken.lettering.bake = None
    frame_clock.show_state(read_state(LAND))
    wait_until_still(qtbot, frame_clock, clock)
    frame_clock.change_theme_or_size(broken)
    qtbot.waitUntil(lambda: "could not be drawn" in frame_clock.fault, timeout=PATIENCE * 1000)
    assert frame_clock.image == picture(still_theme, LAND, rehearsal_mark=True)
    sprites = weakref.ref(frame_clock.renderer.sprites)
    frame_clock.change_theme_or_size(size=180)
    qtbot.waitUntil(lambda: sprites() is None, timeout=PATIENCE * 1000)


@pytest.fixture
def slow_art():
    """Calling it keeps the art thread busy, until the event that it returns is set."""
    released = threading.Event()

    def occupy():
        artwork._art_thread.submit(released.wait, PATIENCE)
        return released

    yield occupy
    released.set()


def play_until_whole(player, now):
    until(lambda: player.advance(now) or not (player.plan.after.has_stand_ins or player._needs_frame))
    return player.image


def test_an_animation_does_not_wait_for_art_and_gets_it_when_it_is_ready(still_theme, slow_art):
    player = Player(Renderer(LoadedTheme(STILL_THEME), FULL, 360, live=True), 50)
    shows(player, START, 0)
    play_until_whole(player, 0)
    released = slow_art()
    frames = [shows(player, LAND, 50, at=50.3).copy(), shows(player, LAND, 50, at=51.4).copy()]
    assert player.plan.after.has_stand_ins and differing(*frames)
    released.set()
    assert differing(play_until_whole(player, 51.4), picture(still_theme, LAND, 1.4)) == 0


def test_an_idle_picture_never_freezes_for_art(slow_art):
    player = Player(Renderer(LoadedTheme(), FULL, 360, live=True), 50)
    shows(player, START, 0)
    before = play_until_whole(player, 0).copy()
    slow_art()
    player.advance(4.5)  # A glint is crossing the picture, and its art has not been drawn.
    assert player.plan.after.has_stand_ins and differing(before, player.image)
    assert player.moving and not player._needs_frame


def test_a_first_picture_comes_whole_unless_its_art_takes_very_long(slow_art):
    player = Player(Renderer(LoadedTheme(STILL_THEME), FULL, 360, live=True), 50)
    slow_art()
    assert not any(pixels(shows(player, LAND, 0, at=1))) and player.moving
    assert any(pixels(shows(player, LAND, 0, at=4))) and player.moving


def test_the_old_theme_plays_on_until_the_new_one_is_ready(qtbot, still_theme, slow_art):
    clock = Clock()
    frame_clock = FrameClock(still_theme, FULL, 50, 360, clock)
    frame_clock.show_state(read_state(START))
    wait_until_still(qtbot, frame_clock, clock)
    new_theme = LoadedTheme(STILL_THEME)
    released = slow_art()
    frame_clock.change_theme_or_size(new_theme)
    frame_clock.show_state(read_state(START | {"visible": False}))
    wait_until_still(qtbot, frame_clock, clock)
    assert frame_clock.renderer.loaded_theme is still_theme
    released.set()
    qtbot.waitUntil(lambda: frame_clock.renderer.loaded_theme is new_theme, timeout=PATIENCE * 1000)
    assert frame_clock.image == picture(still_theme, START, visibility=0)


def test_art_that_two_sprites_share_is_kept_until_both_have_it(qapp, slow_art):
    sprites = Renderer(LoadedTheme(STILL_THEME), FULL, 108, live=True).sprites
    twins = [Draw(Art("glow", width, 200), 0, 0, 1, 1, 0, 1) for width in (200, 201)]  # Both come to 20 pixels.
    until(lambda: sprites.has_art(twins))
    slow_art()
    assert [sprites[twin.sprite].is_stand_in for twin in twins] == [False, False]


def test_a_stand_in_is_never_baked_into_a_group_for_good(qapp, slow_art):
    def inner(canvas):
        canvas.art("glow", 800)

    def outer(canvas):
        canvas.composite(inner)  # Baking this frees its large part, which must then be drawn again.
        canvas.art("glow", 800)

    theme = LoadedTheme(STILL_THEME)
    sprites = Renderer(theme, FULL, live=True).sprites
    group = Composite(outer, ())
    until(lambda: sprites.has_art([Draw(group, 0, 0, 1, 1, 0, 1)]))
    released = slow_art()
    assert sprites[group].is_stand_in
    released.set()
    until(lambda: not sprites[group].is_stand_in)
    assert sprites[group].image == Renderer(theme, FULL).sprites[group].image
