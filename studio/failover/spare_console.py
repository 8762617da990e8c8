"""A console that is not in charge: a spare, or one that has stood down.

It publishes nothing and refuses every command. It follows the mirror if it has one, and keeps asking the boards what
they are showing, so that its operator can see whether it is level and whether the main console has died.
"""

import contextlib
import itertools
import secrets
from collections.abc import Callable, Collection
from datetime import datetime
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.text import counted
from studio.common.timecode import JamSync, timecode_at
from studio.computer import THIS_COMPUTER, Computer
from studio.failover import shared_setup
from studio.failover.copy_notes import add_to_notes
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_reader import MirrorReader
from studio.failover.shared_photos import PhotoFetcher
from studio.failover.shared_themes import ThemeFetcher
from studio.failover.spare_watch import REPORT_SECONDS, SpareReport, write_report
from studio.failover.take_over import NotInCharge, prepare_take_over
from studio.journal.played import time_of_latest_start
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.recaps import recap_on_air
from studio.journal.replay import replay, show_latest_entries
from studio.journal.show_folder import ShowFolder, journal_path
from studio.osc.board.ack import Ack
from studio.osc.console.command_listener import CommandListener
from studio.osc.console.remote_limits import RemoteLimits
from studio.rundown.store import load_rundown, rundown_saved_at
from studio.sealing.keys import fingerprint, keys_for
from studio.settings.show_settings import Settings
from studio.show.card_view import card_fields
from studio.show.commands import Command, OnReply, Press, Reply
from studio.show.console_commands import HandOver, TakeOver
from studio.show.doubts import Sighting
from studio.show.public_view import ShowIdentity, View, public_view
from studio.show.sources import Source

_ASK_SECONDS = 0.2
_SILENT_SECONDS = 1.0
_CATCH_UP_SECONDS = 2.0
_SETUP_AWAITED = Health("Rundown and rules", "unknown", "copying")
_SETUP_MISSING = Health(
    "Rundown and rules",
    "warning",
    "not copied",
    "The main console's rundown and rules have not come yet, so this folder's own would be used.",
)


class SpareConsole:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        mirror: Path | None,
        cause: NotInCharge | None = None,
        computer: Computer = THIS_COMPUTER,
    ) -> None:
        """Opens the folder as the spare, and starts to follow the mirror and to watch the boards.

        With a `cause`, this console was to be in charge, and it follows the mirror only for the same show.
        """
        is_ousted = cause is not None
        self.cause = cause
        self.mirror = mirror
        cause = cause or NotInCharge("This is the spare. It publishes nothing until you take over.", live=True)
        self.folder = folder
        self.settings = settings
        self.log = Log(computer.runtime.time_of_day)
        self._computer = computer
        self.why = cause.why
        self.live = cause.live
        self.view: View | None = None  # the public view at the end of this folder's record
        self._jam: JamSync | None = None
        self.on_settings_change: Callable[[], object] = lambda: None
        self.on_handed_the_show: Callable[[], object] = lambda: None
        self._name = secrets.token_hex(4)
        self._reports = itertools.count()
        self._equipment_health: list[Health] = []
        self._fault: list[Health] = []
        # A console that was never asked to be the spare may have been given tomorrow's rundown already.
        self._own_rundown_saved_at = rundown_saved_at(folder) if is_ousted else None
        self._key_needed = ""  # the fingerprint of the main console's key
        self._key_health: list[Health] = []
        self._setup_health: Health | None = None
        with contextlib.ExitStack() as self._parts:
            self._start(mirror, is_ousted)
            self._parts = self._parts.pop_all()

    def health(self) -> list[Health]:
        """Gives the rows of the spare's line check. It never waits, so Qt's thread may ask."""
        mirror = self._health_of_copies
        acks = self._poller.answers(_SILENT_SECONDS).values()
        boards = [_board_health(ack, acks, self.view) for ack in acks]
        if not boards:
            advice = "No board is answering, so this console cannot tell whether it is behind. Check their addresses."
            boards = [Health("Boards", "warning", "no reply", advice)]
        return [*self._fault, *mirror, *self._key_health, *self._equipment_health, *boards]

    def timecode_at(self, now: datetime) -> str:
        return timecode_at(now, self.settings.timecode, self._jam)

    def check_can_take_over(self) -> None:
        if self.view is None:
            raise Refused("There is no record here to take over from. Check the mirror's name, and that it is written.")

    def close_for_take_over(self) -> TakeOver:
        """Catches up, stops following the mirror, and returns the command with which a `RunningShow` takes the show."""
        self.check_can_take_over()
        try:
            self._poller.ask()
            if self._reader:
                self._reader.close(_CATCH_UP_SECONDS)
            with contextlib.closing(self._folder.open_journal(self.live)) as journal:
                return prepare_take_over(journal, self._sightings_on_boards(journal.show))
        finally:
            self.close()

    def report_stopped(self, advice: str) -> None:
        """Puts `advice` at the top of the line check, once this role is closed and no other would open."""
        self._fault = [Health("Console", "bad", "stopped", advice)]

    def close(self) -> None:
        self._parts.close()

    @property
    def _health_of_copies(self) -> list[Health]:
        if self._reader is None or self._photos is None or self._themes is None:
            return []
        until_it_comes = _SETUP_AWAITED if self._reader.is_starting else _SETUP_MISSING
        return [
            self._reader.health,
            self._setup_health or until_it_comes,
            *self._photos.health,
            *self._themes.health(),
        ]

    @property
    def _seq(self) -> int:
        return self.view["seq"] if self.view else 0

    def _start(self, mirror: Path | None, is_ousted: bool) -> None:
        parts = self._parts
        osc, computer, runtime = self.settings.osc, self._computer, self._computer.runtime
        self._folder = parts.enter_context(contextlib.closing(ShowFolder(self.folder)))
        parts.enter_context(computer.log_file(self.folder / "console.log"))
        path = journal_path(self.folder, self.live)
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as own:
                self._show_record(own, MirrorHeader(own.show, self.live, key=""))

        # The port is opened now, so that a clash shows before the take-over and not during it.
        sender = parts.enter_context(contextlib.closing(computer.listen_for_commands(osc)))
        self.address = sender.port.address
        limits = RemoteLimits(osc.allow, self.folder, runtime.clock)
        CommandListener(sender, limits, self._refuse_command, lambda: self._seq, self.log).start()

        self._polled = self.settings.destinations
        self._poller = self._computer.board_poller(self._polled)
        parts.callback(lambda: self._poller.close())
        self._reader: MirrorReader | None = None
        self._photos: PhotoFetcher | None = None
        self._themes: ThemeFetcher | None = None
        if mirror:
            self._photos = parts.enter_context(contextlib.closing(PhotoFetcher(mirror, self.folder, runtime)))
            self._themes = ThemeFetcher(mirror, self.folder, lambda: self.settings, self._use_new_theme, runtime)
            parts.callback(self._themes.close)
            only_show = self.view["show"] if is_ousted and self.view else ""
            self._reader = MirrorReader(mirror, self._folder, self._show_record, self._adopt_setup, runtime, only_show)
            parts.callback(self._reader.close)
            reporter = runtime.worker("spare's report", lambda: self._report_to_main(mirror))
            reporter.start()
            parts.callback(reporter.close, _ASK_SECONDS)
        watch = runtime.worker("spare's watch", self._watch_boards_and_key)
        watch.start()
        parts.callback(watch.close, _CATCH_UP_SECONDS)

    def _show_record(self, journal: JournalReader, header: MirrorHeader) -> None:
        identity = ShowIdentity(journal.show, header.live, self.settings.reveal_ms)
        state = replay(journal)
        view = public_view(state, identity, time_of_latest_start(journal))
        view = {**view, **card_fields(state, (), recap_on_air(state, journal))}
        self._jam = state.carried_over.jam
        already_shown = self._seq if self.view and self.view["show"] == journal.show else 0
        show_latest_entries(journal, self.log, max(0, view["seq"] - already_shown))
        self.live = header.live
        self._key_needed = header.key
        self.view = view
        last = journal.last()
        if last.kind == HandOver.traits.kind and journal.action_in(journal.parse(last)) == HandOver(self._name):
            self.on_handed_the_show()

    def _report_to_main(self, mirror: Path) -> float:
        view = self.view
        if view and self._reader and not self._reader.is_starting:
            rows = [*self._health_of_copies, *self._key_health, *self._equipment_health]
            report = SpareReport(
                spare=self._name,
                count=next(self._reports),
                show=view["show"],
                live=self.live,
                epoch=view["epoch"],
                seq=view["seq"],
                trouble=next((row.advice for row in rows if row.advice), ""),
            )
            write_report(mirror, report)
        return REPORT_SECONDS

    def _adopt_setup(self, packed: dict[str, Any], saved_at: float) -> None:
        if self._own_rundown_saved_at and self._own_rundown_saved_at > saved_at:
            advice = "This folder's rundown is newer than the other console's, so it and the rules were kept."
            self._setup_health = Health("Rundown and rules", "warning", "this folder's own", advice)
            return
        try:
            self.settings = shared_setup.unpack(packed, self.folder, self.settings)
            self._equipment_health = _equipment_health(packed, self.settings)
            self.on_settings_change()
            if self._photos and self._themes:
                self._photos.want(load_rundown(self.folder))
                self._themes.want(shared_setup.stamps_in(packed) if self.settings.spare else ())
            if games := " and ".join(shared_setup.games_lacking_rules(packed)):
                raise Refused(
                    f"The main console cannot read its rules for {games}, so neither can play by them. Mend them there."
                )
        except Refused as fault:
            self._setup_health = Health("Rundown and rules", "warning", "not copied", str(fault))
        else:
            self._setup_health = Health("Rundown and rules", "good", "copied")

    def _use_new_theme(self) -> None:
        if self._reader:
            self._reader.give_setup_again()

    def _watch_boards_and_key(self) -> float:
        with self.log.catching_failures("Watching the boards"):
            if self._polled != self.settings.destinations:
                self._polled = self.settings.destinations
                old_poller, self._poller = self._poller, self._computer.board_poller(self._polled)
                old_poller.close()
            self._poller.ask()
            view = self.view
            if view and view["mode"] == "live":  # The folder remembers what it lacks, for `verify`.
                ours = (view["epoch"], view["seq"])
                ahead = [seen for seen in self._sightings_on_boards(view["show"]) if (seen.epoch, seen.seq) > ours]
                if ahead:
                    add_to_notes(journal_path(self.folder, live=True), view["show"], ahead)
            self._key_health = [_key_health(self._key_needed, self.live)] if self._key_needed else []
        return _ASK_SECONDS

    def _sightings_on_boards(self, show: str) -> list[Sighting]:
        return [ack.sighting for ack in self._poller.answers().values() if ack.show == show]

    def _refuse_command(self, command: Command, source: Source, on_reply: OnReply) -> None:
        if command is not Press.PING:
            raise Refused(self.why)
        on_reply(Reply("ok", self._seq))


def _equipment_health(setup: dict[str, Any], settings: Settings) -> list[Health]:
    lacking = shared_setup.equipment_lacking(setup, settings)
    if lacking:
        advice = f"The main console has {lacking} that this one would take over without. Set it up from a spare's kit."
        return [Health("Equipment", "warning", "not the same", advice)]
    rows = [Health(device.label, "unknown", "opened at take-over") for device in settings.device]
    return [*rows, Health("Cues", "good", f"{len(settings.cue)} copied")] if settings.spare and settings.cue else rows


def _key_health(needed: str, live: bool) -> Health:
    with contextlib.suppress(Refused):
        if needed in map(fingerprint, keys_for(live).held()):
            return Health("Chests' key", "good", "held")
    advice = "This machine lacks the main console's key, so it could not open sealed chests. Open its kit."
    return Health("Chests' key", "warning", "missing", advice)


def _board_health(ack: Ack, all_acks: Collection[Ack], view: View | None) -> Health:
    """Compares what one board is showing with the end of this console's record."""
    if ack.show is None:  # The spare's own board has no show yet.
        if ack.fault:
            return Health(ack.name, "warning", ack.trouble or "fault", f"{ack.name}: {ack.fault}")
        return Health(ack.name, "unknown", "blank, and ready")
    if view is None or ack.show != view["show"]:
        advice = f"{ack.name} is not showing this record. Check that the mirror is today's before you take over."
        return Health(ack.name, "warning", "on another show", advice)
    if ack.epoch > view["epoch"]:
        advice = "The boards follow a console that took over later. Take over only if that one has failed."
        return Health(ack.name, "warning", "follows another", advice)
    if (ack.epoch, ack.seq) > (view["epoch"], view["seq"]):
        missed = counted(ack.seq - view["seq"], "entry", "entries")
        advice = f"This console is {missed} behind the boards. If you take over, enter what was missed again."
        return Health(ack.name, "warning", f"ahead by {missed}", advice)
    if ack.quiet and any(other.show == ack.show and other.epoch > ack.epoch for other in all_acks):
        advice = f"{ack.name} does not hear the console that took over. Add it to that console's `send`."
        return Health(ack.name, "bad", "left behind", advice)
    if ack.quiet:
        advice = "The boards have stopped hearing the main console. This one is level, and ready to take over."
        return Health(ack.name, "bad", f"no console for {ack.quiet} s", advice)
    return Health(ack.name, "good", "level with this console")
