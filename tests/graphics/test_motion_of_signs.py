"""A sign that is up for part of a beat has its own way in and out, and the check warns of a motion that is wasted."""

import pytest

from tests.graphics.test_motion import Board, view
from ui.graphics.checks.motion_warnings import motion_warnings
from ui.graphics.gallery import find_gallery_item
from ui.graphics.scenes.compose import read_state
from ui.graphics.theme.reading import read_theme
from ui.preview.editing.layout_editor import Target
from ui.preview.editing.on_screen import OnScreen
from ui.preview.timeline.motion_finder import find_motion

SIGNS = [("full", "chest", "jump", "chest-jump"), ("strip", "boardwalk", "removal", "boardwalk-remove")]
HEAD = "format = 2\nidle_motion = false\n"


def is_drawn(board, time, scene, name):
    renderer = board.renderer
    return OnScreen(renderer.loaded_theme, board.clip.moment(time), renderer.stage).is_drawn(scene, name)


@pytest.mark.parametrize(("layout", "game", "sign", "item"), SIGNS)
def test_a_sign_enters_and_leaves_as_its_theme_says_and_a_take_ends_it(theme, layout, game, sign, item):
    ways = "enter = { opacity = 0, delay = 0.8, seconds = 0 }, leave = { delay = 2, seconds = 0 }"
    folder = theme(f"{HEAD}[layouts.{layout}.{game}]\n{sign} = {{ {ways} }}")
    board = Board(folder, (0, view(item)), layout=layout)
    settled = read_state(view(item)).settling_seconds(board.renderer.timings)
    times = (0.75, settled - 0.35, settled + 1.5, settled + 2.1)
    assert [is_drawn(board, time, game, sign) for time in times] == [False, True, True, False]
    assert settled + 1.5 < board.clip.rests[0] < settled + 2.1

    overtaken = Board(folder, (0, view(item)), (settled, view(f"{game}-continue")), layout=layout)
    assert not is_drawn(overtaken, settled + 0.01, game, sign)


@pytest.mark.parametrize(("layout", "game", "sign", "item"), SIGNS)
def test_the_preview_goes_to_a_moment_that_has_the_sign(theme, layout, game, sign, item):
    read = read_theme(theme(HEAD))
    found = find_motion(Target(game, sign), "enter", read.layout(layout), read.design.timings, game)
    assert found == find_gallery_item(item)


def test_a_sign_on_the_hosts_monitor_is_up_only_for_its_stay(theme):
    folder = theme(f"{HEAD}[layouts.host.chest]\njump = {{ box = [0, 0, 900, 400], leave = {{ delay = 4 }} }}")
    board = Board(folder, (0, view("chest-jump")), layout="host")
    settled = read_state(view("chest-jump")).settling_seconds(board.renderer.timings)
    assert [is_drawn(board, time, "chest", "jump") for time in (1, settled)] == [True, False]


def test_an_empty_element_is_not_taken_for_drawn_while_the_others_build(theme):
    board = Board(theme(f'{HEAD}[classic]\nfull = ["title"]'), (0, view("chest-title")))
    assert [is_drawn(board, 0.4, "title", name) for name in ("photo", "title")] == [False, True]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("win.amount.enter = { opacity = 0, delay = 9 }", "win.amount.enter: the amount that is won cannot be seen"),
        ("stop.amount.enter = { move = [0, 2000], delay = 2 }", "cannot be seen for 2 s"),
        ("game.marks.enter = { scale = 0, delay = 3 }", "game.marks.enter: the Demonstration tag cannot be seen"),
        ("title.sign.enter = { delay = 4 }", "title.sign.enter: the title card leaves after 2.6 s"),
        ("game.bank.leave = { delay = 4, seconds = 6 }", "game.bank.leave: it takes 10 s"),
        ("boardwalk.throw.enter = { scale = 0 }", "throw.enter: it is not seen"),
    ],
)
def test_the_check_warns_once_of_a_motion_that_is_wasted_or_keeps_the_viewer_waiting(theme, line, told):
    (warning,) = motion_warnings(read_theme(theme(f"{HEAD}[layouts.full]\n{line}")))
    assert told in warning


def test_the_check_lets_an_amount_wait_where_it_can_be_read(theme):
    waiting = "[layouts.full.win]\namount.enter = { scale = 0.5, delay = 9 }\n"
    others = "".join(f"[layouts.{layout}.game]\nbank.enter.delay = 9\n" for layout in ("strip", "wall", "tall"))
    assert not list(motion_warnings(read_theme(theme(HEAD + waiting + others))))
