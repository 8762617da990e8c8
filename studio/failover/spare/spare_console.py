"""A console that is not in charge: a spare, one that has stood down, or a copy that has found the real one.

It publishes nothing and refuses every command. It follows the mirror if it has one, and keeps asking the boards what
they are showing, so that its operator can see whether it is level and whether the main console has died.
"""

import contextlib
import itertools
import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.timecode import JamSync, timecode_at
from studio.computer import THIS_COMPUTER, Computer
from studio.failover.copy_notes import add_to_notes
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_reader import MirrorReader
from studio.failover.rivals import NotInCharge
from studio.failover.setup.words import Choice, names_of
from studio.failover.spare.other_console import NextShow, OtherConsole
from studio.failover.spare.spare_folders import set_up_without_a_kit
from studio.failover.spare.spare_health import board_health, key_health
from studio.failover.spare.spare_setup import SpareSetup
from studio.failover.spare.spare_watch import REPORT_SECONDS, SpareReport, write_report
from studio.failover.spare.take_over import prepare_take_over
from studio.gallery.status import PageStatus
from studio.games.game import Outcome
from studio.journal.played import time_of_latest_start
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.recaps import recap_on_air
from studio.journal.replay import replay, show_latest_entries
from studio.journal.show_clock import ShowClock
from studio.journal.show_folder import ShowFolder, journal_path
from studio.osc.console.command_listener import CommandListener
from studio.osc.console.remote_limits import RemoteLimits
from studio.settings.show_settings import Settings, load_settings
from studio.show.card_view import card_fields
from studio.show.commands import Command, OnReply, Press, Reply
from studio.show.console_commands import HandOver, TakeOver
from studio.show.doubts import Sighting
from studio.show.in_charge import ConsoleState, Event, after, can
from studio.show.public_view import ShowIdentity, View, public_view
from studio.show.sources import Source

BY_CHOICE = NotInCharge("This is the spare. It publishes nothing until you take over.", True, event=Event.IS_A_SPARE)
_IS_A_COPY = "This folder is a copy, so it is not on air, and it leaves the show and its mirror alone."
_ASK_SECONDS = 0.2
_SILENT_SECONDS = 1.0
_CATCH_UP_SECONDS = 2.0


class SpareConsole:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        mirror: Path | None,
        cause: NotInCharge = BY_CHOICE,
        computer: Computer = THIS_COMPUTER,
        read_settings: Callable[[], Settings] | None = None,
    ) -> None:
        """Opens the folder as the spare, and starts to follow the mirror and to watch the boards.

        `read_settings` gives show.toml's settings with any flags applied. Left out, the `osc` of `settings` stays.
        """
        self.cause = cause
        self.console_state = after(ConsoleState.OPENING, cause.event)
        self.mirror = mirror
        self.folder = folder
        self._show_clock = ShowClock(computer.runtime.time_of_day)
        self.log = Log(self._show_clock.now)
        self._computer = computer
        self.why = cause.why
        if self.console_state.value.is_a_copy:
            self.why = _IS_A_COPY if cause.why == BY_CHOICE.why else f"{_IS_A_COPY} {cause.why}"
        self.live = cause.live
        self.view: View | None = None  # the public view at the end of this folder's record
        self.gallery = PageStatus()  # The page outlasts this role, and keeps this up to date.
        self._jam: JamSync | None = None
        self.on_handed_the_show: Callable[[], object] = lambda: None
        self.on_next_show: Callable[[NextShow], object] = lambda show: None
        self._name = secrets.token_hex(4)
        self._is_handed_the_show = False
        self._reports = itertools.count()
        self._report_due = 0.0
        self._fault: list[Health] = []
        self._key_needed = ""  # the fingerprint of the main console's key
        self._key_health: list[Health] = []
        self._reader: MirrorReader | None = None
        self._other = OtherConsole(mirror, computer.runtime) if mirror else None
        read_settings = read_settings or (lambda: load_settings(folder).model_copy(update={"osc": settings.osc}))
        with contextlib.ExitStack() as self._parts:
            self._start(settings, read_settings)
            self._parts = self._parts.pop_all()

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def setup_choices(self) -> list[Choice]:
        return self.setup.choices

    def choose_setup(self, key: str, use_theirs: bool) -> None:
        self.setup.choose(key, use_theirs)

    @property
    def another_is_on_air(self) -> bool:
        return self._other is not None and self._other.is_on_air

    @property
    def show_has_ended(self) -> bool:
        return self._other is not None and self._other.has_ended_the_show

    @property
    def other_gallery_pages(self) -> tuple[str, ...]:
        """Lists the addresses at which the console in charge serves the gallery's page."""
        return self._other.gallery_pages if self._other else ()

    def health(self) -> list[Health]:
        """Gives the rows of the spare's line check. It never waits, so Qt's thread may ask."""
        acks = self._poller.answers(_SILENT_SECONDS).values()
        boards = [board_health(ack, acks, self.view) for ack in acks]
        if not boards and self._computer.runtime.clock() - self._polled_since < _SILENT_SECONDS:
            boards = [Health("Boards", "unknown", "asking")]
        elif not boards:
            advice = "No board is answering, so this console cannot tell whether it is behind. Check their addresses."
            boards = [Health("Boards", "warning", "no reply", advice)]
        return [*self._fault, *self._readiness(), *boards]

    def timecode_at(self, now: datetime) -> str:
        return timecode_at(now, self.settings.timecode, self._jam)

    def check_can_take_over(self) -> None:
        self._refuse_without_a_record()
        if self.setup.choices:
            what = names_of(choice.key for choice in self.setup.choices)
            raise Refused(f"Both consoles have changed {what}. Choose which to keep, and then take over.")

    def close_for_take_over(self) -> TakeOver:
        """Catches up, stops following the mirror, and returns the command with which a `RunningShow` takes the show."""
        self._refuse_without_a_record()
        try:
            self._poller.ask()
            if self._reader:
                self._reader.close(_CATCH_UP_SECONDS)
            with contextlib.suppress(TimeoutError):  # A rule file may be on a share that has died.
                self._computer.runtime.run_once(self.setup.catch_up).result(_CATCH_UP_SECONDS)
            self.check_can_take_over()
            with contextlib.closing(self._folder.open_journal(self.live)) as journal:
                take_over = prepare_take_over(journal, self._sightings_on_boards(journal.show))
        finally:
            self.close()
        is_planned = self._is_handed_the_show or self.show_has_ended
        return replace(take_over, planned=is_planned and not (take_over.behind or take_over.missing))

    def report_stopped(self, advice: str) -> None:
        """Puts `advice` at the top of the line check, once this role is closed and no other would open."""
        self._fault = [Health("Console", "bad", "stopped", advice)]

    def close_with_it(self, close: Callable[[], None]) -> None:
        self._parts.callback(close)

    def close(self) -> None:
        self._parts.close()

    def _refuse_without_a_record(self) -> None:
        if self.view is None:
            raise Refused("There is no record here to take over from. Check the mirror's name, and that it is written.")

    def _readiness(self) -> list[Health]:
        """Gives the rows that say whether a take-over would go well, apart from the boards'."""
        mirror = [self._reader.health] if self._reader else []
        setup = self.setup.health(is_starting=self._reader is not None and self._reader.is_starting)
        clock = self._other.health() if self._other else []
        return [*mirror, *setup, *self._key_health, *clock, *self.gallery.health]

    @property
    def _seq(self) -> int:
        return self.view["seq"] if self.view else 0

    def _start(self, settings: Settings, read_settings: Callable[[], Settings]) -> None:
        parts, mirror = self._parts, self.mirror
        osc, computer, runtime = settings.osc, self._computer, self._computer.runtime
        reports = self.console_state.value.reports
        is_by_choice = self.cause.event is Event.IS_A_SPARE
        self._folder = parts.enter_context(contextlib.closing(ShowFolder(self.folder)))
        parts.enter_context(computer.log_file(self.folder / "console.log"))
        # The port is opened now, so that a clash shows before the take-over and not during it.
        sender = parts.enter_context(contextlib.closing(computer.listen_for_commands(osc)))
        self.address, self.allowed_senders = sender.port.address, osc.allow
        if mirror and is_by_choice:
            set_up_without_a_kit(self.folder, mirror)
        self.setup = SpareSetup(self.folder, mirror, settings, read_settings, self.log, runtime, reports)
        parts.callback(self.setup.close)
        path = journal_path(self.folder, self.live)
        if journal_exists(path):
            with contextlib.closing(JournalReader(path)) as own:
                self._show_record(own, MirrorHeader(own.show, self.live, key=""))
        limits = RemoteLimits(osc.allow, self.folder, runtime.clock)
        CommandListener(sender, limits, self._refuse_command, lambda: self._seq, self.log).start()

        self._polled, self._polled_since = settings.destinations, runtime.clock()
        self._poller = self._computer.board_poller(self._polled)
        parts.callback(lambda: self._poller.close())
        if mirror:
            only_show = self.view["show"] if self.view and not is_by_choice else ""
            self._reader = MirrorReader(
                mirror, self._folder, self._show_record, self.setup.hear, runtime, only_show, reports
            )
            parts.callback(self._reader.close)
            reporter = runtime.worker("spare's report", self._listen_and_report)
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
        self.setup.hear_record(journal, state, header.live)
        self._show_clock.use_zone_of(journal, header.live)
        already_shown = self._seq if self.view and self.view["show"] == journal.show else 0
        show_latest_entries(journal, self.log, max(0, view["seq"] - already_shown))
        self.live = header.live
        self._key_needed = header.key
        self.view = view
        last = journal.last()
        is_hand_over = last.kind == HandOver.traits.kind
        self._is_handed_the_show = is_hand_over and journal.action_in(journal.parse(last)) == HandOver(self._name)
        if self._is_handed_the_show:
            self.on_handed_the_show()

    def _listen_and_report(self) -> float:
        assert self.mirror
        assert self._other
        self._other.listen()
        now = self._computer.runtime.clock()
        if now >= self._report_due and self._reader and not self._reader.is_starting:
            self._report_due = now + REPORT_SECONDS
            if self.console_state.value.reports:
                self._report_to_main(self.mirror)
            if can(self.console_state, Event.NEXT_SHOW_OPENS):
                view = self.view
                in_play = view is not None and view["mode"] == "live" and view["outcome"] == Outcome.PLAYING
                series = self.settings.series or self.mirror.name
                if next_show := self._other.next_show(series, in_play):
                    self.on_next_show(next_show)
        return _ASK_SECONDS

    def _report_to_main(self, mirror: Path) -> None:
        view = self.view
        if view and self._reader and not self._reader.is_starting:
            report = SpareReport(
                spare=self._name,
                count=next(self._reports),
                show=view["show"],
                live=self.live,
                epoch=view["epoch"],
                seq=view["seq"],
                trouble=next((row.advice for row in self._readiness() if row.advice), ""),
                must_choose=bool(self.setup.choices),
                gallery_pages=self.gallery.addresses,
            )
            write_report(mirror, report)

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
            self._key_health = [key_health(self._key_needed, self.live)] if self._key_needed else []
        return _ASK_SECONDS

    def _sightings_on_boards(self, show: str) -> list[Sighting]:
        return [ack.sighting for ack in self._poller.answers().values() if ack.show == show]

    def _refuse_command(self, command: Command, source: Source, on_reply: OnReply) -> None:
        if command is not Press.PING:
            raise Refused(self.why)
        on_reply(Reply("ok", self._seq))
