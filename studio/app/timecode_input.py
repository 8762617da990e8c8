"""The LTC input of a running show, which may have none. A live show never starts the simulator."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from studio.app.incident_reporter import IncidentReporter
from studio.common.health import Health
from studio.common.log import Log
from studio.common.timecode import Stamp
from studio.control.controller import Controller
from studio.ltc.house_clock import HouseClock, LockState
from studio.ltc.reader import LtcReader
from studio.ltc.reports import Order, Report
from studio.ltc.settings import LtcSettings
from studio.show.commands import Command
from studio.show.sources import Source

SIMULATOR_REFUSED = "A live show refuses the simulator's timecode. Choose the real input on the Studio page."
_INCIDENTS_AT_ONCE = 10
_INCIDENTS_PER_SECOND = 1 / 60  # once that first burst is used up


class TimecodeInput:
    def __init__(self, controller: Controller, submit: Callable[[Command, Source], None], log: Log) -> None:
        self._controller = controller
        self._log = log
        self._incidents = IncidentReporter(submit, _INCIDENTS_PER_SECOND, _INCIDENTS_AT_ONCE)
        self._settings = LtcSettings()
        self._house_clock: HouseClock | None = None
        self._reader: LtcReader | None = None

    @property
    def state(self) -> LockState | None:
        house_clock = self._house_clock
        return house_clock.state if house_clock else None

    def stamp(self, at: datetime) -> Stamp | None:
        """Gives the rate and the jam sync that LTC supplies for an entry made at `at`.

        Gives None until LTC has been read, and after the clock has been set by hand.
        """
        house_clock = self._house_clock
        return house_clock.stamp(at) if house_clock else None

    def use(self, settings: LtcSettings) -> None:
        if settings == self._settings:
            return
        self.close()
        self._settings = settings
        identity = self._controller.snapshot.identity
        house_clock = None
        if settings.input:
            house_clock = HouseClock(
                identity.timecode_rate,
                settings.delay_ms,
                lambda: self._controller.snapshot.state.carried_over.jam,
                self._incidents.report,
                self._log.now,
            )
            if settings.is_simulated and identity.live:
                house_clock.hear(Report(fault=SIMULATOR_REFUSED))
            else:
                self._reader = LtcReader(settings, identity.timecode_rate, house_clock, self._log)
        self._house_clock = self._controller.house_clock = house_clock

    def order_simulator(self, order: Order) -> None:
        reader = self._reader
        if reader and self._settings.is_simulated:
            reader.send(order)

    def health(self) -> list[Health]:
        house_clock = self._house_clock
        if house_clock is None:
            return []
        row = house_clock.health()
        return [replace(row, detail="simulated") if self._settings.is_simulated and row.light == "good" else row]

    def close(self) -> None:
        if self._reader:
            self._reader.close()
            self._reader = None
