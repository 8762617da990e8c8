"""Tests the devices and the boards before a taping, and gives a device's controls new actions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from studio.app.devices import Devices
from studio.app.readiness.proofs import NoteProved, device_proof, sound_proof
from studio.app.services.jobs import Jobs, Topic
from studio.app.services.set_lights import SetLights
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.hardware.buttons import read_button_action, words_for
from studio.hardware.checklist import Checklist
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.interface import Control
from studio.hardware.driver import Driver
from studio.osc.console.publisher import Publisher
from studio.settings.settings_file import save_actions
from studio.settings.show_settings import Settings
from studio.show.sources import CONSOLE

_LINES_SHOWN = 3


@dataclass(frozen=True)
class DeviceChecks:
    """What the check of any device needs."""

    devices: Devices
    folder: Path
    log: Log
    jobs: Jobs
    note_proved: NoteProved
    use_saved_actions: Callable[[DeviceSettings], None]
    checklists: dict[Driver, Checklist] = field(default_factory=dict)

    def connected(self) -> list["DeviceCheck"]:
        return [DeviceCheck(self, settings, driver) for settings, driver in self.devices.connected]


class DeviceCheck:
    def __init__(self, shared: DeviceChecks, settings: DeviceSettings, driver: Driver) -> None:
        self._shared = shared
        self._settings = settings
        self._driver = driver

    @property
    def switched_off(self) -> bool:
        return self._driver.dialect.off

    def health(self) -> Health:
        return self._driver.health()

    def latest_lines(self) -> list[str]:
        """Gives the lines that the device has sent lately, with anything unprintable spelt out.

        Of lines that begin with the same word, only the last is given.
        """
        lines = [repr(line)[2:-1] for line in self._driver.latest_bytes.splitlines() if line.strip()]
        by_first_word = {line.split()[0]: line for line in lines if line.split()}
        return list(by_first_word.values())[-_LINES_SHOWN:]

    def note_every_control_answered(self) -> None:
        def work() -> None:  # It waits for any mapping that is being saved, since the proof is of the new one.
            for settings, driver in self._shared.devices.connected:
                if driver is self._driver:
                    self._shared.note_proved(device_proof(settings))

        self._shared.jobs.in_turn(Topic.SETTINGS, work)

    def switch(self, off: bool) -> None:
        self._driver.dialect.off = off
        text = f"{self._settings.label} switched {'off' if off else 'on'}"
        self._shared.log.write("note", text, CONSOLE)
        context = self._driver.dialect.context
        if context.live:  # Nothing that the device says while it is off is in the record, so this must be.
            context.report_incident(f"{text} by the operator")

    @property
    def checklist(self) -> Checklist:
        """Gives the test of the device's controls, which keeps its ticks for as long as the device is set up."""
        checklists = self._shared.checklists
        if self._driver not in checklists:
            checklists[self._driver] = Checklist(self._driver.dialect, self.remap)
        return checklists[self._driver]

    def remap(self, control: Control, action: str) -> None:
        """Gives a control an action at once, and then saves that in show.toml."""
        dialect = self._driver.dialect
        dialect.actions = {**dialect.actions, control: read_button_action(action)}
        self._shared.log.write("note", f"Mapped {control} to {action}", self._settings.label)
        table = {
            other.key: words_for(command) for other, command in dialect.actions.items() if other.kind == control.kind
        }
        self._shared.jobs.in_turn(Topic.SETTINGS, self._save, control, table)

    def _save(self, control: Control, table: dict[str, str]) -> None:
        log = self._shared.log
        with log.catching_failures("Saving the mapping"):
            try:
                saved = save_actions(self._shared.folder, self._settings, control.kind, table, control.key)
            except Refused as refusal:
                log.write("warning", f"The mapping works for now, but is not saved. {refusal}", self._settings.label)
            else:
                self._shared.use_saved_actions(saved)


class LineCheck:
    def __init__(
        self,
        lights: SetLights,
        publisher: Publisher,
        settings: Callable[[], Settings],
        note_proved: NoteProved,
    ) -> None:
        self.lights = lights
        self._publisher = publisher
        self._settings = settings
        self._note_proved = note_proved
        self._sounds_played: dict[str, set[str]] = {}  # by their proof, so that they lapse with it

    def can_claim_boards(self) -> bool:
        return self._publisher.boards.can_be_claimed()

    def claim_boards(self) -> None:
        self._publisher.claim_boards()

    def sounds_played(self) -> set[str]:
        return self._sounds_played.setdefault(sound_proof(self._settings()), set())

    def note_if_sounding(self, sound: str) -> None:
        """Ticks off the sound that is being tried, once a board says that it is playing something."""
        if sound not in self.sounds_played() and self._publisher.boards.is_sounding():
            self.sounds_played().add(sound)
            self._note_proved(sound_proof(self._settings()))
