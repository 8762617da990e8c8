"""Drills from their briefing to their debrief, on a real rehearsal with a simulated device."""

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.training import Training
from studio.common.errors import Refused
from studio.failover.spare.spare_console import SpareConsole
from studio.hardware.devices import DeviceSettings
from studio.rehearsal.autoplayer import Autoplayer
from studio.rehearsal.coach import CALL_SECONDS
from studio.rehearsal.drills import drill_names, load_drill
from studio.settings.show_settings import OscSettings, Settings
from studio.show.asides import CheckChestCard, CorrectName, Note, NoteWords
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import EndPickUp, GiveReason, PickUp
from studio.show.people.commands import ReplaceContestant
from studio.show.rulings import Award, Undo
from studio.show.throws import SetAside, UseThrow
from tests.support import ANY_PORT, Clock, WatchedDevice, until

ANSWERS = {
    "undo": [Undo()],
    "pick-up": [PickUp(1), EndPickUp(), PickUp(3), EndPickUp()],
    "note": [Note(), NoteWords("Boom in shot")],
    "correct-name": [CorrectName(1, "Alexy Example")],
    "award": [Award(500), Award(5000)],
    "card-matches": [CheckChestCard(True)],
    "card-differs": [CheckChestCard(False)],
    "hold": [Press.HOLD],
    "resume": [Press.RESUME],
    "set-aside": [SetAside()],
    "use-throw": [Propose("continue"), Take(), UseThrow()],
}


class Trainee:
    def __init__(self, folder, closing, drill, game):
        device = closing(WatchedDevice())
        osc = OscSettings(listen=ANY_PORT, send=())
        settings = Settings(osc=osc, mirror=folder / "mirror", device=(DeviceSettings(url=device.url),))
        autoplayer = Autoplayer(device, seed=1)
        autoplayer.drill = load_drill(drill)
        self.console = closing(RoleSwitcher(lambda _: settings, folder, False, rehearsal_shuffle=autoplayer.shuffle))
        self.training, self.clock = Training(self.console, autoplayer), Clock()
        self.step()
        self.coach = self.training.coach
        assert (self.coach.stage, "To begin" in self.coach.briefing) == ("briefing", True)
        self.do(Start(game, "Alex Example"))

    def step(self, seconds=0.5):
        self.clock.now += seconds
        self.training.step(self.clock.now)

    def do(self, command):
        def is_done():  # A second TAKE is refused until 400 ms have passed.
            return self.console.role.submit(command).exception() is None

        until(is_done)
        self.step()

    def play_until(self, condition):
        def play_a_little():
            show = self.console.role
            can_take = isinstance(show, RunningShow) and "take" in show.snapshot.prompts.available_commands
            self.do(Take()) if can_take and not condition() else self.step(0.05)
            return condition()

        until(play_a_little)

    def answer(self, call):
        if call.throws:
            until(lambda: self.console.role.snapshot.state.waiting_throws)
        if call.expect == "take-over":
            until(lambda: isinstance(self.console.role, SpareConsole))
            self.step(7)
            self.console.take_over().result()
            self.step()
        elif call.expect == "reason":
            self.do(GiveReason(self.console.role.snapshot.questions[-1].entries[0], "Pat Example", "The lights"))
        elif call.expect == "alternate":
            booked = self.console.role.snapshot.present_booking
            self.do(ReplaceContestant(booked, Booking(game=booked.game, contestant="Robin Example"), game=1))
        else:
            for command in ANSWERS[call.expect]:
                self.do(command)


@pytest.mark.parametrize(
    ("drill", "game"),
    [
        ("rulings", "boardwalk"),
        ("chests", "chest"),
        ("take-over", "chest"),
        ("early-throw", "boardwalk"),
        ("alternate", "boardwalk"),
    ],
)
def test_every_call_comes_and_the_debrief_says_what_was_done_and_how_long_it_took(tmp_path, closing, drill, game):
    trainee = Trainee(tmp_path, closing, drill, game)
    coach = trainee.coach
    for call in coach.drill.call:
        trainee.play_until(lambda: coach.call)
        assert coach.call is call
        trainee.answer(call)
    trainee.play_until(lambda: coach.stage == "debrief")
    manual = [call.manual for call in coach.drill.call]
    calls = [episode for episode in coach.debrief() if episode.manual in manual]
    assert [episode.manual for episode in calls] == manual
    assert all(episode.done and episode.seconds >= 0.5 and "{" not in episode.happened for episode in calls)
    if drill == "rulings":
        assert "The wrong beat was picked up" in [episode.happened for episode in coach.debrief()]
        assert [done.partition(".")[0] for done in calls[4].done] == ["Awarded $500", "Awarded $5,000"]
    if drill == "early-throw":
        assert (trainee.console.role.snapshot.view["outcome"], trainee.console.role.snapshot.questions) == ("lost", [])
    if drill == "take-over":
        assert (calls[0].seconds, trainee.console.role.snapshot.view["epoch"]) == (pytest.approx(7.5, abs=0.1), 2)


def test_a_call_that_is_ignored_and_a_move_that_is_overtyped_are_in_the_debrief(tmp_path, closing):
    trainee = Trainee(tmp_path, closing, "rulings", "boardwalk")
    trainee.play_until(lambda: trainee.console.role.snapshot.state.pending)
    trainee.do(Propose(1))
    trainee.do(Take())
    trainee.step(CALL_SECONDS + 1)
    trainee.do(Award(1))
    overtyped, ignored, unasked, unreached = trainee.coach.debrief()
    assert (trainee.coach.stage, overtyped.happened, overtyped.done[0]) == (
        "debrief",
        "Proposed roll 6",
        "Proposed roll 1",
    )
    assert unasked.done == ["Ruling: Awarded $1. Prize: $1,000 at stake before, $1 after ($999 less)"]
    assert (ignored.done, ignored.seconds, "5 calls still to come" in unreached.happened) == ([], None, True)


@pytest.mark.parametrize("name", drill_names())
def test_every_drill_has_a_briefing_of_its_own(name):
    assert "To begin" in load_drill(name).briefing


def test_a_call_that_expects_something_unknown_is_refused(tmp_path):
    (path := tmp_path / "mine.toml").write_text('title = "Mine"\n[[call]]\nsays = "Undo it"\nexpect = "udno"')
    with pytest.raises(Refused, match="undo"):
        load_drill(str(path))


def test_a_ready_made_reason_answers_both_calls_about_a_stray_throw(tmp_path, closing):
    trainee = Trainee(tmp_path, closing, "early-throw", "boardwalk")
    trainee.play_until(lambda: trainee.coach.call)
    (throw,) = until(lambda: trainee.console.role.snapshot.state.waiting_throws)
    trainee.do(GiveReason(throw.seq, "the operator", "The die was being handled"))
    assert trainee.coach.call is None
