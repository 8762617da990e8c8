"""The autoplayer on a fast clock, through the real simulator and driver."""

import dataclasses

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.hardware.devices import DeviceSettings
from studio.rehearsal.autoplayer import AUTOPILOT, Autoplayer
from studio.rehearsal.drills import load_drill
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Start
from tests.support import ANY_PORT, until


class Rehearsal:
    def __init__(self, folder, seed=1, live=False, **fields):
        self.device = SimulatedDevice()
        self.autoplayer = Autoplayer(self.device, seed)
        vars(self.autoplayer).update(fields)
        settings = Settings(osc=OscSettings(listen=ANY_PORT, send=()), device=(DeviceSettings(url=self.device.url),))
        self.running_show = RunningShow(folder, settings, live, self.autoplayer.shuffle)
        self.views = [self.running_show.snapshot.view]
        self.now = 0
        self.running_show.listen(lambda snapshot, cues: self.views.append(snapshot.view))
        until(lambda: self.running_show.health()[-1].light != "unknown")

    def step(self):
        for _ in range(2):  # once to notice the state, and once to act on it
            self.now += 60
            self.autoplayer.step(self.running_show.snapshot, self.running_show.submit, self.now)

    def endings(self, games):
        while len(self.final_views()) < games:
            seen = len(self.views)
            self.step()
            until(lambda seen=seen: len(self.views) > seen)
        return [(view["game"], view["outcome"], view["winnings"]) for view in self.final_views()]

    def final_views(self):
        return [view for view in self.views if view["phase"] == "over"]

    def close(self):
        self.running_show.__exit__(None, None, None)
        self.device.close()


@pytest.fixture
def rehearse(tmp_path_factory, closing):
    return lambda **fields: closing(Rehearsal(tmp_path_factory.mktemp("show"), **fields))


@pytest.mark.parametrize(
    ("drill", "endings"),
    [
        ("win", [("boardwalk", "won", 100_000), ("chest", "won", 100_000)]),
        ("loss", [("boardwalk", "lost", 0), ("chest", "lost", 0)]),
        ("stop", [("boardwalk", "stopped", 17_000), ("chest", "stopped", 18_000)]),
        ("reversal", [("boardwalk", "stopped", 32_500)] * 2),
        ("jump", [("chest", "stopped", 16_000)]),
    ],
)
def test_each_drill_goes_as_the_director_asked(rehearse, drill, endings):
    rehearsal = rehearse(drill=load_drill(drill), hands_off=True)
    assert rehearsal.endings(len(endings)) == endings
    assert drill != "jump" or rehearsal.views[-1]["board"][-1] == 100_000


def test_a_seed_repeats_and_temperaments_differ(rehearse):
    bold, again, cautious = (
        rehearse(temperament=temperament, hands_off=True).endings(4) for temperament in ("bold", "bold", "cautious")
    )
    assert bold == again
    assert all(outcome != "stopped" for _, outcome, _ in bold)
    assert min(prize for _, outcome, prize in cautious if outcome == "stopped") >= 10_000


def test_without_hands_off_the_contestant_proposes_and_never_takes(rehearse):
    rehearsal = rehearse(drill=load_drill("win"))
    rehearsal.running_show.submit(Start("boardwalk"))
    until(lambda: rehearsal.views[-1]["game"])
    rehearsal.step()
    until(lambda: rehearsal.views[-1]["pending"] == 4)
    rehearsal.step()
    rehearsal.running_show.__exit__(None, None, None)  # which first runs all that is waiting
    assert rehearsal.views[-1]["seq"] == 2


def test_a_fault_drill_breaks_all_sorts_of_things_and_mends_them(rehearse):
    crashes, seen = [], set()
    rehearsal = rehearse(drill=load_drill("faults"), crash_board=lambda: crashes.append(1))
    rehearsal.running_show.submit(Start("boardwalk"))
    until(lambda: rehearsal.views[-1]["game"])
    waiting = rehearsal.running_show.snapshot
    for tick in range(200):
        rehearsal.autoplayer.step(waiting, None, tick * 60)
        seen |= rehearsal.device.faults
        assert len(rehearsal.device.faults) <= 1
    assert (seen, bool(crashes)) == ({"bounce", "double", "stuck", "delay", "unplug"}, True)


def test_none_of_it_can_reach_a_live_game_even_if_it_is_told_that_this_is_a_rehearsal(rehearse):
    rehearsal = rehearse(live=True, drill=load_drill("win"), hands_off=True)
    running_show, loadings = rehearsal.running_show, []
    rehearsal.autoplayer.drill.__dict__["loading_for"] = loadings.append
    running_show.submit(Start("chest"), AUTOPILOT)
    running_show.submit(Start("chest"))
    until(lambda: running_show.snapshot.view["game"])
    del rehearsal.autoplayer.drill.__dict__["loading_for"]
    snapshot = running_show.snapshot
    fooled = dataclasses.replace(snapshot, identity=dataclasses.replace(snapshot.identity, live=False))
    for now in (0, 60):
        rehearsal.autoplayer.step(fooled, running_show.submit, now)
    until(lambda: len([line for line in running_show.log.after(0) if line.level == "dropped"]) >= 2)
    assert (running_show.snapshot.view["seq"], loadings) == (1, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[moves]\nboardwalk = "6 5 2"', "Move 3"),
        ("loading = [1, 2]", "each opening value"),
        ("fault = true", "'faults'"),
    ],
)
def test_a_bad_drill_is_named_with_its_cure(tmp_path, text, words):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "Mine"\n{text}')
    with pytest.raises(Refused, match=f"mine.toml.*{words}"):
        load_drill(str(path))


def test_a_drill_may_go_on_into_a_demonstration(tmp_path):
    (tmp_path / "drill.toml").write_text('title = "Demo"\n[moves]\nboardwalk = "6 5 stop demo 2"')
    assert [step.move for step in load_drill(str(tmp_path / "drill.toml")).script] == [6, 5, "stop", 2]
