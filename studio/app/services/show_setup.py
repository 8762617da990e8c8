"""Makes and opens shows, says what is ready, and goes live."""

from concurrent.futures import Future
from pathlib import Path

from studio.app.readiness.checks import Check as Check
from studio.app.readiness.checks import check_mirror_in_time, checks_of
from studio.app.readiness.probing import MirrorOfAnotherShow
from studio.app.readiness.proofs import Waiver
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.text import one_line
from studio.settings.settings_file import new_show, refuse_unless_a_show
from studio.settings.show_like import new_show_like
from studio.show.commands import HandOver, Remark
from studio.show.rulings import MAX_NAME, MAX_REASON


class ShowSetup:
    def __init__(self, show: RunningShow, role_switcher: RoleSwitcher) -> None:
        self._show = show
        self._role_switcher = role_switcher
        self.folder = show.folder
        self.live = show.live

    @property
    def producer(self) -> str:
        return self._show.settings.producer

    @property
    def spare_status(self) -> str:
        """Such as "level" or "gone". It is empty if no spare has followed this mirror."""
        return next((row.detail for row in self._show.spare_watch.health()), "")

    @property
    def can_hand_over(self) -> bool:
        return bool(self._show.spare_watch.level_spare) and not self._show.snapshot.state.unfinished

    def checks(self, others: list[Check]) -> Future[list[Check]]:
        """`others` are those that only the window can make."""
        return self._show.in_background(lambda: checks_of(self._show, self._role_switcher.is_file_in_use(), others))

    def waive(self, check: Check, by: str, why: str) -> Future[None]:
        def work() -> None:
            name = one_line(by, "The name", MAX_NAME)
            if not name:
                raise Refused("A waiver needs a name. Type who waives this.")
            waiver = Waiver(what=check.name, by=name, why=one_line(why, "The reason", MAX_REASON))
            self._show.proofs.note_waiver(check.key, waiver)
            if self.live:
                self._show.proofs.record_waivers(lambda text: self._show.submit(Remark(text)).result())

        return self._show.in_background(work)

    def check_can_go_live(self) -> Future[None]:
        """Only another show's mirror stands in the way, and only until it is waived."""

        def work() -> None:
            try:
                check_mirror_in_time(self._show)
            except Refused as fault:
                if isinstance(fault, MirrorOfAnotherShow) and "mirror" not in self._show.proofs.today().waivers:
                    raise

        return self._show.in_background(work)

    def make_show(self, folder: Path, like_this: bool) -> Future[None]:
        if like_this:
            return self._show.in_background(new_show_like, folder, self.folder)
        return self._show.in_background(new_show, folder)

    def check_is_show(self, folder: Path) -> Future[None]:
        return self._show.in_background(refuse_unless_a_show, folder)

    def open_show(self, folder: Path, live: bool) -> Future[None]:
        return self._role_switcher.open_show(folder, live)

    def hand_over(self) -> Future[None]:
        """The spare takes over, and this console then becomes the spare."""

        def work() -> None:
            spare = self._show.spare_watch.level_spare
            if not spare:
                raise Refused("The other console is not level with this one. Wait a moment, and try again.")
            self._show.submit(HandOver(spare)).result()

        return self._show.in_background(work)
