"""Tests the devices and the boards before a taping, and gives a device's controls new actions."""

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.common.health import Health
from studio.hardware.buttons import read_button_action, words_for
from studio.hardware.checklist import Checklist
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.interface import Control
from studio.hardware.driver import Driver
from studio.settings.settings_file import save_actions
from studio.show.commands import CONSOLE


class DeviceCheck:
    def __init__(self, show: RunningShow, settings: DeviceSettings, driver: Driver) -> None:
        self._show = show
        self._settings = settings
        self._driver = driver

    @property
    def switched_off(self) -> bool:
        return self._driver.dialect.off

    def health(self) -> Health:
        return self._driver.health()

    def switch(self, off: bool) -> None:
        self._driver.dialect.off = off
        self._show.log.write("note", f"{self._settings.label} switched {'off' if off else 'on'}", CONSOLE)

    def start_checklist(self) -> Checklist:
        """Until the checklist is closed, the device's inputs go to it and never to a game."""
        return Checklist(self._driver.dialect, self.remap)

    def remap(self, control: Control, action: str) -> None:
        """Gives a control an action at once, and then saves that in show.toml."""
        dialect = self._driver.dialect
        dialect.actions = {**dialect.actions, control: read_button_action(action)}
        self._show.log.write("note", f"Mapped {control} to {action}", self._settings.label)
        table = {
            other.key: words_for(command) for other, command in dialect.actions.items() if other.kind == control.kind
        }
        self._show.in_background(self._save, control.kind, table)

    def _save(self, table_name: str, table: dict[str, str]) -> None:
        log = self._show.log
        with log.catching_failures("Saving the mapping"):
            try:
                save_actions(self._show.folder, self._settings, table_name, table)
            except Refused as refusal:
                log.write("warning", f"The mapping works for now, but is not saved. {refusal}", self._settings.label)


class LineCheck:
    def __init__(self, show: RunningShow) -> None:
        self._publisher = show.publisher
        devices = zip(show.settings.device, show.drivers, strict=True)
        self.devices = [DeviceCheck(show, settings, driver) for settings, driver in devices]

    def board_health(self) -> list[Health]:
        return self._publisher.health()

    def a_board_is_sounding(self) -> bool:
        return self._publisher.boards.is_sounding()
