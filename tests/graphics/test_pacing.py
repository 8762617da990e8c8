"""A real frame clock against a simulated monitor, which drifts, and whose word of each refresh jitters."""

import itertools
import math
import random

import pytest

from tests.pictures import FULL
from tests.support import Clock
from ui.outputs.frame_clock import FrameClock
from ui.outputs.pacing.rates import warning_of_rate

NTSC = 60000 / 1001


class Monitor:
    """Runs the frame clock's timer and its own refreshes on one simulated thread, and notes what each refresh shows."""

    def __init__(self, theme, fps, claims, hertz, keeps_show_rate=False):
        self.clock, self.dice = Clock(), random.Random(1)
        self.frame_clock = FrameClock(theme, FULL, fps, clock=self.clock)
        self.frame_clock.player.moves_elsewhere = True
        self.frame_clock.pace.keeps_show_rate = keeps_show_rate
        self.frame_clock.ticked.connect(self._paint)
        self.claims, self.hertz = claims, hertz
        self.tells = True
        self.paint_seconds, self.jitter_seconds = 0.003, 0.003
        self.stall_seconds = 0.0  # added to the next frame alone
        self.pictures = []  # when each was ready, and its own time
        self._word_at = math.inf
        self._timer_at = self.clock.now

    def _paint(self, frame_time):
        self.clock.now += self.paint_seconds * self.dice.uniform(0.5, 1.5) + self.stall_seconds
        self.stall_seconds = 0
        self.pictures.append((self.clock.now, frame_time))
        if self.frame_clock.await_refresh() and self.tells and self._word_at == math.inf:
            refresh_at = self._time_of(self._next_refresh())
            self._word_at = refresh_at + self.jitter_seconds * self.dice.random() ** 2

    def _time_of(self, refresh):
        return (refresh + 0.4) / self.hertz

    def _next_refresh(self):
        return math.ceil(self.clock.now * self.hertz - 0.4)

    def run(self, seconds):
        """Gives the time of the picture that each refresh showed."""
        first, end = self._next_refresh(), self.clock.now + seconds
        while self.clock.now < end:
            self.frame_clock.pace.follow(self.claims)
            self.clock.now = max(self.clock.now + 1e-5, min(self._word_at, self._timer_at))
            if self._word_at <= self._timer_at:
                self._word_at = math.inf
                self.frame_clock.note_refresh()
            else:
                self.frame_clock._advance()
            self._timer_at = self.clock.now + self.frame_clock._timer.interval() / 1000
        self.frame_clock._timer.stop()
        shown, index = [], 0
        for refresh in range(first, self._next_refresh()):
            while index + 1 < len(self.pictures) and self.pictures[index + 1][0] <= self._time_of(refresh):
                index += 1
            shown.append(self.pictures[index][1])
        return shown


@pytest.fixture
def monitor(still_theme):
    def settled(fps, claims, hertz, **options):
        made = Monitor(still_theme, fps, claims, hertz, **options)
        made.run(1)
        return made

    return settled


def steps_of(times):
    """In microseconds."""
    return [round((later - earlier) * 1e6) for earlier, later in itertools.pairwise(times)]


@pytest.mark.parametrize("drift", [-0.0008, 0.0008])  # far more than a real monitor's, so that a frame slips in 25 s
@pytest.mark.parametrize(
    ("fps", "hertz", "refreshes"),
    [(50, 50, 1), (NTSC, NTSC, 1), (NTSC, 60, 1), (NTSC, 50, 1), (25, 50, 2), (NTSC / 2, NTSC, 2), (NTSC, 144, 2)],
)
def test_each_picture_stays_as_long_as_the_last_and_is_one_step_on(monitor, fps, hertz, refreshes, drift):
    display = monitor(fps, hertz, hertz * (1 + drift))
    display.paint_seconds = display.jitter_seconds = 0.25 / hertz
    stays = [(time, len(list(same))) for time, same in itertools.groupby(display.run(8))][1:-1]
    assert {count for _, count in stays} == {refreshes}
    assert set(steps_of(time for time, _ in stays)) == {round(refreshes / hertz * 1e6)}
    assert display.frame_clock.late == 0


def test_the_timer_alone_doubles_or_skips_a_step_where_the_monitor_does_not(monitor):
    by_timer, by_monitor = (steps_of(monitor(NTSC, claims, 60.02).run(20)) for claims in (None, 60))
    assert set(by_timer) >= {0, 16683}
    assert set(by_monitor) == {16667}


def test_a_monitor_that_drifts_by_several_frames_is_followed_without_a_slip(monitor):
    display = monitor(50, 50, 50.015)
    assert set(steps_of(display.run(200))) == {20000}
    assert display.frame_clock.pace.follows_display


@pytest.mark.parametrize("hertz", [52, 57, 62.5])
def test_animations_take_their_true_time_on_a_monitor_that_is_not_at_the_rate_it_claims(monitor, hertz):
    display = monitor(NTSC, 60, hertz)
    display.run(10)
    shown = display.run(10)
    assert shown[-1] - shown[0] == pytest.approx((len(shown) - 1) / hertz, rel=0.003)
    assert steps_of(shown) == pytest.approx([1e6 / hertz] * (len(shown) - 1), rel=0.01)


def test_a_timer_that_poses_as_a_monitor_does_not_hurry_the_show(monitor):
    display = monitor(NTSC, 60, 200)
    shown = display.run(10)
    assert shown[-1] - shown[0] == pytest.approx(10, abs=0.05)
    assert not display.frame_clock.pace.follows_display


def test_frames_go_on_when_the_refreshes_stop_and_are_in_step_when_they_return(monitor):
    display = monitor(50, 50, 50.01)
    display.tells, painted = False, len(display.pictures)
    display.run(5)
    assert set(steps_of(time for _, time in display.pictures[painted:])) == {20000}
    assert len(display.pictures) - painted == pytest.approx(250, abs=1)
    assert not display.frame_clock.pace.follows_display
    display.tells = True
    display.run(0.1)
    assert set(steps_of(display.run(2))) == {20000}
    assert (display.frame_clock.pace.follows_display, display.frame_clock.late) == (True, 0)


@pytest.mark.parametrize(("stall", "missed"), [(0.01, 0), (0.02, 1), (0.04, 2), (0.105, 5)])
def test_each_refresh_that_repeats_a_picture_is_counted_as_late(monitor, stall, missed):
    display = monitor(50, 50, 50)
    shown = display.run(0.1)
    display.stall_seconds = stall
    shown += display.run(1)
    assert (display.frame_clock.late, steps_of(shown).count(0)) == (missed, missed)


@pytest.mark.parametrize(("claims", "hertz", "follows"), [(59.94, 59.943, True), (60, 60, False), (59.94, 61, False)])
def test_ndi_keeps_the_rate_of_the_show(monitor, claims, hertz, follows):
    display = monitor(NTSC, claims, hertz, keeps_show_rate=True)
    display.run(2)
    painted = len(display.pictures)
    display.run(10)
    assert len(display.pictures) - painted == pytest.approx(10 * NTSC, abs=1.5)
    assert display.frame_clock.pace.follows_display == follows


@pytest.mark.parametrize(
    ("hertz", "fps", "feeds_a_switcher"),
    [(59.94, NTSC, True), (119.88, NTSC, True), (50, 25, True), (59.939, NTSC / 2, True), (60, NTSC, False)],
)
def test_a_monitor_that_suits_the_show_is_not_warned_of(hertz, fps, feeds_a_switcher):
    assert warning_of_rate("A", hertz, fps, feeds_a_switcher) == ""


@pytest.mark.parametrize(
    ("hertz", "fps", "feeds_a_switcher", "words"),
    [
        (50, NTSC, False, ["at 50 Hz", "at 59.94 frames", "monitor to 59.94 Hz", "fps to 50"]),
        (60, 25, False, ["at 60 Hz", "at 25 frames", "monitor to 50 Hz", "fps to 59.94"]),
        (60, NTSC, True, ["at 60 Hz", "monitor to 59.94 Hz in the system's display settings."]),
        (144, NTSC, False, ["at 144 Hz", "settings."]),
        (30, NTSC, False, ["at 30 Hz", "fps to 29.97"]),
    ],
)
def test_a_warning_names_both_rates_and_the_cure(hertz, fps, feeds_a_switcher, words):
    warning = warning_of_rate("A", hertz, fps, feeds_a_switcher)
    assert [word for word in words if word not in warning] == []
