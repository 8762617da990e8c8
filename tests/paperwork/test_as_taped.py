import json
from datetime import timedelta
from types import SimpleNamespace

import pytest

from studio.common.errors import Refused
from studio.common.timecode import JamSync, Stamp
from studio.journal.replay import history_of_game
from studio.looks.game_look import look_of_game
from studio.paperwork.as_taped.airings import read_airings
from studio.paperwork.as_taped.timeline import Timeline
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import EndPickUp, PickUp, SetClock
from studio.show.rulings import Award, Undo
from tests.support import Table
from tests.taping import Taping
from ui.cli.delivering.drawing import drawing_in
from ui.cli.delivering.parts import parts_of


def timeline_of(taping, game=1):
    return Timeline(read_airings(taping.journal, history_of_game(taping.journal, game), reveal_ms=1))


def range_of(timeline, start=None, end=None):
    """As if each view took two seconds to be seen."""
    return timeline.choose_range(start, end, [float(frame / timeline.rate.per_second) + 2 for frame in timeline.frames])


def test_the_views_are_those_that_the_boards_were_sent_each_at_its_frame(tmp_path, closing):
    taping = closing(Taping(tmp_path, reveal_ms=700))
    taping.do(Start("chest", "Alex"), ShowGraphic("name"), HideGraphic(), Propose("A"), Take(), Undo(), Press.HOLD)
    taping.do(Press.RESUME, Press.CLEAR, Press.SHOW, PickUp(5), EndPickUp())
    timeline = timeline_of(taping)
    sent = [{key: value for key, value in snapshot.view.items() if key != "began"} for snapshot in taping.published]
    assert timeline.views == sent and sent[4]["reveal_ms"] == 700
    assert timeline.frames == [25 * second for second in range(12)]
    assert timeline.label_at(0) == "10:00:00:00"
    assert "still in play" in timeline.warnings(*range_of(timeline), is_whole=True)[0]


def test_unopened_chests_make_no_difference(tmp_path, closing):
    seen = set()
    for name, shuffle in (("a", lambda values: None), ("b", lambda values: values.insert(1, values.pop()))):
        (tmp_path / name).mkdir()
        taping = closing(Table(tmp_path / name / "rehearsal.sqlite", shuffle=shuffle))
        taping.do(Start("chest"), Propose("A"), Take())
        seen.add((json.dumps([view | {"show": ""} for view in timeline_of(taping).views]), taping.loading))
    assert (len({views for views, _ in seen}), len({loading for _, loading in seen})) == (1, 2)


def test_drop_frame_over_midnight_and_a_restart(tmp_path, closing):
    taping = closing(Taping(tmp_path, "2026-03-02T23:59:58+00:00", "29.97"))
    taping.do(Start("boardwalk"))
    logged = [taping.snapshot.timecode_at(taping.wall)]
    taping.wait(62)
    taping.restart()
    logged.append(taping.snapshot.timecode_at(taping.wall))
    timeline = timeline_of(taping)
    assert [timeline.label_at(frame) for frame in timeline.frames] == logged == ["23:59:58;02", "00:00:59;28"]
    assert timeline.views[1]["hold"]
    assert range_of(timeline, "23:59:59;00", "00:01:00;02") == (28, 58 + 1800)
    with pytest.raises(Refused, match="runs from 23:59:58;02 to 00:01:0"):
        range_of(timeline, "23:00:00;00")
    with pytest.raises(Refused, match="after the clip's start"):
        range_of(timeline, "00:00:10;00", "00:00:10;00")


@pytest.mark.parametrize("set_to", ["01:00:00:00", "14:00:00:00"])
def test_a_clock_that_is_set_in_mid_game_leaves_the_pace_alone(tmp_path, closing, set_to):
    taping = closing(Taping(tmp_path))
    taping.do(Start("boardwalk"))
    taping.do(SetClock(JamSync(taping.wall + timedelta(seconds=1), set_to)), Propose("6"))
    timeline = timeline_of(taping)
    assert timeline.frames == [0, 50]
    assert f'--from "{set_to}"' in timeline.warnings(0, 100, is_whole=True)[0]
    assert range_of(timeline, set_to) == (25, 100) and timeline.label_at(25) == set_to


def test_a_computer_clock_that_goes_back_keeps_the_order(tmp_path, closing):
    taping = closing(Taping(tmp_path))
    taping.do(Start("boardwalk"))
    taping.wait(-3601)
    taping.do(Propose("6"), Take())
    timeline = timeline_of(taping)
    assert (timeline.frames, timeline.label_at(150)) == ([0, 125, 150], "09:00:01:00")


def test_a_later_pick_up_is_found_and_a_recap_knows_no_later_prize(tmp_path, closing):
    taping = closing(Taping(tmp_path))
    taping.do(Start("boardwalk", "Alex"), Award(100), ShowGraphic("recap"), Start("boardwalk", "Sam"), Award(900))
    taping.wait(3595)
    taping.do(PickUp(1), EndPickUp())
    timeline = timeline_of(taping)
    assert timeline.views[2]["recap"]["total"] == 100
    assert [view["visible"] for view in timeline.views] == [True, True, True, False, True, False]
    assert "Sam" not in json.dumps(timeline.views)
    assert range_of(timeline) == (0, 100)
    assert '--from "11:00:00:00"' in timeline.warnings(0, 100, is_whole=True)[0]
    assert range_of(timeline, "11:00:00:00") == (90_000, 90_050)


def lock_to(taping, rate, timecode):
    """The LTC reads `timecode` at the next command."""
    stamp = Stamp(rate, JamSync(taping.wall + timedelta(seconds=1), timecode))
    taping.controller.house_clock = SimpleNamespace(stamp=lambda at: stamp)


@pytest.mark.parametrize(
    ("rate", "set_to"), [("25", "14:00:00:15"), ("29.97 non-drop", "10:00:01:00"), ("30", "10:01:00:00")]
)
def test_a_part_has_the_rate_that_the_ltc_changed_to(tmp_path, closing, rate, set_to):
    taping = closing(Taping(tmp_path, rate="29.97"))
    lock_to(taping, "29.97", "10:00:00;00")
    taping.do(Start("boardwalk"))
    lock_to(taping, rate, set_to)
    taping.do(Propose("3"))
    taping.wait(600)
    taping.do(Take())
    timeline, ledger = timeline_of(taping), taping.ledger()
    assert [timeline.label_at(frame) for frame in timeline.frames] == [line.timecode for line in ledger.lines]
    assert float((timeline.frames[2] - timeline.frames[1]) / timeline.rate.per_second) == pytest.approx(601, abs=0.04)
    drawing = drawing_in(look_of_game(tmp_path, taping.journal, 1, "full"), "full", False, None, None)
    parts = parts_of(ledger.games[0], taping.journal, drawing)
    assert [(part.timecode, part.rate.timecode) for part in parts] == [("10:00:00;00", "29.97"), (set_to, rate)]
    assert [part.range_flags for part in parts] == [["--to=10:00:01;00"], [f"--from={set_to}"]]
    assert range_of(timeline, end="10:00:01;00") == (0, 30) and range_of(timeline, set_to)[0] == 30


def test_a_part_is_found_though_a_later_part_runs_through_its_timecode(tmp_path, closing):
    taping = closing(Taping(tmp_path))
    taping.do(Start("boardwalk"))
    lock_to(taping, "25", "01:00:10:00")
    taping.do(Propose("3"))
    lock_to(taping, "25", "01:00:00:00")
    taping.do(Take())
    taping.wait(20)
    taping.do(Take())
    assert range_of(timeline_of(taping), "01:00:10:00", "01:00:11:00") == (25, 50)
