"""Runs a rehearsal's simulated contestant and its drill, and plays the people and the failures that a drill needs."""

import contextlib

from studio.app.role_switcher import Role, RoleSwitcher
from studio.app.running_show import RunningShow
from studio.journal.reader import JournalReader
from studio.journal.show_folder import journal_path
from studio.rehearsal.autoplayer import Autoplayer
from studio.rehearsal.calls import TAKE_OVER
from studio.rehearsal.coach import Coach
from studio.sealing.officer import hash_passphrase
from studio.show.console_commands import AppointOfficer, PrintLoading
from studio.show.for_operator.games_to_load import walk_on_to_load
from studio.show.sources import AUTOMATIC

OFFICER = "Lee Example"
OFFICERS_PASSPHRASE = "only rehearsing"


class Training:
    """Drives a rehearsal's contestant and coach. It has no thread: its owner calls `step` a few times a second."""

    def __init__(self, role_switcher: RoleSwitcher, autoplayer: Autoplayer) -> None:
        self.coach: Coach | None = None
        self._role_switcher = role_switcher
        self._autoplayer = autoplayer
        self._role: Role | None = None
        self._seq_heard = 0
        self._log_line_heard = 0
        self._has_asked_for_loading = False
        self._now = 0.0
        autoplayer.on_fault = lambda fault: self.coach.hear_fault(fault, self._now) if self.coach else None

    def begin_again(self) -> None:
        self.coach = None

    def step(self, now: float) -> None:
        self._now = now
        show = self._role_switcher.role
        if not isinstance(show, RunningShow):
            return
        drill = None if self._autoplayer.hands_off else self._autoplayer.drill
        if drill is None:
            self.coach = None
        elif self.coach is None or self.coach.drill is not drill:
            self.coach = Coach(drill)
            self._seq_heard = show.snapshot.state.seq
            self._has_asked_for_loading = False
        if self.coach:
            self._follow_drill(self.coach, show, now)
        if self.coach is None or self.coach.call is None:  # The contestant waits while a call is answered.
            self._autoplayer.step(show.snapshot, show.submit, now)

    def _follow_drill(self, coach: Coach, show: RunningShow, now: float) -> None:
        if coach.drill.physical_chests and coach.stage == "briefing":
            self._play_the_officer(show)
        call_before = coach.call
        self._tell_coach(coach, show, now)
        coach.tick(now)
        if coach.call and coach.call is not call_before:
            show.log.write("warning", coach.call_text, "drill", passing=True)
            if coach.call.throws:
                self._autoplayer.throw(coach.call.throws)
            if coach.call.expect == TAKE_OVER:
                self._role_switcher.be_the_spare()

    def _tell_coach(self, coach: Coach, show: RunningShow, now: float) -> None:
        if show is not self._role:
            self._role = show
            self._log_line_heard = 0
        for line in show.log.after(self._log_line_heard):
            self._log_line_heard = line.number
            if line.level == "refused":
                coach.hear_refusal(line.text, now)
        if show.snapshot.state.seq > self._seq_heard:
            with contextlib.closing(JournalReader(journal_path(show.folder, live=False))) as journal:
                for row in journal.rows(after=self._seq_heard):
                    self._seq_heard = row.n
                    coach.hear(journal.parse(row), now)

    def _play_the_officer(self, show: RunningShow) -> None:
        state = show.snapshot.state
        if state.unfinished or self._has_asked_for_loading:
            return
        self._has_asked_for_loading = True
        if state.carried_over.officer is None:
            show.submit(AppointOfficer(OFFICER, hash_passphrase(OFFICERS_PASSPHRASE)), AUTOMATIC)
        show.submit(PrintLoading(ahead=True, booking=walk_on_to_load()), AUTOMATIC)
