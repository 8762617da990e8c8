"""What a viewer must be able to tell from the picture."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from studio.games.game import Outcome
from studio.settings.theme_files import SHIPPED
from tests.pictures import differing, drawn_words, picture, pixels
from tests.support import played, steps
from ui.graphics.checks.theme_check import audit
from ui.graphics.clip import views_of
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item, gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment

FIRST_SEASIDE = Path(__file__).parents[1] / "fixtures" / "themes" / "first-seaside"
GAMES = ("boardwalk", "chest")
SCREENS = ("full", "wall", "tall")
on_air_layouts = pytest.mark.parametrize("layout", [*SCREENS, "strip"])
both_games = pytest.mark.parametrize("game", GAMES)


def last_view(name):
    return find_gallery_item(name).played[-1]


def mean_colour(loaded_theme, view, layout, time=AT_REST):
    thumbnail = picture(loaded_theme, view, time, Framing(layout), height=108)
    blue, green, red, _ = np.frombuffer(pixels(thumbnail), np.uint8).reshape(-1, 4).mean(axis=0)
    return red, green, blue


def share_of_gold(loaded_theme, view, layout, time=AT_REST):
    thumbnail = picture(loaded_theme, view, time, Framing(layout), height=108)
    blue, green, red, _ = np.frombuffer(pixels(thumbnail), np.uint8).reshape(-1, 4).astype(int).T
    return ((red > green) & (green > blue + 30) & (green > 130)).mean()


@both_games
@pytest.mark.parametrize("layout", SCREENS)
def test_a_win_is_gold_within_half_a_second_a_stop_is_warm_and_a_loss_is_dark(loaded_theme, game, layout):
    won = last_view(f"{game}-win")
    for time in (won["reveal_ms"] / 1000 + 0.5, AT_REST):
        assert share_of_gold(loaded_theme, won, layout, time) > 0.25
    for name in ("stop", "continue"):
        assert share_of_gold(loaded_theme, last_view(f"{game}-{name}"), layout) < 0.16
    stop, loss, waiting = (
        mean_colour(loaded_theme, last_view(f"{game}-{name}"), layout) for name in ("stop", "loss", "continue")
    )
    assert stop[2] < stop[0] < 90
    assert max(loss) < 40
    assert sum(loss) < 0.6 * sum(waiting)


@both_games
@on_air_layouts
@pytest.mark.parametrize("name", ["start", "offer", "continue", "win"])
def test_the_picture_never_stands_still_while_a_game_waits_or_a_winner_celebrates(loaded_theme, game, layout, name):
    renderer = Renderer(loaded_theme, Framing(layout, transparent=layout == "strip"), 108)
    state = read_state(last_view(f"{game}-{name}"))
    assert renderer.keeps_moving(state)
    pictures = [renderer.picture(Moment(state, clock=1000 + quarter / 4)) for quarter in range(20)]
    assert all(differing(earlier, later, 1) for earlier, later in itertools.pairwise(pictures))


@on_air_layouts
def test_without_idle_motion_a_board_at_rest_is_one_picture(theme, layout):
    renderer = Renderer(LoadedTheme(theme("idle_motion = false")), Framing(layout), 108)
    for item in gallery_items():
        state = read_state(item.played[-1])
        assert not renderer.keeps_moving(state)
        assert renderer.draw_list(Moment(state, clock=7.3)) == renderer.draw_list(Moment(state, 60, clock=1000))


@on_air_layouts
def test_an_offer_spells_out_the_stake(loaded_theme, layout):
    street = drawn_words(loaded_theme, played("boardwalk", "6 5"), layout)
    assert {"$17,000", "1 in 6", "Win $100,000", "3 in 6", "2 in 6", "Lose it all"} <= street
    chests = drawn_words(loaded_theme, last_view("chest-offer"), layout)
    assert {"$18,000", "4 in 8", "Up to $30,000", "Lose it all"} <= chests


def test_the_strip_says_how_far_boardwalk_is_and_how_many_chests_are_safe(loaded_theme):
    assert "13 To go" in drawn_words(loaded_theme, played("boardwalk"), "strip")
    assert "4 of 8 safe" in drawn_words(loaded_theme, last_view("chest-continue"), "strip")


def test_the_strip_shows_a_removal_that_is_outside_its_six_sections(loaded_theme):
    view = played("boardwalk", "6 5 continue 4 continue") | {"position": 1, "from": 1}
    strip = Framing("strip", True)
    assert differing(*(picture(loaded_theme, view | {"removed": removed}, framing=strip) for removed in ([], [16])))


@pytest.mark.parametrize("theme_name", ["default", "seaside"])
def test_the_keyed_strip_never_draws_above_the_middle_of_the_frame(qapp, theme_name):
    renderer = Renderer(LoadedTheme(SHIPPED / theme_name), Framing("strip", True), 108)
    for item in gallery_items():
        for moment in item.clip(renderer.timings).moments(0.15, rehearsal_mark=True):
            if renderer.paint(moment):
                upper_half = pixels(renderer.image)[: renderer.image.sizeInBytes() // 2]
                assert not upper_half.strip(b"\0"), item.name


@both_games
@pytest.mark.parametrize("layout", [*SCREENS, "strip", "host"])
@pytest.mark.parametrize(("name", "word"), [("win", "Winner!"), ("stop", "Takes home")])
def test_no_passing_figure_stands_beside_the_word_for_the_prize(loaded_theme, game, layout, name, word):
    view = last_view(f"{game}-{name}")
    prize = loaded_theme.theme.money(view["bank"])
    frames = [drawn_words(loaded_theme, view, layout, step / 20, faded=True) for step in range(100)]
    with_the_word = [words for words in frames if word in words]
    assert with_the_word
    assert {amount for words in with_the_word for amount in words.counters} == {prize}


@on_air_layouts
@pytest.mark.parametrize("reveal", [1.9, 2.5, AT_REST])
def test_a_demonstration_that_would_have_won_cannot_be_taken_for_a_win(loaded_theme, layout, reveal):
    view = last_view("boardwalk-demonstration")
    words = drawn_words(loaded_theme, view, layout, reveal)
    assert view["bank"] == 100_000
    assert "Winner!" not in words
    assert ("Demonstration · keeps $17,000" in words) == (reveal != AT_REST)
    assert mean_colour(loaded_theme, view, layout, reveal)[0] < 90
    if reveal == AT_REST:
        assert words.counters == ["$17,000"] and "Takes home" in words


@on_air_layouts
@pytest.mark.parametrize("outcome", [Outcome.VOID, Outcome.DISQUALIFIED])
def test_a_game_that_is_thrown_out_goes_to_the_slate(loaded_theme, layout, outcome):
    (view,) = views_of([steps("boardwalk", "6 5")[-1].ended_by_ruling(outcome)], "Alex Example")
    assert drawn_words(loaded_theme, view, layout) == drawn_words(loaded_theme, last_view("slate"), layout)


def test_the_first_releases_second_theme_passes_the_check_in_the_layouts_it_was_made_for(qapp):
    items = [find_gallery_item(name) for name in ("boardwalk-offer", "chest-offer", "boardwalk-longest-name")]
    faults = [fault for faults in audit(LoadedTheme(FIRST_SEASIDE), items) for fault in faults]
    # It was made before there was a wall, where its pale captions stand on a pale sky.
    assert [(fault.check, fault.key, fault.layout) for fault in faults] == [("contrast", "text.caption", "wall")]
