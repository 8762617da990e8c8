"""One console's place in a show. It is on air or standing by, and can change show, go live or take over."""

from collections.abc import Callable
from pathlib import Path

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.failover.standby import Standby
from studio.failover.take_over import NotInCharge
from studio.settings.show_settings import Settings
from studio.show.commands import TakeOver

Role = RunningShow | Standby


class RoleSwitcher:
    def __init__(
        self, settings_for: Callable[[Path], Settings], folder: Path, live: bool, mirror_to_follow: Path | None = None
    ) -> None:
        self._settings_for, self._following = settings_for, mirror_to_follow
        self.on_change: list[Callable[[Role], None]] = []
        settings = settings_for(folder)
        self.role: Role = (
            Standby(folder, settings, self._following) if self._following else _on_air(folder, settings, live)
        )

    def open(self, folder: Path, live: bool) -> None:
        """Another show, or this one with its settings read afresh. If that fails, the present one goes on."""
        before = self.role
        if isinstance(before, RunningShow) and before.live and before.snapshot.state.unfinished:
            raise Refused("A live game is being played. Finish it first.")
        settings = self._settings_for(folder)
        before.close()
        self._become(
            lambda: _on_air(folder, settings, live), lambda: _on_air(before.folder, before.settings, before.live)
        )

    def take_over(self) -> None:
        if isinstance(spare := self.role, Standby):
            order = spare.take_over()
            following = self._following and self._following.absolute()  # and the record goes on being mirrored
            settings = spare.settings.model_copy(update={"mirror": spare.settings.mirror or following})
            self._become(
                lambda: _on_air(spare.folder, settings, spare.live, order),
                lambda: Standby(spare.folder, spare.settings, self._following, NotInCharge(spare.why, spare.live)),
            )

    def demote_if_ousted(self) -> None:
        """Call this often. A console that has been ousted has already fallen silent, and now lets its devices go."""
        if isinstance(running_show := self.role, RunningShow) and running_show.ousted:
            running_show.close()
            self._following = None
            self._change_to(Standby(running_show.folder, running_show.settings, None, running_show.ousted))

    def close(self) -> None:
        self.role.close()

    def _become(self, wanted: Callable[[], Role], otherwise: Callable[[], Role]) -> None:
        try:
            role = wanted()
        except Refused as refusal:
            role = otherwise()
            role.log.write("warning", str(refusal), "console")
        self._change_to(role)

    def _change_to(self, role: Role) -> None:
        self.role = role
        for listener in self.on_change:
            listener(role)


def _on_air(folder: Path, settings: Settings, live: bool, take_over: TakeOver | None = None) -> Role:
    try:
        return RunningShow(folder, settings, live, take_over=take_over)
    except NotInCharge as cause:
        return Standby(folder, settings, None, cause)
