"""Gives each service the parts of a running show that it needs, and no more."""

from collections.abc import Mapping

from studio.app.readiness.checks import Observed
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.services.compliance import Compliance
from studio.app.services.control_room import ControlRoom
from studio.app.services.line_check import DeviceChecks, LineCheck
from studio.app.services.looks import LookService
from studio.app.services.past_games import PastGames
from studio.app.services.readiness import Readiness
from studio.app.services.rules_editor import RulesEditor
from studio.app.services.rundown_editor import RundownEditor
from studio.app.services.set_lights import SetLights
from studio.app.services.setup_editor import SetupEditor
from studio.app.services.setup_status import SetupStatus
from studio.app.services.show_setup import ShowSetup
from studio.app.services.studio import Studio
from studio.app.services.wrap import Wrap
from studio.settings.show_settings import Settings
from studio.show.snapshot import Snapshot


class Services:
    def __init__(self, show: RunningShow) -> None:
        self._show = show

    def compliance(self) -> Compliance:
        return Compliance(self._snapshot, self._show.submit, self._show.jobs)

    def control_room(self) -> ControlRoom:
        show = self._show
        return ControlRoom(show.sender, show.cue_player, self._settings, self._snapshot, show.note_proved)

    def line_check(self) -> LineCheck:
        show = self._show
        return LineCheck(self.set_lights(), show.publisher, self._settings, show.note_proved)

    def looks(self) -> LookService:
        keeper = self._show.looks
        return LookService(keeper.standing, keeper.accept, keeper.go_back, keeper.store)

    def past_games(self) -> PastGames:
        return PastGames(self._show.folder, self._show.live, self._show.jobs)

    def rules_editor(self) -> RulesEditor:
        return RulesEditor(self._show.folder, self._snapshot, self._show.submit, self._show.jobs)

    def rundown_editor(self) -> RundownEditor:
        show = self._show
        return RundownEditor(show.folder, self._snapshot, show.submit, show.jobs, show.rundown_watch)

    def set_lights(self) -> SetLights:
        show = self._show
        return SetLights(show.light_player, self._settings, self._snapshot, show.note_proved, show.clock)

    def wrap(self) -> Wrap:
        show = self._show
        return Wrap(show.folder, show.jobs, self._snapshot, lambda: show.live_record, show.papers, show.clock)

    def studio(self, roles: RoleSwitcher | None) -> Studio:
        """Gives the Studio page's service. With no role switcher, the set-up can be tested and never changed."""
        show, control_room = self._show, self.control_room()
        status = SetupStatus(self._settings, show.live, show.health, self.device_checks(), control_room)
        line_check, stamp = self.line_check(), show.timecode_input.stamp
        studio = Studio(self._settings, status, line_check, control_room, stamp, show.jobs, self.looks())
        return studio._replace(editor=self.setup_editor(roles), show=self.show_setup(roles)) if roles else studio

    def setup_editor(self, roles: RoleSwitcher) -> SetupEditor:
        show = self._show
        return SetupEditor(
            show.folder, self._settings, self._snapshot, show.jobs, roles.read_settings, roles.apply_settings
        )

    def show_setup(self, roles: RoleSwitcher) -> ShowSetup:
        show = self._show

        def observe(font_warnings: Mapping[str, str]) -> Observed:
            return self.observe(font_warnings)._replace(is_file_in_use=roles.is_file_in_use())

        readiness = Readiness(observe, show.proofs, show.submit, show.snapshot.is_on_air, show.jobs)
        return ShowSetup(
            show.folder,
            self._settings,
            self._snapshot,
            show.submit,
            show.jobs,
            show.spare_watch,
            readiness,
            roles.open_show,
            roles.be_the_original,
            lambda: show.setup_choices,
            roles.choose,
            lambda: show.unsettled,
            show.looks.standing,
            lambda: roles.activity,
        )

    def observe(self, font_warnings: Mapping[str, str]) -> Observed:
        show = self._show
        return Observed(
            show.folder,
            show.settings,
            show.live,
            show.proofs,
            [*show.health(), show.port_health()],
            show.devices.connected,
            lambda: show.snapshot.rundown,
            font_warnings,
            rehearsed_replacements=() if show.live else show.snapshot.replacements_in_force,
        )

    def device_checks(self) -> DeviceChecks:
        show = self._show
        return DeviceChecks(show.devices, show.folder, show.log, show.jobs, show.note_proved, show.use_saved_actions)

    def _snapshot(self) -> Snapshot:
        return self._show.snapshot

    def _settings(self) -> Settings:
        return self._show.settings
