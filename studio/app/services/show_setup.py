"""Makes, opens and sets up show folders, and goes live."""

from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path

from studio.app.readiness import not_ready
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.journal.show_folder import journal_path
from studio.settings.settings_file import new_show, save_settings
from studio.settings.show_settings import FILE_NAME


class ShowSetup:
    def __init__(self, show: RunningShow, role_switcher: RoleSwitcher | None) -> None:
        """With no role switcher this is a throw-away rehearsal, which can never go live or open another show."""
        self._show = show
        self._role_switcher = role_switcher
        self.folder = show.folder
        self.live = show.live
        self.settings = show.settings

    @property
    def is_throw_away(self) -> bool:
        return self._role_switcher is None

    def not_ready(self) -> Future[list[str]]:
        return self._show.in_background(not_ready, self._show)

    def make_show(self, folder: Path) -> Future[None]:
        return self._show.in_background(new_show, folder)

    def check_is_show(self, folder: Path) -> Future[None]:
        return self._show.in_background(_check_is_show, folder)

    def save(self, changes: Mapping[str, object]) -> Future[object]:
        """The changes apply when the show is next opened."""
        return self._show.in_background(save_settings, self.folder, changes)

    def open_show(self, folder: Path, live: bool) -> Future[None]:
        assert self._role_switcher, "A throw-away rehearsal's page offers nothing that leads here."
        return self._role_switcher.open_show(folder, live)


def _check_is_show(folder: Path) -> None:
    signs = (folder / FILE_NAME, journal_path(folder, live=True), journal_path(folder, live=False))
    if not any(path.exists() for path in signs):
        raise Refused(f"{folder} is not a show folder. Pick one that has a {FILE_NAME}, or make a new show.")
