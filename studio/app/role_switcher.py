"""Changes a console between its two roles: on air as a `RunningShow`, or waiting as a `SpareConsole`.

Going live, opening another show, taking over and standing down each close the present role and open a new one. Closing
waits for the show's thread and the disk, so every change runs on this class's own thread, one at a time.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.app.live_marker import died_live, mark_live, mark_not_live, settings_last_on_air
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.processes.in_time import read_in_time
from studio.computer import THIS_COMPUTER, Computer
from studio.control.controller import Arrival
from studio.failover.spare_console import SpareConsole
from studio.failover.take_over import NotInCharge, mirror_of
from studio.games.interface import Shuffle
from studio.settings.settings_file import save_settings
from studio.settings.show_settings import Settings
from studio.show.console_commands import TakeOver
from studio.show.snapshot import Snapshot

Role = RunningShow | SpareConsole

_FOLDER_SECONDS = 5.0
_FINISH_FIRST = "A live game is being played. Finish it first."


class RoleSwitcher:
    def __init__(
        self,
        settings_for: Callable[[Path], Settings],
        folder: Path,
        live: bool,
        mirror_to_follow: Path | None = None,
        rehearsal_shuffle: Shuffle | None = None,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        self._computer = computer
        self._rehearsal_shuffle = rehearsal_shuffle
        self._settings_for = settings_for
        self._listeners: list[Callable[[Role], None]] = []
        self._settings_listeners: list[Callable[[Role], None]] = []
        self._thread = computer.runtime.job_queue("roles")
        settings, fault = self._first_settings(folder)
        crashed = died_live(folder)
        if settings.spare and settings.mirror and not mirror_to_follow and not crashed:
            mirror_to_follow = folder / settings.mirror
        if mirror_to_follow:
            self._announce(SpareConsole(folder, settings, mirror_to_follow, computer=computer))
        else:
            # After a crash, nothing must keep the operator from the show. A start still refuses a broken rule file.
            arrival: Arrival = "after a crash" if crashed else "afresh"
            self._announce(self._go_on_air(folder, settings, live or crashed, arrival, check_rules=not crashed))
        if fault:
            self.role.log.write("warning", f"This show is using the settings that were last on air. {fault}", "console")

    def listen(self, listener: Callable[[Role], None]) -> None:
        """Calls `listener` with the present role and then with each new one, on the switcher's thread."""

        def add() -> None:
            self._listeners.append(listener)
            listener(self.role)

        self._thread.submit(add).result()

    def open_show(self, folder: Path, live: bool) -> Future[None]:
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

    def take_over(self) -> Future[None]:
        """Puts the spare on air."""
        return self._thread.submit(self._take_over)

    def rehearse_being_the_spare(self) -> Future[None]:
        """Stops a rehearsal's console as if it had died, and brings it back as its own spare. This is for a drill."""
        return self._thread.submit(self._become_the_spare)

    def close(self) -> None:
        """Closes the present role, and leaves the live marker.

        So the show counts as having died, and a live one will come back live. `close_on_purpose` removes the marker.
        """
        self._thread.cancel_waiting()
        self._thread.close(None)  # A change that has begun must end, and each wait in it has its own limit.
        self.role.close()

    def close_on_purpose(self) -> None:
        self.close()
        mark_not_live(self.role.folder)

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
            self._open_show(show.folder, show.live)

    def _announce_settings(self, role: Role) -> None:
        if role is self.role:
            for listener in self._settings_listeners:
                listener(role)

    def _open_show(self, folder: Path, live: bool) -> None:
        before = self.role
        if _has_live_game_in_play(before):
            raise Refused(_FINISH_FIRST)
        settings = self._read_settings_of(folder)
        settings.check_rule_files(folder)
        is_another_folder = folder.resolve() != before.folder.resolve()

        def open_wanted() -> Role:
            before.close()
            if _has_live_game_in_play(before):  # A remote started one just now.
                raise Refused(_FINISH_FIRST)
            crashed = is_another_folder and died_live(folder)
            arrival: Arrival = "after a crash" if crashed else "afresh"
            if before.live and not is_another_folder:
                arrival = "going on"
            role = self._go_on_air(folder, settings, live or crashed, arrival)
            if is_another_folder:
                mark_not_live(before.folder)
            return role

        self._switch(open_wanted, lambda: self._go_on_air(before.folder, before.settings, before.live, "going on"))

    def _take_over(self) -> None:
        spare = self.role
        if not isinstance(spare, SpareConsole):
            return
        spare.check_can_take_over()

        def go_on_air() -> Role:
            command = spare.close_for_take_over()
            settings = spare.settings
            if spare.mirror and not settings.mirror:  # The record goes on being mirrored there, after a restart too.
                settings = settings.model_copy(update={"mirror": spare.mirror.absolute()})
                with contextlib.suppress(Refused):  # If saving fails, it is still mirrored until a restart.
                    save_settings(spare.folder, {"mirror": str(spare.mirror.absolute())})
            return self._go_on_air(spare.folder, settings, spare.live, "going on", command)

        self._switch(
            go_on_air, lambda: SpareConsole(spare.folder, spare.settings, spare.mirror, spare.cause, self._computer)
        )

    def _become_the_spare(self) -> None:
        show = self.role
        if isinstance(show, RunningShow) and not show.live:
            show.close()
            cause = NotInCharge("This is the spare, and the main console has died.", live=False)
            self._switch(lambda: self._open_as_spare(show.folder, show.settings, cause))

    def _go_on_air(
        self,
        folder: Path,
        settings: Settings,
        live: bool,
        arrival: Arrival,
        take_over: TakeOver | None = None,
        check_rules: bool = False,
    ) -> Role:
        """Opens the show on air, or as the spare if it finds that another console is in charge."""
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
            )
        except NotInCharge as cause:
            return self._open_as_spare(folder, settings, cause)

    def _watch(self, show: RunningShow) -> None:
        """Watches a show, to make it the spare if it stands down, and to save any new rules in the live marker."""
        rule_files = show.snapshot.rule_files

        def on_snapshot(snapshot: Snapshot, cues: tuple[str, ...]) -> None:
            nonlocal rule_files
            if snapshot.stood_down:
                self._thread.submit(self._demote_if_ousted)
            if snapshot.rule_files != rule_files:
                rule_files = snapshot.rule_files
                self._thread.submit(self._update_marker, show)

        show.listen(on_snapshot)
        on_snapshot(show.snapshot, ())

    def _update_marker(self, show: RunningShow) -> None:
        if show is not self.role:
            return
        if show.live:
            mark_live(show.folder, show.settings)
        else:
            mark_not_live(show.folder)

    def _demote_if_ousted(self) -> None:
        """Makes a console that has stood down into the spare. It is silent already, and now lets its devices go."""
        show = self.role
        if not isinstance(show, RunningShow) or show.snapshot.stood_down is None:
            return
        stand_down = show.snapshot.stood_down
        cause = NotInCharge(stand_down.why, show.live, stand_down.sighting.epoch)
        show.close()
        self._switch(lambda: self._open_as_spare(show.folder, show.settings, cause))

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
        if isinstance(role, RunningShow):
            self._update_marker(role)
        else:
            role.on_settings_change = lambda: self._thread.submit(self._announce_settings, role)
            role.on_handed_the_show = lambda: self._thread.submit(self._take_over)
        for listener in self._listeners:
            listener(role)
        if isinstance(role, RunningShow):
            self._watch(role)

    def _open_as_spare(self, folder: Path, settings: Settings, cause: NotInCharge) -> SpareConsole:
        return SpareConsole(folder, settings, mirror_of(folder, settings, cause.live), cause, self._computer)


def _has_live_game_in_play(role: Role) -> bool:
    return isinstance(role, RunningShow) and role.snapshot.live_game_in_play
