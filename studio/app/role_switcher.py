"""Changes a console between its two roles: on air as a `RunningShow`, or standing by as a `Standby`.

Going live, opening another show, taking over and standing down each close the present role and open a new one. Closing
waits for the show's thread and the disk, so every change runs on this class's own thread, one at a time.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.failover.standby import Standby
from studio.failover.take_over import NotInCharge
from studio.settings.show_settings import Settings
from studio.show.commands import TakeOver
from studio.show.snapshot import Snapshot

Role = RunningShow | Standby


class RoleSwitcher:
    def __init__(
        self, settings_for: Callable[[Path], Settings], folder: Path, live: bool, mirror_to_follow: Path | None = None
    ) -> None:
        self._settings_for = settings_for
        self._mirror_to_follow = mirror_to_follow
        self._listeners: list[Callable[[Role], None]] = []
        self._thread = ThreadPoolExecutor(1, "roles")
        settings = settings_for(folder)
        if mirror_to_follow:
            self.role: Role = Standby(folder, settings, mirror_to_follow)
        else:
            self.role = _go_on_air(folder, settings, live)
        self._watch_for_standing_down(self.role)

    def listen(self, listener: Callable[[Role], None]) -> None:
        """`listener` hears the present role and then each new one, on the switcher's thread."""

        def add() -> None:
            self._listeners.append(listener)
            listener(self.role)

        self._thread.submit(add).result()

    def open_show(self, folder: Path, live: bool) -> Future[None]:
        """Opens another show, or this one with its settings read afresh. If that fails, the present one goes on."""
        return self._thread.submit(self._open_show, folder, live)

    def take_over(self) -> Future[None]:
        """Puts the spare on air."""
        return self._thread.submit(self._take_over)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.role.close()

    def _open_show(self, folder: Path, live: bool) -> None:
        before = self.role
        if isinstance(before, RunningShow) and before.snapshot.live_game_in_play:
            raise Refused("A live game is being played. Finish it first.")
        settings = self._settings_for(folder)
        before.close()
        self._switch(
            wanted=lambda: _go_on_air(folder, settings, live),
            otherwise=lambda: _go_on_air(before.folder, before.settings, before.live),
        )

    def _take_over(self) -> None:
        spare = self.role
        if not isinstance(spare, Standby):
            return
        command = spare.close_for_take_over()
        settings = spare.settings
        if self._mirror_to_follow and not settings.mirror:  # The record goes on being mirrored to the same file.
            settings = settings.model_copy(update={"mirror": self._mirror_to_follow.absolute()})
        cause = NotInCharge(spare.why, spare.live)
        self._switch(
            wanted=lambda: _go_on_air(spare.folder, settings, spare.live, command),
            otherwise=lambda: Standby(spare.folder, spare.settings, self._mirror_to_follow, cause),
        )

    def _watch_for_standing_down(self, role: Role) -> None:
        def on_snapshot(snapshot: Snapshot, cues: tuple[str, ...]) -> None:
            if snapshot.stood_down:
                with contextlib.suppress(RuntimeError):  # The console is closing.
                    self._thread.submit(self._demote_if_ousted)

        if isinstance(role, RunningShow):
            role.listen(on_snapshot)
            on_snapshot(role.snapshot, ())

    def _demote_if_ousted(self) -> None:
        """A console that has stood down is silent already. Now it lets its devices go, and becomes a standby."""
        show = self.role
        if not isinstance(show, RunningShow) or show.snapshot.stood_down is None:
            return
        cause = NotInCharge(show.snapshot.stood_down.why, show.live, show.snapshot.stood_down.epoch)
        with show.log.catching_failures("Standing by"):
            show.close()
            self._mirror_to_follow = None
            self._announce(Standby(show.folder, show.settings, None, cause))

    def _switch(self, wanted: Callable[[], Role], otherwise: Callable[[], Role]) -> None:
        try:
            role = wanted()
        except Refused as refusal:
            role = otherwise()
            role.log.write("warning", str(refusal), "console")
        self._announce(role)

    def _announce(self, role: Role) -> None:
        self.role = role
        for listener in self._listeners:
            listener(role)
        self._watch_for_standing_down(role)


def _go_on_air(folder: Path, settings: Settings, live: bool, take_over: TakeOver | None = None) -> Role:
    """A console that finds that it is not in charge stands by instead."""
    try:
        return RunningShow(folder, settings, live, take_over=take_over)
    except NotInCharge as cause:
        return Standby(folder, settings, None, cause)
