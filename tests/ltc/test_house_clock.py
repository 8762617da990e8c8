"""Entries, stamped by a house clock on a fake time."""

from datetime import UTC, datetime, timedelta

import pytest

from studio.app.incident_reporter import IncidentReporter
from studio.common.timecode import RATES, JamSync, frame_of, timecode_at
from studio.ltc.house_clock import HouseClock
from studio.ltc.reports import Report
from studio.paperwork.ledger_reader import read_ledger
from studio.show.asides import Note
from studio.show.commands import Propose, Start, Take
from studio.show.console_commands import SetClock
from tests.support import Table

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


class House:
    def __init__(self, table, show_rate="29.97", delay_ms=0):
        self.table, self.seconds, self.wall_error = table, 0.0, 0
        table.log.now = self.now
        self.clock = table.controller.house_clock = HouseClock(
            show_rate,
            delay_ms,
            lambda: table.snapshot.state.carried_over.jam,
            IncidentReporter(table.send).report,
            self.now,
            lambda: self.seconds,
        )

    def now(self):
        return NOON + timedelta(seconds=self.seconds + self.wall_error)

    def reads(self, label, rate="29.97"):
        self.clock.hear(Report(rate, frame_of(label, rate), self.seconds - 0.002))

    def wait(self, seconds):
        self.seconds += seconds
        self.clock.record_if_lost()

    def stamp(self):
        """The timecode that the audited as-run log gives to an entry made now."""
        self.table.do(Note("now"))
        return read_ledger(self.table.journal).lines[-1].timecode

    def incidents(self):
        return [line.text for line in read_ledger(self.table.journal).lines if line.kind == "incident"]


@pytest.fixture
def house(tmp_path, closing):
    house = House(closing(Table(tmp_path / "live.sqlite", live=True)))
    house.reads("10:00:00;00")
    return house


def test_it_freewheels_is_lost_and_comes_back(house):
    assert (house.clock.state, house.stamp()) == ("locked", "10:00:00;00")
    house.wait(2.002)
    assert (house.clock.state, house.stamp(), len(house.incidents())) == ("freewheeling", "10:00:02;00", 1)
    house.wait(4.004)
    house.wait(4.004)
    assert (house.clock.state, house.clock.health().light, house.stamp()) == ("lost", "bad", "10:00:10;00")
    house.reads("10:00:10;00")
    assert house.incidents() == [
        "Incident: Locked to LTC, and timecode jumped from 12:00:00;01 to 10:00:00;00",
        "Incident: LTC was lost, and timecode runs on by the computer's clock",
        "Incident: LTC is back, and timecode did not jump",
    ]


def test_drift_and_a_jump_of_the_computers_clock_need_no_entry(house):
    for second in range(1, 11):
        house.wait(1.001 - 0.02)
        house.reads(f"10:00:{second:02};00")
    house.wall_error = -3600
    assert (house.stamp(), len(house.incidents())) == ("10:00:10;00", 1)


def test_a_jump_is_recorded_and_does_not_refuse_a_take_that_was_pressed_before_it(house):
    house.table.do(Start("boardwalk"), Propose("6"))
    seen = house.table.snapshot.state.seq
    house.reads("11:00:00;00")
    house.table.do(Take(seen))
    *_, jump, take = read_ledger(house.table.journal).lines
    assert jump.text == "Incident: Timecode jumped from 10:00:00;00 to 11:00:00;00"
    assert (take.kind, take.timecode) == ("take", "11:00:00;00")


def test_midnight_is_not_a_jump(house):
    house.reads("23:59:59;29")
    house.reads("00:00:00;00")
    assert (house.stamp(), len(house.incidents())) == ("00:00:00;00", 2)


def test_another_rate_is_followed_with_a_warning(house):
    house.reads("10:00:00:24", "25")
    house.wait(0.04)
    assert (house.stamp(), house.clock.health().light) == ("10:00:01:00", "warning")
    assert "The LTC is 25, but the show is 29.97 drop-frame" in house.clock.health().advice


@pytest.mark.parametrize(
    ("show_rate", "ltc_rate", "second_half"),
    [("50", "25", "10:01:00:21"), ("59.94", "29.97", "10:01:00;21"), ("60", "30", "10:01:00:21")],
)
def test_a_fast_show_has_two_frames_to_each_of_the_ltc(house, show_rate, ltc_rate, second_half):
    house = House(house.table, show_rate)
    house.reads("10:01:00:10", ltc_rate)
    house.wait(float(1 / RATES[show_rate]))
    assert (house.stamp(), house.clock.health().light) == (second_half, "good")


def test_a_known_delay_is_made_up(house):
    house = House(house.table, delay_ms=100)
    house.reads("10:00:00;00")
    assert house.stamp() == "10:00:00;03"


def test_the_clock_can_be_set_by_hand_only_while_ltc_is_lost(house):
    assert "following LTC" in house.table.send(SetClock(None)).error
    house.wait(6)
    house.table.do(SetClock(JamSync(house.now(), "05:00:00;00")))
    assert (house.stamp(), house.clock.health().light) == ("05:00:00;00", "warning")
    house.reads("10:00:06;00")
    assert house.stamp() == "10:00:06;00"
    assert house.incidents()[-1].endswith("jumped from 05:00:00;00 to 10:00:06;00")


def test_a_restart_runs_on_from_the_last_entry(house):
    house.table.do(Start("boardwalk"))
    house.reads("10:00:00;01")
    house.table.play("6")
    before = house.table.snapshot.state.carried_over.jam
    house.table.restart()
    assert house.table.snapshot.state.carried_over.jam == before
    assert timecode_at(NOON + timedelta(seconds=1.001), "29.97", before) == "10:00:01;01"
