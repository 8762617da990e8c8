from datetime import UTC, datetime, timedelta

import pytest

from studio.common.errors import Refused
from studio.common.timecode import JamSync, read_timecode, timecode_at
from studio.paperwork.ledger_reader import read_ledger
from studio.show.commands import Start
from studio.show.console_commands import SetClock

MIDNIGHT = datetime(2026, 3, 2, tzinfo=UTC)


def after(frames, per_second=30000):
    return MIDNIGHT + timedelta(seconds=(frames + 0.5) * 1001 / per_second)


@pytest.mark.parametrize(
    ("frames", "timecode"),
    [
        (0, "00:00:00;00"),
        (1799, "00:00:59;29"),
        (1800, "00:01:00;02"),
        (17_982, "00:10:00;00"),
        (107_892, "01:00:00;00"),
    ],
)
def test_drop_frame_skips_two_numbers_in_nine_minutes_of_ten(frames, timecode):
    assert timecode_at(after(frames), "29.97") == timecode


def test_other_rates():
    assert timecode_at(after(3600, 60000), "59.94") == "00:01:00;04"
    assert timecode_at(after(1800), "29.97 non-drop") == "00:01:00:00"
    assert timecode_at(MIDNIGHT + timedelta(hours=13, seconds=0.97), "25") == "13:00:00:24"


def test_the_time_of_day_turns_over_at_midnight_and_not_before():
    around = [timecode_at(MIDNIGHT + timedelta(milliseconds=ms), "29.97") for ms in (-130, -100, -50, -1, 0, 40)]
    assert around == ["23:59:59;28", *["23:59:59;29"] * 3, "00:00:00;00", "00:00:00;01"]


def test_a_house_clock_runs_on_through_both_midnights():
    jam = JamSync(MIDNIGHT - timedelta(seconds=1.001), "23:59:58;00")
    assert [timecode_at(after(frames), "29.97", jam) for frames in (0, 29, 30, 1830)] == [
        "23:59:59;00",
        "23:59:59;29",
        "00:00:00;00",
        "00:01:00;02",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"), [("14300012", "14:30:00;12"), (" 9:05:07:01", "09:05:07;01"), ("10:01:00", "10:01:00;02")]
)
def test_timecode_as_it_is_typed(typed, meant):
    assert read_timecode(typed, "29.97") == meant


@pytest.mark.parametrize(("typed", "rate", "first"), [("10:01:00;00", "29.97", ";02"), ("10:01:00;03", "59.94", ";04")])
def test_a_label_that_drop_frame_skips_is_refused_with_the_first_that_it_has(typed, rate, first):
    with pytest.raises(Refused, match=f"skipped by drop-frame.*10:01:00{first}"):
        read_timecode(typed, rate)


@pytest.mark.parametrize("typed", ["10:00:00:30", "24:00:00:00", "soon"])
def test_a_timecode_that_does_not_exist_is_refused(typed):
    with pytest.raises(Refused, match="not a timecode"):
        read_timecode(typed, "29.97")


def test_the_house_clock_outlasts_a_game_and_a_restart(live):
    live.do(SetClock(JamSync(MIDNIGHT, "01:00:00;00")), Start("boardwalk"))
    live.restart()
    live.log.now = lambda: after(31)
    live.do(SetClock(JamSync(MIDNIGHT, live.snapshot.timecode_at(MIDNIGHT))))
    assert read_ledger(live.journal).lines[-1].timecode == "01:00:01;01"
