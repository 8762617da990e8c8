"""Closes and opens a console's parts as its state changes: a `RunningShow`, or a `SpareConsole` that follows one.

show/in_charge.py says which changes there are. Closing waits for the show's thread and the disk, so every change runs
on this class's own thread, one at a time.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from studio.app.live_marker import died_live, mark_live, mark_not_live, settings_last_on_air
from studio.app.opening import findings_in
from studio.app.papers_watch import PapersWatch
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.processes.in_time import read_in_time
from studio.computer import THIS_COMPUTER, Computer
from studio.control.controller import Arrival
from studio.failover.homes import note_in_charge
from studio.failover.rivals import NotInCharge, mirror_of
from studio.failover.spare.other_console import NextShow
from studio.failover.spare.show_series import latest_folder_of_spare, move_spare_on
from studio.failover.spare.spare_console import BY_CHOICE, SpareConsole
from studio.games.interface import Shuffle
from studio.journal.show_folder import journal_path
from studio.journal.writer import JournalWriter
from studio.osc.transport.port import CannotListen
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import Settings
from studio.show.console_commands import TakeOver
from studio.show.in_charge import Event, Findings, can, first_event, refuse_unless_it_can
from studio.show.snapshot import Snapshot

Role = RunningShow | SpareConsole

_FOLDER_SECONDS = 5.0
_FINISH_FIRST = "A live game is being played. Finish it first."


class RoleSwitcher:
    def __init__(
        self,
        settings_for: Callable[[Path], Settings],
        folder: Path,
        live: bool | None = None,
        mirror_to_follow: Path | None = None,
        rehearsal_shuffle: Shuffle | None = None,
        computer: Computer = THIS_COMPUTER,
        on_wait: Callable[[str], None] = lambda activity: None,
    ) -> None:
        """Opens the show. `live` asks to go live or to rehearse, and None to open it as it was left.

        `on_wait` hears each new `activity`.
        """
        self.activity = ""  # anything slow that the opening of a show is waiting for, in a sentence
        self._on_wait = on_wait
        self._computer = computer
        self._rehearsal_shuffle = rehearsal_shuffle
        self._settings_for = settings_for
        self._listeners: list[Callable[[Role], None]] = []
        self._settings_listeners: list[Callable[[Role], None]] = []
        self._thread = computer.runtime.job_queue("roles")
        settings, fault = self._first_settings(folder)
        if live is None and settings.spare and (latest := latest_folder_of_spare(folder)) != folder:
            folder, mirror_to_follow = latest, None
            settings, fault = self._first_settings(folder)
        if mirror_to_follow and first_event(findings_in(folder, settings, Event.BE_THE_SPARE)) is Event.IS_A_SPARE:
            self._announce(self._follow(folder, settings, BY_CHOICE, mirror_to_follow))
        else:
            self._announce(self._open(folder, settings, live, _arrival_at(folder), check_rules=True))
        if live is False and self.role.console_state.is_on_air:
            self.role.log.write("warning", "This show was never ended, so it is live. End it, to rehearse.", "console")
        if fault:
            self.role.log.write("warning", f"This show is using the settings that were last on air. {fault}", "console")

    def listen(self, listener: Callable[[Role], None]) -> None:
        """Calls `listener` with the present role and then with each new one, on the switcher's thread."""

        def add() -> None:
            self._listeners.append(listener)
            listener(self.role)

        self._thread.submit(add).result()

    def open_show(self, folder: Path, live: bool | None = None) -> Future[None]:
        """Opens another show, or this one with its settings read afresh. If that fails, the present one goes on."""
        return self._thread.submit(self._open_show, folder, live)

    def listen_for_settings(self, listener: Callable[[Role], None]) -> None:
        """Calls `listener` as `listen` does, and also with the same role again whenever its settings have changed."""
        self._settings_listeners.append(listener)
        self.listen(listener)

    def read_settings(self) -> Settings:
        """Reads the settings as show.toml has them now, with any command-line flags applied."""
        return self._read_settings_of(self.role.folder)

    def is_file_in_use(self) -> bool:
        with contextlib.suppress(Refused):
            return self.read_settings() == self.role.settings
        return False

    def apply_settings(self) -> Future[None]:
        """Reads show.toml again. The show is closed and opened only for a change that needs it."""
        return self._thread.submit(self._apply_settings)

    def choose(self, key: str, use_theirs: bool) -> Future[None]:
        """Settles one of the role's `setup_choices`, and puts what was chosen in use."""
        return self._thread.submit(self._choose, key, use_theirs)

    def be_the_original(self) -> Future[None]:
        """Has a copy that is rehearsing count as the show's own folder, so that it uses the studio and the mirror."""
        return self._thread.submit(self._be_the_original)

    def take_over(self) -> Future[None]:
        """Puts the spare on air."""
        return self._thread.submit(self._take_over)

    def be_the_spare(self) -> Future[None]:
        """Makes a copy into a spare, which reports to the other console and passes on any games that only it has.

        In a drill, it stops a rehearsal's console as if it had died, and brings it back as its own spare.
        """
        return self._thread.submit(self._be_the_spare)

    def close(self) -> None:
        """Closes the present role, as a shutdown does. A live show is not ended, and comes back live."""
        self._stop_changing()
        self.role.close()

    def end_and_close(self) -> None:
        """Closes the console as its operator does. That ends a live show, unless a game is being played."""
        self._stop_changing()
        with contextlib.suppress(Refused):
            _end_if_on_air(self.role)
        self.role.close()
        if not self.role.console_state.value.is_a_copy:
            mark_not_live(self.role.folder)  # An unfinished game resumes without it, and with no incident.

    def _stop_changing(self) -> None:
        self._thread.cancel_waiting()
        self._thread.close(None)  # A change that has begun must end, and each wait in it has its own limit.

    def _first_settings(self, folder: Path) -> tuple[Settings, Refused | None]:
        """Reads the settings to start with, and gives any fault in show.toml too.

        If that file is broken, the settings are those that were last on air.
        """
        try:
            return self._settings_for(folder), None
        except Refused as fault:
            last_on_air = settings_last_on_air(folder)
            if last_on_air is None:
                raise
            return last_on_air, fault

    def _read_settings_of(self, folder: Path) -> Settings:
        return read_in_time(folder, lambda: self._settings_for(folder), _FOLDER_SECONDS)

    def _apply_settings(self) -> None:
        show = self.role
        if not isinstance(show, RunningShow) or _has_live_game_in_play(show):
            raise Refused(_FINISH_FIRST)
        settings = self.read_settings()
        if show.can_apply(settings):
            show.apply(settings)
            self._update_marker(show)
            self._announce_settings(show)
        else:
            self._open_show(show.folder, _as_it_is(show))

    def _choose(self, key: str, use_theirs: bool) -> None:
        role = self.role
        if use_theirs and _has_live_game_in_play(role):
            raise Refused(_FINISH_FIRST)
        role.choose_setup(key, use_theirs)
        if use_theirs and isinstance(role, RunningShow):
            self._open_show(role.folder, _as_it_is(role))

    def _announce_settings(self, role: Role) -> None:
        if role is self.role:
            for listener in self._settings_listeners:
                listener(role)

    def _open_show(self, folder: Path, live: bool | None) -> None:
        before = self.role
        refuse_unless_it_can(before.console_state, Event.OPEN)
        if _has_live_game_in_play(before):
            raise Refused(_FINISH_FIRST)
        settings = self._read_settings_of(folder)
        is_another_folder = folder.resolve() != before.folder.resolve()
        if not (is_another_folder and died_live(folder)):  # Nothing must keep the operator from a live show.
            settings.check_rule_files(folder)
        was_live = _as_it_is(before)
        stays_on_air = bool(was_live and live) and not is_another_folder
        if not stays_on_air:
            _end_if_on_air(before)

        def open_wanted() -> Role:
            before.close()
            if _has_live_game_in_play(before):  # A remote started one just now.
                raise Refused(_FINISH_FIRST)
            return self._open(folder, settings, live, "going on" if stays_on_air else _arrival_at(folder))

        self._switch(open_wanted, lambda: self._open(before.folder, before.settings, was_live, "going on"))

    def _take_over(self) -> None:
        spare = self.role
        if not isinstance(spare, SpareConsole):
            return
        refuse_unless_it_can(spare.console_state, Event.TAKE_OVER)
        spare.check_can_take_over()

        def go_on_air() -> Role:
            command = spare.close_for_take_over()
            settings = spare.settings
            if spare.mirror and not settings.mirror:  # The record goes on being mirrored there, after a restart too.
                settings = settings.model_copy(update={"mirror": spare.mirror.absolute()})
                with contextlib.suppress(Refused):  # If saving fails, it is still mirrored until a restart.
                    save_settings(spare.folder, {"mirror": str(spare.mirror.absolute())})
            arrival: Arrival = "afresh" if spare.show_has_ended else "going on"
            try:
                return self._open(spare.folder, settings, spare.live, arrival, command)
            except CannotListen as fault:  # The address came from the other console, and has never been tried here.
                osc = settings.osc.model_copy(update={"listen": spare.address, "allow": spare.allowed_senders})
                show = self._open(spare.folder, settings.model_copy(update={"osc": osc}), spare.live, arrival, command)
                show.log.write("warning", f"Commands still arrive at {spare.address}. {fault}", "console")
                return show

        self._switch(go_on_air, lambda: self._follow(spare.folder, spare.settings, spare.cause, spare.mirror))

    def _be_the_original(self) -> None:
        show = self.role
        refuse_unless_it_can(show.console_state, Event.BE_THE_ORIGINAL)

        def reopen() -> Role:
            show.close()
            with contextlib.closing(JournalWriter(journal_path(show.folder, live=False))) as journal:
                note_in_charge(journal)
            return self._open(show.folder, show.settings, False, "going on")

        self._switch(reopen, lambda: self._open(show.folder, show.settings, False, "going on"))

    def _be_the_spare(self) -> None:
        role = self.role
        refuse_unless_it_can(role.console_state, Event.BE_THE_SPARE)
        role.close()
        cause = NotInCharge("This is the spare, and the main console has died.", live=False)
        if isinstance(role, SpareConsole):
            cause = replace(BY_CHOICE, live=role.live)
        self._switch(lambda: self._follow(role.folder, role.settings, cause))

    def _follow_next_show(self, spare: SpareConsole, show: NextShow) -> None:
        if spare is not self.role:
            return
        try:
            folder = move_spare_on(spare.folder, show.name, show.mirror, spare.setup.comparison)
            settings = self._read_settings_of(folder)
        except Refused as fault:
            spare.on_next_show = lambda show: None
            spare.log.write("warning", f"This spare cannot follow {show.name}. {fault}", "console")
            return
        spare.close()
        self._switch(
            lambda: self._follow(folder, settings, BY_CHOICE, show.mirror),
            lambda: self._follow(spare.folder, spare.settings, spare.cause, spare.mirror),
        )

    def _open(
        self,
        folder: Path,
        settings: Settings,
        live: bool | None,
        arrival: Arrival,
        take_over: TakeOver | None = None,
        check_rules: bool = False,
    ) -> Role:
        """Opens the show to run it, or to follow it if this console is not in charge."""
        shuffle = self._rehearsal_shuffle
        try:
            return RunningShow(
                folder,
                settings,
                live,
                shuffle,
                take_over=take_over,
                check_rules=check_rules,
                arrival=arrival,
                computer=self._computer,
                on_wait=self._note_wait,
            )
        except NotInCharge as cause:
            return self._follow(folder, settings, cause)

    def _note_wait(self, activity: str) -> None:
        self.activity = activity
        self._on_wait(activity)

    def _follow(self, folder: Path, settings: Settings, cause: NotInCharge, mirror: Path | None = None) -> SpareConsole:
        mirror = mirror or mirror_of(folder, settings, cause.live)
        spare = SpareConsole(folder, settings, mirror, cause, self._computer, lambda: self._settings_for(folder))
        is_a_copy = spare.console_state.value.is_a_copy
        spare.close_with_it(PapersWatch(folder, mirror, is_a_copy, spare.log, self._computer.runtime).close)
        return spare

    def _watch(self, show: RunningShow) -> None:
        """Watches a show, to make it the spare if it stands down, and to keep the live marker up to date."""
        marked = show.snapshot.rule_files, show.snapshot.console_state

        def on_snapshot(snapshot: Snapshot, cues: tuple[str, ...]) -> None:
            nonlocal marked
            if snapshot.stood_down:
                self._thread.submit(self._follow_if_stood_down)
            if (snapshot.rule_files, snapshot.console_state) != marked:
                marked = snapshot.rule_files, snapshot.console_state
                self._thread.submit(self._update_marker, show)

        show.listen(on_snapshot)
        on_snapshot(show.snapshot, ())

    def _update_marker(self, role: Role) -> None:
        if role is not self.role or role.console_state.value.is_a_copy:  # It may be the original, by another path.
            return
        if isinstance(role, RunningShow) and role.snapshot.console_state.is_on_air:
            mark_live(role.folder, role.settings)
        else:
            mark_not_live(role.folder)

    def _follow_if_stood_down(self) -> None:
        """Makes a console that has stood down into the spare. It is silent already, and now lets its devices go."""
        show = self.role
        if not isinstance(show, RunningShow) or not can(show.console_state, Event.HAS_CLOSED_ITS_PARTS):
            return
        stand_down = show.snapshot.stood_down
        assert stand_down
        event = first_event(Findings(finds_another=True, is_a_copy=show.is_a_copy))
        cause = NotInCharge(stand_down.why, show.live, stand_down.sighting.epoch, event)
        show.close()
        self._switch(lambda: self._follow(show.folder, show.settings, cause))

    def _switch(self, *attempts: Callable[[], Role]) -> None:
        """Opens the first role that will open, and tells its operator why any before it would not."""
        faults = []
        for attempt in attempts:
            try:
                role = attempt()
            except Exception as fault:  # Whatever it is, the old role is closed and must not be left looking well.
                if not isinstance(fault, Refused):
                    self.role.log.failed("Changing the console's role", fault)
                faults.append(str(fault))
            else:
                for text in faults:
                    role.log.write("warning", text, "console")
                self._announce(role)
                return
        advice = f"This console has stopped. {faults[-1]} Then start it again."
        self.role.log.write("warning", advice, "console")
        self.role.report_stopped(advice)

    def _announce(self, role: Role) -> None:
        self.role = role
        self._update_marker(role)
        if isinstance(role, SpareConsole):
            role.setup.on_change = lambda: self._thread.submit(self._announce_settings, role)
            role.on_handed_the_show = lambda: self._thread.submit(self._take_over)
            role.on_next_show = lambda show: self._thread.submit(self._follow_next_show, role, show)
        for listener in self._listeners:
            listener(role)
        if isinstance(role, RunningShow):
            self._watch(role)


def _arrival_at(folder: Path) -> Arrival:
    return "after a crash" if died_live(folder) else "afresh"


def _as_it_is(role: Role) -> bool | None:
    """Gives the `live` that would open a role's show again in its present state."""
    return None if role.console_state.is_off_air else role.live


def _end_if_on_air(role: Role) -> None:
    """Ends a live show, or refuses because a game is being played."""
    if isinstance(role, RunningShow) and can(role.snapshot.console_state, Event.END):
        role.end()
        mark_not_live(role.folder)


def _has_live_game_in_play(role: Role) -> bool:
    return isinstance(role, RunningShow) and role.snapshot.live_game_in_play
