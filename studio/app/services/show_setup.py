"""Makes and opens shows, goes live, and hands the show over."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.app.services.jobs import Jobs
from studio.app.services.readiness import Readiness
from studio.common.errors import Refused
from studio.failover.setup.words import Choice as Choice
from studio.failover.spare.show_series import make_next_show
from studio.failover.spare.spare_watch import NO_SPARE, SpareWatch
from studio.looks.standing import Standing
from studio.settings.settings_file import new_show, refuse_unless_a_show
from studio.settings.show_settings import Settings
from studio.show.commands import Submit
from studio.show.console_commands import HandOver
from studio.show.snapshot import Snapshot


class ShowSetup:
    def __init__(
        self,
        folder: Path,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        submit: Submit,
        jobs: Jobs,
        spare_watch: SpareWatch,
        readiness: Readiness,
        open_show: Callable[[Path, bool | None], Future[None]],
        be_the_original: Callable[[], Future[None]],
        choices: Callable[[], list[Choice]],
        choose: Callable[[str, bool], Future[None]],
        unsettled: Callable[[], str],
        looks: Callable[[], Standing],
        activity: Callable[[], str],
    ) -> None:
        self.folder = folder
        self.console_state = snapshot().console_state
        self.readiness = readiness
        self.open_show = open_show  # It takes a folder, and True to go live, False to rehearse or None for neither.
        self.be_the_original = be_the_original
        self.choices = choices  # between this console's set-up and the other's
        self.choose = choose
        self.unsettled = unsettled  # what leaving this show would leave undone, or ""
        self.looks = looks
        self.activity = activity  # anything slow that a change of show or of mode is waiting for, or ""
        self._settings = settings
        self._snapshot = snapshot
        self._submit = submit
        self._jobs = jobs
        self._spare_watch = spare_watch

    @property
    def producer(self) -> str:
        return self._settings().producer

    @property
    def spare_status(self) -> str:
        """Gives the spare's status, such as "level" or "gone". It is empty if no spare has followed this mirror."""
        return next((row.detail for row in self._spare_watch.health() if row != NO_SPARE), "")

    @property
    def has_a_level_spare(self) -> bool:
        return bool(self._spare_watch.level_spare)

    @property
    def can_hand_over(self) -> bool:
        snapshot = self._snapshot()
        return self.has_a_level_spare and snapshot.console_state.value.plays and not snapshot.state.unfinished

    def make_show(self, folder: Path, like_this: bool) -> Future[None]:
        if like_this:
            return self._jobs.alone(f"Making {folder.name}", make_next_show, folder, self.folder)
        return self._jobs.alone(f"Making {folder.name}", new_show, folder)

    def check_is_show(self, folder: Path) -> Future[None]:
        return self._jobs.alone(f"Opening {folder.name}", refuse_unless_a_show, folder)

    def hand_over(self) -> Future[None]:
        """Has the spare take over. This console then becomes the spare."""

        def work() -> None:
            spare = self._spare_watch.level_spare
            if not spare:
                raise Refused("The other console is not level with this one. Wait a moment, and try again.")
            self._submit(HandOver(spare)).result()

        return self._jobs.alone("Handing the show over", work)
