"""A running show without any window: its folder, journal, thread, OSC and devices, wired together."""

import contextlib
import logging
import time
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import Self

from studio.errors import Refused
from studio.games.interface import Shuffle
from studio.games.rulefiles import GAMES
from studio.hardware.buttons import read_button_action, words_for
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialect import Control, Wiring
from studio.hardware.driver import Driver
from studio.osc.port import listen_on
from studio.osc.publisher import Publisher
from studio.osc.remote import Remote
from studio.settings import Settings
from studio.settings_file import save_actions
from studio.show.commands import CONSOLE, Command, Source
from studio.show.controller import Controller, Snapshot
from studio.show.folder import ShowFolder
from studio.show.health import Health
from studio.show.journal import Unwritable
from studio.show.log import Log
from studio.show.runner import Answer, Runner
from studio.show.view import Billing

_LOG_BYTES = 5 * 1024 * 1024
_LOG_FILES = 3


class Rig:
    """On air from the moment that it is made, until it is closed."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        live: bool,
        shuffle: Shuffle | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.folder, self.settings, self._clock = folder, settings, clock
        self.log = Log()
        self.watched: list[Callable[[], list[Health]]] = []  # others' rows for the line check
        with contextlib.ExitStack() as self._parts:
            self._start(live, shuffle)
            self._parts = self._parts.pop_all()

    def _start(self, live: bool, shuffle: Shuffle | None) -> None:
        parts, settings = self._parts, self.settings
        folder = parts.enter_context(contextlib.closing(ShowFolder(self.folder)))
        resuming = folder.has_unfinished_live_game()
        self.live = resuming or live
        if not resuming:  # a bad rule file shows now, but must not keep the operator from a live game in hand
            for game in GAMES:
                settings.rules_for(game, self.folder)
        port = parts.enter_context(contextlib.closing(listen_on(settings.osc.listen, settings.osc.allow)))
        self.address = port.address
        journal = parts.enter_context(contextlib.closing(folder.open_journal(self.live)))
        self._keep_log_file()
        billing = Billing(journal.show, self.live, reveal_ms=settings.reveal_ms)
        self.controller = Controller(
            journal, billing, lambda game: settings.rules_for(game, self.folder), self.log, shuffle
        )
        self.publisher = Publisher(port, self.snapshot, settings.destinations, settings.osc.feedback)
        parts.callback(self.publisher.close)
        self.controller.listen(self.publisher.publish)
        self.publisher.start()
        self._runner = Runner(self.controller, self.log, self._clock)
        self._runner.start()
        parts.callback(self._runner.close)
        Remote(port, settings.osc.allow, self._runner.submit, self.publisher, self.log).start()
        self.drivers = [self._connect(device) for device in settings.device]

    def _connect(self, device: DeviceSettings) -> Driver:
        wiring = Wiring(device.label, self.live, self._runner.submit, self.log)
        driver = Driver(device.url, device.baud, device.dialect(wiring, lambda: self.snapshot.desk))
        driver.start()
        self._parts.callback(driver.close)
        return driver

    def _keep_log_file(self) -> None:
        path = self.folder / "console.log"
        try:
            handler = RotatingFileHandler(path, "a", _LOG_BYTES, _LOG_FILES, "utf-8", errors="replace")
        except OSError as error:
            raise Unwritable(path, error.strerror) from None
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger = logging.getLogger("studio")
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        self._parts.callback(_close_log_file, handler)

    @property
    def snapshot(self) -> Snapshot:
        return self.controller.snapshot

    def submit(self, command: Command, answer: Answer | None = None) -> None:
        """A command from the operator."""
        self._runner.submit(command, CONSOLE, answer)

    def submit_as(self, command: Command, source: Source) -> None:
        self._runner.submit(command, source)

    def switch(self, driver: Driver, off: bool) -> None:
        driver.dialect.off = off
        self.log.write("note", f"{driver.dialect.wiring.name} switched {'off' if off else 'on'}", CONSOLE)

    def remap(self, driver: Driver, control: Control, words: str) -> None:
        """Gives a control an action, now and in show.toml."""
        dialect = driver.dialect
        dialect.actions = {**dialect.actions, control: read_button_action(words)}
        table = {each.key: words_for(action) for each, action in dialect.actions.items() if each.kind == control.kind}
        try:
            save_actions(self.folder, self.settings.device[self.drivers.index(driver)], control.kind, table)
        except Refused as refusal:
            self.log.write("warning", str(refusal), dialect.wiring.name)
        self.log.write("note", f"Mapped {control} to {words}", dialect.wiring.name)

    def health(self) -> list[Health]:
        alarm = self.snapshot.alarm
        journal = Health("Journal", "good", "saved")
        if alarm:
            journal = Health("Journal", "bad", "cannot be written", f"Play is stopped. {alarm}")
        others = [row for rows in self.watched for row in rows()]
        return [journal, *others, *self.publisher.health(), *(driver.health() for driver in self.drivers)]

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._parts.close()


def _close_log_file(handler: logging.Handler) -> None:
    logging.getLogger("studio").removeHandler(handler)
    with contextlib.suppress(OSError):  # a full disk
        handler.close()
