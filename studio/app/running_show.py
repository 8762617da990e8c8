"""A running show without any window: its folder, journal, thread, OSC, mirror and devices, wired together."""

import contextlib
import queue
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from studio.app.services.compliance import Compliance
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log, log_file
from studio.control.controller import Controller
from studio.control.show_thread import Answer, ShowThread
from studio.cues.cue_player import CuePlayer
from studio.failover.handover import pack
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_writer import MirrorWriter
from studio.failover.take_over import NotInCharge, claim, give_up, ousted
from studio.games.interface import Rules, Shuffle
from studio.games.registry import GAMES
from studio.hardware.buttons import read_button_action, words_for
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.interface import Control, DeviceContext
from studio.hardware.driver import Driver
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import JournalReader
from studio.journal.show_folder import ShowFolder
from studio.osc.console.command_listener import CommandListener
from studio.osc.console.publisher import Publisher
from studio.osc.console.remote_limits import RemoteLimits
from studio.osc.console.sender import OscSender
from studio.osc.transport.port import listen_on
from studio.rundown.store import load_rundown, save_rundown
from studio.sealing.dealer import Dealer
from studio.sealing.keys import fingerprint
from studio.settings.settings_file import save_actions, save_rules
from studio.settings.show_settings import Settings
from studio.show.booking import Booking
from studio.show.commands import CONSOLE, Command, Remark, Reply, Source, TakeOver
from studio.show.public_view import ShowIdentity
from studio.show.snapshot import Snapshot

Part = TypeVar("Part", ShowFolder, OscSender, CuePlayer, Publisher, ShowThread, Driver, MirrorWriter)


class RunningShow:
    """On air from the moment that it is made, until it is closed or ousted. Making one may raise NotInCharge."""

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        live: bool,
        shuffle: Shuffle | None = None,
        clock: Callable[[], float] = time.monotonic,
        take_over: TakeOver | None = None,
    ) -> None:
        self.folder, self.settings, self._clock = folder, settings, clock
        self.log = Log()
        self.watched: list[Callable[[], list[Health]]] = []  # others' rows for the line check
        self.ousted: NotInCharge | None = None
        with contextlib.ExitStack() as self._parts:
            self._open(live, shuffle, take_over)
            self._go_on_air()
            self._parts = self._parts.pop_all()

    def _open(self, live: bool, shuffle: Shuffle | None, take_over: TakeOver | None) -> None:
        parts, settings = self._parts, self.settings
        folder = self._keep(ShowFolder(self.folder))
        resuming = folder.has_unfinished_live_game()
        self.live = resuming or live
        if not resuming and not take_over:  # a bad rule file shows now, but must not keep anyone from a game in hand
            for game in GAMES:
                settings.rules_for(game, self.folder)
        self.sender = self._keep(OscSender(listen_on(settings.osc.listen, settings.osc.allow, tcp=True)))
        self.address = self.sender.port.address
        self._journal = journal = parts.enter_context(contextlib.closing(folder.open_journal(self.live)))
        claim(journal, self.live, settings.destinations, take_over is not None)
        parts.callback(lambda: give_up(journal, self.ousted) if self.ousted else None)
        parts.enter_context(log_file(self.folder / "console.log"))
        self._dealer = Dealer(self.rules_for, self.live, shuffle, settings.physical_chests)
        identity = ShowIdentity(journal.show, self.live, settings.reveal_ms, settings.timecode)
        self.controller = Controller(journal, identity, self._dealer, self.log, take_over)
        self.compliance = Compliance(self.controller, self._dealer, self.do)
        try:
            self.controller.rundown = load_rundown(self.folder)
        except Refused as fault:
            self.log.write("warning", f"The rundown is not in use. {fault}", "rundown")

    def _go_on_air(self) -> None:
        settings, sender = self.settings, self.sender
        self.publisher = self._keep(
            Publisher(sender, self.snapshot, settings.destinations, settings.osc.feedback, log=self.log)
        )
        self.cue_player = self._keep(CuePlayer(sender, settings.cue, settings.destination, self.live, self.log))
        self.publisher.on_rival = self._stand_down
        self.controller.listen(self.publisher.publish)
        self.publisher.start()
        mark = HighWaterMark(self._journal.path, self._journal.show)
        self.controller.listen(lambda snapshot, cues: mark.move_to(self._journal.head.n))
        if settings.cue:
            self.controller.listen(self.cue_player.hear)
            self.cue_player.start()
        if settings.mirror:
            mirror = self._keep(
                MirrorWriter(
                    self.folder / settings.mirror, self._journal.path, self._heading, self._papers, self._stand_down
                )
            )
            self.controller.listen(lambda snapshot, cues: mirror.reach(self._journal.head.n))
            self.watched.append(lambda: [mirror.health()])
        self._show_thread = ShowThread(self.controller, self.log, self._clock)
        self._show_thread.start()
        self._keep(self._show_thread)
        limits = RemoteLimits(settings.osc.allow, self.folder, self._clock)
        CommandListener(
            sender, limits, self._show_thread.submit, lambda: self.publisher.seq, self.log, self.publisher
        ).start()
        self._parts.callback(sender.port.stop_reading)
        self.drivers = [self._connect(device) for device in settings.device]

    def _keep(self, part: Part) -> Part:
        self._parts.callback(part.close)
        return part

    def _connect(self, device: DeviceSettings) -> Driver:
        context = DeviceContext(device.label, self.live, self._show_thread.submit, self.log)
        driver = Driver(device.url, device.baud, device.dialect(context, lambda: self.snapshot.prompts))
        driver.start()
        return self._keep(driver)

    def _heading(self) -> MirrorHeader:
        return MirrorHeader(self._journal.show, self.live, fingerprint(self._dealer.keys.own()))

    def _papers(self) -> dict[str, Any]:
        return pack(self.folder, self.settings, self.controller.rundown)

    def _stand_down(self, who: str, epoch: int, seq: int) -> None:
        if self.ousted is None:
            view = self.snapshot.view
            why = ousted(who, epoch, seq, (view["epoch"], view["seq"]), self.live)
            self.controller.halted, self.publisher.silent = why.why, True
            self.cue_player.cancel()
            self.log.write("warning", why.why, "console")
            self.ousted = why

    @property
    def snapshot(self) -> Snapshot:
        return self.controller.snapshot

    def rules_for(self, booking: Booking) -> Rules:
        return self.settings.rules_for(booking.game, self.folder, booking.rules)

    def read_record(self) -> contextlib.closing[JournalReader]:
        """For any thread but the show's."""
        return contextlib.closing(JournalReader(self._journal.path))

    def submit(self, command: Command, answer: Answer | None = None) -> None:
        """A command from the operator."""
        self._show_thread.submit(command, CONSOLE, answer)

    def submit_as(self, command: Command, source: Source) -> None:
        self._show_thread.submit(command, source)

    def do(self, command: Command) -> None:
        """A command from the operator, which is on disk when this returns."""
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self.submit(command, replies.put)
        if error := replies.get().error:
            raise Refused(error)

    def book(self, bookings: Sequence[Booking]) -> None:
        self.controller.rundown = save_rundown(self.folder, bookings)

    def adopt_rules(self, rules: Rules) -> None:
        """From the next game."""
        present = None
        with contextlib.suppress(Refused):  # this is the cure for a broken file
            present = self.settings.rules_for(rules.game, self.folder)
        if present and present.version == rules.version:
            raise Refused(f"The rules in force are {rules.version} already. Give these another version.")
        self.settings = self.settings.model_copy(update={"rules": save_rules(self.folder, rules).rules})
        self.submit(Remark(f"{rules.title} has new rules from its next game: {rules.version}"))

    def switch(self, driver: Driver, off: bool) -> None:
        driver.dialect.off = off
        self.log.write("note", f"{driver.dialect.context.name} switched {'off' if off else 'on'}", CONSOLE)

    def remap(self, driver: Driver, control: Control, words: str) -> None:
        """Gives a control an action, now and in show.toml."""
        dialect = driver.dialect
        dialect.actions = {**dialect.actions, control: read_button_action(words)}
        table = {each.key: words_for(action) for each, action in dialect.actions.items() if each.kind == control.kind}
        try:
            save_actions(self.folder, self.settings.device[self.drivers.index(driver)], control.kind, table)
        except Refused as refusal:
            self.log.write("warning", f"The mapping works for now, but is not saved. {refusal}", dialect.context.name)
        self.log.write("note", f"Mapped {control} to {words}", dialect.context.name)

    def health(self) -> list[Health]:
        alarm = self.snapshot.alarm
        journal = Health("Journal", "good", "saved")
        if alarm:
            journal = Health("Journal", "bad", "cannot be written", f"Play is stopped. {alarm}")
        others = [row for rows in self.watched for row in rows()]
        return [
            journal,
            *others,
            *self.publisher.health(),
            *(driver.health() for driver in self.drivers),
            *self.cue_player.health(),
        ]

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
