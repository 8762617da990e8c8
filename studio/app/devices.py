"""The devices of a running show. One whose settings have not changed is never disturbed by a change to another."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from studio.app.incident_reporter import IncidentReporter
from studio.common.health import Health
from studio.common.log import Log
from studio.computer import THIS_COMPUTER, Computer
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.interface import DeviceContext, Dialect
from studio.hardware.driver import Driver
from studio.show.commands import Command
from studio.show.for_operator.prompts import OperatorPrompts
from studio.show.sources import Source


class Devices:
    def __init__(
        self,
        live: bool,
        submit: Callable[[Command, Source], None],
        prompts: Callable[[], OperatorPrompts],
        log: Log,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        self.connected: list[tuple[DeviceSettings, Driver]] = []  # It is replaced whole, so any thread may read it.
        self._live = live
        self._submit = submit
        self._prompts = prompts
        self._log = log
        self._computer = computer
        self._incidents = IncidentReporter(submit)

    def use(self, wanted: Sequence[DeviceSettings]) -> None:
        """Connects the `wanted` devices, and closes the others.

        A device stays connected if its settings are the same, or if its controls have only been given other actions.
        """
        unclaimed = list(self.connected)
        kept: list[Driver | None] = []
        for device in wanted:
            found = next((pair for pair in unclaimed if pair[0].without_actions() == device.without_actions()), None)
            kept.append(found[1] if found else None)
            if found:
                unclaimed.remove(found)
                found[1].dialect.actions = self._dialect_for(device).actions
        for _, driver in unclaimed:
            driver.close()
        self.connected = [
            (device, driver or self._connect(device)) for device, driver in zip(wanted, kept, strict=True)
        ]

    def health(self) -> list[Health]:
        return [replace(driver.health(), key=str(place)) for place, (_, driver) in enumerate(self.connected)]

    def close(self) -> None:
        for _, driver in self.connected:
            driver.close()

    def _dialect_for(self, device: DeviceSettings) -> Dialect:
        context = DeviceContext(device.label, self._live, self._submit, self._log, self._incidents.report)
        return device.dialect(context, self._prompts)

    def _connect(self, device: DeviceSettings) -> Driver:
        driver = self._computer.serial_driver(device.url, device.baud, self._dialect_for(device))
        driver.start()
        return driver
