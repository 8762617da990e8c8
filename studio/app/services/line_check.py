"""Tests the devices and the boards before a taping, and gives a device's controls new actions."""

from studio.app.readiness.checks import sound_proof
from studio.app.readiness.proofs import proof_key
from studio.app.running_show import RunningShow
from studio.app.services.set_lights import SetLights
from studio.common.errors import Refused
from studio.common.health import Health
from studio.hardware.buttons import read_button_action, words_for
from studio.hardware.checklist import Checklist
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.interface import Control
from studio.hardware.driver import Driver
from studio.settings.settings_file import save_actions
from studio.settings.show_settings import load_settings
from studio.show.commands import CONSOLE

_LINES_SHOWN = 3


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

    def latest_lines(self) -> list[str]:
        """What the device has said lately, with anything unprintable spelt out. Of lines that are alike, the last."""
        lines = [repr(line)[2:-1] for line in self._driver.latest_bytes.splitlines() if line.strip()]
        by_first_word = {line.split()[0]: line for line in lines if line.split()}
        return list(by_first_word.values())[-_LINES_SHOWN:]

    def note_every_control_answered(self) -> None:
        def work() -> None:
            for settings, driver in self._show.devices.connected:
                if driver is self._driver:
                    self._show.proofs.note_proved(proof_key("device", settings))

        self._show.in_background(work)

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
        self._show.in_background(self._save, control, table)

    def _save(self, control: Control, table: dict[str, str]) -> None:
        log = self._show.log
        with log.catching_failures("Saving the mapping"):
            try:
                save_actions(self._show.folder, self._settings, control.kind, table, control.key)
                self._note_saved()
            except Refused as refusal:
                log.write("warning", f"The mapping works for now, but is not saved. {refusal}", self._settings.label)

    def _note_saved(self) -> None:
        """The show's settings now have the new action, so that they still agree with the file."""
        saved = next(device for device in load_settings(self._show.folder).device if device.url == self._settings.url)
        settings = self._show.settings
        devices = tuple(saved if device.url == saved.url else device for device in settings.device)
        if saved.without_actions() == self._settings.without_actions():
            self._show.apply(settings.model_copy(update={"device": devices}))


class LineCheck:
    def __init__(self, show: RunningShow) -> None:
        self._show = show
        self._publisher = show.publisher
        self.lights = SetLights(show)
        devices = show.devices.connected
        self.devices = [DeviceCheck(show, settings, driver) for settings, driver in devices]

    def board_health(self) -> list[Health]:
        return self._publisher.health()

    def a_board_is_sounding(self) -> bool:
        return self._publisher.boards.is_sounding()

    def note_sound_was_played(self) -> None:
        self._show.in_background(self._show.proofs.note_proved, sound_proof(self._show.settings))
