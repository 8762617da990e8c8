"""An element's `enter` and `leave` shape how it comes and goes, and never when a result shows or play goes on."""

import pytest

from studio.common.errors import Refused
from tests.pictures import differing
from ui.graphics.checks.theme_check import audit
from ui.graphics.clip import Clip, cleared
from ui.graphics.engine.motion import EASES
from ui.graphics.engine.sprite_kinds import Art, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.entrances import passages
from ui.graphics.scenes.shared.state import IMPACT_SECONDS, Moment
from ui.graphics.theme.motions import LONGEST_LEAVE_SECONDS
from ui.graphics.theme.reading import read_theme

OPEN = 2.6
FOR_EVER = "{ delay = 20, seconds = 20 }"  # It never fades, so it is seen whenever it is drawn.
UNSEEN = "{ opacity = 0, delay = 20, seconds = 20 }"
PROBE = 'box = [100, 700, 200, 100], text = "PROBE"'


def view(name):
    return find_gallery_item(name).played[-1]


def with_probe(keys, scene="game", layout="full", more=""):
    return f"format = 2\nidle_motion = false\n{more}\n[layouts.{layout}.{scene}]\nprobe = {{ {PROBE}, {keys} }}\n"


class Board:
    """Plays views in a theme, each at its time."""

    def __init__(self, folder, *timed_views, layout="full", from_rest=False):
        self.renderer = Renderer(LoadedTheme(folder), Framing(layout), 90)
        times, views = zip(*timed_views, strict=True)
        self.clip = Clip(views, self.renderer.timings, from_rest, times)

    def draws(self, time):
        return self.renderer.draw_list(self.clip.moment(time))

    def probe(self, time):
        texts = (draw for draw in self.draws(time) if isinstance(draw.sprite, Text))
        return next((draw for draw in texts if draw.sprite.text == "PROBE"), None)


def test_an_element_holds_its_pose_for_its_delay_and_then_comes_to_its_place(theme):
    enter = 'enter = { opacity = 0.5, move = [40, -20], scale = 2, turn = 90, delay = 1, seconds = 2, ease = "linear" }'
    board = Board(theme(with_probe(enter)), (0, view("chest-start")))
    assert board.probe(OPEN - 0.01) is None
    assert board.probe(OPEN + 0.9)[1:7] == (240, 730, 2, 2, 90, 0.5)
    assert board.probe(OPEN + 2)[1:7] == pytest.approx((220, 740, 1.5, 1.5, 45, 0.75))
    assert board.probe(OPEN + 3.01)[1:7] == (200, 750, 1, 1, 0, 1)
    assert board.clip.rests[0] == pytest.approx(OPEN + 3)


def test_an_element_turns_as_a_whole_about_the_centre_of_its_box(theme):
    folder = theme(with_probe('align = "left", enter = { turn = 90, delay = 1 }'))
    board = Board(folder, (0, view("chest-start")))
    turned, in_place = board.probe(OPEN + 0.5), board.probe(OPEN + 5)
    assert in_place.x < 200
    assert (turned.x, turned.y) == pytest.approx((200, 750 - (200 - in_place.x)))


@pytest.mark.parametrize("name", EASES)
def test_an_ease_starts_at_0_and_ends_at_1(name):
    assert (EASES[name](0), EASES[name](1)) == pytest.approx((0, 1))


@pytest.mark.parametrize(
    ("typed", "name"), [("ease-out", "out"), ("Ease In Out", "in-out"), ("easeOutBack", "overshoot")]
)
def test_an_ease_may_be_spelt_as_other_tools_spell_it(theme, typed, name):
    read = read_theme(theme(with_probe(f'enter = {{ ease = "{typed}" }}')))
    assert read.layout("full").elements_of("chest")["probe"].enter.ease == name


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('enter = "fade"', "probe: enter: write it as a table"),
        ('enter = { ease = "wobble" }', "enter.ease: there is no ease called .*wobble.*Choose from linear"),
        ("leave = { move = 40 }", "leave.move: give two numbers"),
        ("leave = { delay = -1 }", "leave.delay: .* greater than or equal to 0"),
        ("enter = { seconds = 21 }", "enter.seconds: .* less than or equal to 20"),
        ("enter = { scale = nan }", "enter.scale: "),
        ("enter = { second = 1 }", "enter.second: no such key.*seconds"),
    ],
)
def test_a_wrong_motion_is_refused_with_its_key_and_its_cure(theme, keys, told):
    with pytest.raises(Refused, match=told):
        read_theme(theme(with_probe(keys)))


def test_the_wins_card_comes_only_after_the_impact_whatever_its_pose(theme):
    win = view("boardwalk-win")
    board = Board(theme(with_probe(f"enter = {FOR_EVER}", "win")), (0, win))
    comes_at = read_state(win).reveal + IMPACT_SECONDS
    assert [bool(board.probe(time)) for time in (0, comes_at - 0.01, comes_at + 0.01)] == [False, False, True]
    assert board.clip.rests[0] == pytest.approx(comes_at + 40)


def test_the_game_stays_for_the_impact_and_then_goes_whatever_its_leave(theme):
    win = view("chest-win")
    board = Board(theme(with_probe(f"leave = {FOR_EVER}")), (0, win))
    impact_ends = read_state(win).reveal + IMPACT_SECONDS
    assert board.probe(impact_ends - 0.01)
    assert board.probe(impact_ends + 0.16) is None


def test_a_demonstrations_last_card_waits_for_the_final_position(theme):
    last = view("chest-demonstration")
    board = Board(theme(with_probe(f"enter = {FOR_EVER}", "stop")), (0, last))
    assert board.probe(read_state(last).reveal + 2) is None
    assert board.probe(read_state(last).reveal + 3)


def test_a_card_that_is_up_during_a_move_holds_the_bank_back(theme):
    folder = theme('format = 2\n[layouts.full.name]\nbank = { box = [100, 700, 400, 100], text = "B{bank}" }')
    roll = view("boardwalk-roll") | {"card": "name"}
    board, reveal = Board(folder, (0, roll)), read_state(roll).reveal
    banks = [
        [draw.sprite.text for draw in board.draws(time) if getattr(draw.sprite, "text", "").startswith("B$")]
        for time in (reveal - 0.01, reveal + 0.01)
    ]
    assert banks == [["B$0"], ["B$6,000"]]


@pytest.mark.parametrize("taken_at", [0.5, 4])
def test_a_move_taken_during_the_open_or_a_slow_entrance_is_seen_whole(theme, taken_at):
    slow = f"[layouts.full.title]\ntitle.leave = {FOR_EVER}\n[layouts.full.boardwalk]\nstreet.enter = {UNSEEN}"
    folder, roll = theme(with_probe(f"enter = {UNSEEN}", more=slow)), view("boardwalk-roll")
    hurried, calm = Board(folder, (0, view("boardwalk-start")), (taken_at, roll)), Board(folder, (0, roll))
    for since in (0, 0.5, read_state(roll).reveal + 0.25):
        assert hurried.draws(taken_at + since) == calm.draws(since)


@pytest.mark.parametrize("taken_at", [9.5, 10, 12])
def test_a_move_hurries_a_slow_entrance_after_show(theme, taken_at):
    start, roll = view("boardwalk-start"), view("boardwalk-roll")
    both = [(taken_at, cleared(roll)), (10, roll)] if taken_at < 10 else [(10, start), (taken_at, roll)]
    board = Board(theme(with_probe(f"enter = {UNSEEN}")), (0, cleared(start)), *both, from_rest=True)
    assert board.probe(max(10.51, taken_at))


def test_show_plays_the_entrances_and_a_clip_includes_them(theme):
    start = view("boardwalk-start")
    folder = theme(with_probe("enter = { move = [0, 50], delay = 3, seconds = 1 }"))
    board = Board(folder, (0, cleared(start)), (10, start), from_rest=True)
    assert board.probe(12.9).y == 800
    assert board.clip.rests[-1] == pytest.approx(14)


def test_clear_clears_whatever_the_leave(theme):
    start = view("boardwalk-start")
    board = Board(theme(with_probe(f"leave = {FOR_EVER}")), (0, start), (10, cleared(start)), from_rest=True)
    assert board.probe(11)
    assert board.clip.rests[-1] == 10 + LONGEST_LEAVE_SECONDS
    assert len(board.draws(board.clip.rests[-1])) == 1  # the backdrop


def test_a_slow_clear_does_not_air_the_result_of_the_next_move(theme):
    start, roll = view("boardwalk-start"), view("boardwalk-roll")
    timed = (0, start), (10, cleared(start)), (10.1, cleared(roll))
    assert Board(theme(with_probe(f"leave = {FOR_EVER}")), *timed, from_rest=True).probe(10.61) is None


def test_a_clear_during_an_entrance_carries_on_from_where_the_element_is(theme):
    start = view("boardwalk-start")
    folder = theme(with_probe("enter = { move = [0, 300], seconds = 10 }"))
    board = Board(folder, (0, start), (5, cleared(start)))
    assert board.probe(5).y == board.probe(4.999).y > 750


def test_an_offer_enters_after_the_settling_and_cannot_outstay_the_next_move(theme):
    offer, played_on = view("boardwalk-offer"), view("boardwalk-continue")
    folder = theme(with_probe(f'during = "offer", enter = {FOR_EVER}, leave = {FOR_EVER}'))
    board = Board(folder, (0, offer), (50, played_on), (51, view("boardwalk-roll")))
    settled = read_state(offer).settling_seconds(board.renderer.timings)
    times = (settled, settled + 0.3, 50.9, 51)
    assert [bool(board.probe(time)) for time in times] == [False, True, True, False]


def test_a_card_cannot_outstay_the_next_beat(theme):
    start = view("boardwalk-start")
    timed = (0, start | {"card": "name"}), (10, start), (11, view("boardwalk-roll"))
    board = Board(theme(with_probe(f"leave = {FOR_EVER}", "name")), *timed, from_rest=True)
    assert board.probe(10.9)
    assert board.probe(11) is None


def test_the_hosts_monitor_is_never_delayed(theme):
    board = Board(theme(with_probe(f"enter = {UNSEEN}", layout="host")), (0, view("chest-start")), layout="host")
    assert board.probe(0).opacity == 1
    assert board.clip.rests[0] < 5


@pytest.mark.parametrize("layout", ["full", "strip"])
def test_a_themes_timings_still_set_the_pace_of_the_defaults_motions(theme, layout):
    folder = theme("idle_motion = false\n[timings]\ntitle_card = 0.5\nbuild = 0.2\nout = 0.1")
    start = view("chest-start")
    board = Board(folder, (0, start), (10, cleared(start)), layout=layout)
    assert any(isinstance(draw.sprite, Art) and draw.sprite.name == "open-sign-chest" for draw in board.draws(0.45))
    assert board.clip.rests == pytest.approx([0.7, 10.1], abs=0.02)
    assert not differing(*(board.renderer.picture(board.clip.moment(time)) for time in (0.72, 9)))


def test_the_passages_of_a_beat_say_when_each_delay_counts_from(theme):
    read = read_theme(theme(with_probe("enter = { delay = 1, seconds = 2 }")))
    found = passages(Moment(read_state(view("chest-start")), 0), read.design.timings, read.layout("full"))
    times = {(one.scene, one.element, one.way): (one.at, one.start, one.end) for one in found}
    assert times["chest", "probe", "enter"] == pytest.approx((OPEN, OPEN + 1, OPEN + 3))
    assert times["title", "sign", "leave"][0] == OPEN


def faults_of(folder, moment, layout="full"):
    found = audit(LoadedTheme(folder), [find_gallery_item(moment)], layout)
    return [(fault.check, fault.key) for faults in found for fault in faults]


@pytest.mark.parametrize("pose", ["move = [0, -300]", "scale = 6", "turn = 180, scale = 3"])
def test_the_check_finds_a_motion_above_the_middle_of_the_strip(theme, pose):
    folder = theme(with_probe(f"leave = {{ {pose} }}", layout="strip"))
    assert ("motion", "layouts.strip.game.probe.leave") in faults_of(folder, "chest-spotlight", "strip")


def test_the_check_does_not_judge_an_element_that_waits_in_its_pose(theme):
    waiting = "line.enter = { move = [-900, 0], delay = 1 }\ntitle.enter = { move = [0, 200], delay = 2 }"
    assert faults_of(theme(f"format = 2\n[layouts.full.slate]\n{waiting}"), "slate") == []


def test_a_layout_knows_whether_the_theme_gave_it_motion(theme):
    read = read_theme(theme(with_probe("enter = {}", more='[layouts.side]\nlike = "full"')))
    assert [name for name, layout in read.layouts.items() if layout.has_own_motion] == ["full", "side"]


def test_the_check_finds_a_burst_of_flashes_between_its_glances(theme, monkeypatch):
    monkeypatch.setattr("ui.graphics.checks.playthrough.GLANCE_GAPS", (25,))
    layers = "".join(
        f'f{index} = {{ box = [0, 0, 1920, 1080], picture = "sheet", tint = "{("#ffffff", "#000000")[index % 2]}", '
        f"layer = 50, enter = {{ opacity = 0, seconds = 0, delay = {0.3 + index * 0.02:.2f} }} }}\n"
        for index in range(10)
    )
    magenta = '<rect width="16" height="9" fill="#ff00ff"/>'
    sheet = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">{magenta}</svg>'
    folder = theme(f"format = 2\n[layouts.full.slate]\n{layers}", sheet=sheet)
    assert "flashes" in [check for check, _ in faults_of(folder, "slate")]


def test_the_last_chest_ends_in_a_stop_and_is_opened_with_no_offer_up(theme):
    board = Board(theme(with_probe('during = "offer"')), (0, view("chest-last-one")))
    assert board.probe(0.5) is None


def test_the_briefest_open_lasts_until_its_prompt_is_whole(theme):
    board = Board(theme("[timings]\ntitle_card = 0.05\nbuild = 0.05\nprompt = 1"), (0, view("chest-start")))
    assert board.clip.rests == [1]
