"""A show that this console runs: its folder, journal, thread, OSC port, cues, mirror and devices, wired together."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import Protocol, Self, TypeVar

from studio.app.devices import Devices
from studio.app.line_check_keys import Part
from studio.app.look_keeper import LookKeeper
from studio.app.mirroring import Mirroring
from studio.app.opening import decide_opening
from studio.app.outputs import Outputs
from studio.app.papers_watch import PapersWatch
from studio.app.readiness.proofs import Proofs
from studio.app.record_watch import RecordWatch
from studio.app.rundown_watch import RundownWatch
from studio.app.services.jobs import Jobs, Topic
from studio.app.timecode_input import TimecodeInput
from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.timecode import timecode_at
from studio.computer import THIS_COMPUTER, Computer
from studio.control.controller import Arrival, Controller, Listener
from studio.control.show_thread import ShowThread
from studio.control.stall_guard import StallGuard
from studio.failover.homes import note_in_charge
from studio.failover.rivals import mirror_of, remember_standing_down, rival_after_a_stall, stand_down_for
from studio.failover.setup.words import Choice
from studio.failover.spare.spare_watch import SpareWatch
from studio.gallery.status import PageStatus
from studio.games.interface import Shuffle
from studio.hardware.devices import DeviceSettings
from studio.hardware.driver import Driver
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.show_clock import ShowClock
from studio.journal.show_folder import ShowFolder
from studio.osc.console.command_listener import CommandListener
from studio.osc.console.remote_limits import RemoteLimits
from studio.sealing.dealer import Dealer
from studio.settings.show_settings import Settings
from studio.settings.traits import differ_only_in_place
from studio.show.commands import Command, EndShow, Reply, StandDown
from studio.show.console_commands import TakeOver
from studio.show.doubts import Doubt, Sighting
from studio.show.for_operator.wrap import LiveRecord, unsettled_in
from studio.show.in_charge import ConsoleState, Event, can
from studio.show.public_view import ShowIdentity
from studio.show.snapshot import Snapshot
from studio.show.sources import AUTOMATIC, CONSOLE, Source


class _Closable(Protocol):
    def close(self) -> None: ...


Closable = TypeVar("Closable", bound=_Closable)

_LAST_WORDS = 2  # how often the ending is repeated, since the console may close before the next repeat is due


class RunningShow:
    """One show, from the moment that it is opened until it is closed or stands down.

    Making one raises NotInCharge if another console has the show. This class only starts the parts, connects them and
    stops them. The show is read through `snapshot` and changed through `submit`, and neither of those ever waits.
    """

    def __init__(
        self,
        folder: Path,
        settings: Settings,
        live: bool | None,
        shuffle: Shuffle | None = None,
        clock: Callable[[], float] | None = None,
        take_over: TakeOver | None = None,
        check_rules: bool = True,
        arrival: Arrival = "going on",
        computer: Computer = THIS_COMPUTER,
        on_wait: Callable[[str], None] = lambda activity: None,
    ) -> None:
        """Opens the show, and starts all its parts.

        `live` asks to go live or to rehearse, and None to open it as it was left. show/in_charge.py has the last word.
        `clock` times what people do, such as two presses of a key. Left out, it is the computer's clock.
        `on_wait` hears, again and again, of anything slow that the opening waits for, and then "".
        """
        self._computer = computer
        self._runtime = computer.runtime
        self.folder = folder
        self.clock = clock or computer.runtime.clock
        self._show_clock = ShowClock(computer.runtime.time_of_day)
        self.log = Log(self._show_clock.now)
        self.proofs = Proofs(folder, self.log.now)
        self.gallery = PageStatus()  # The page outlasts this show, and keeps this up to date.
        self._settings = settings
        self._stopped: Health | None = None
        self._record_watch: RecordWatch | None = None
        self._mirroring: Mirroring | None = None
        self._line_check: list[tuple[Part, Callable[[], list[Health]]]] = [(Part.JOURNAL, self._journal_health)]
        self._changing_settings = threading.RLock()
        self._is_closed = False
        self._state_noted = ConsoleState.OPENING
        # If a part fails to start, those before it are closed. Otherwise they are kept, to be closed in reverse order.
        with contextlib.ExitStack() as self._parts:
            console_state = self._open_journal(live, take_over, check_rules)
            self._resume(console_state, shuffle, take_over, arrival)
            self._start_looks(on_wait)
            self._start_outputs()
            self._start_inputs()
            self._parts = self._parts.pop_all()

    @property
    def snapshot(self) -> Snapshot:
        return self._controller.snapshot

    @property
    def console_state(self) -> ConsoleState:
        return self._controller.console_state

    @property
    def is_a_copy(self) -> bool:
        """Says whether the folder is a copy that has never been in charge. It may have stood down since."""
        return self._state_noted.value.is_a_copy

    @property
    def is_closed(self) -> bool:
        return self._is_closed

    @property
    def other_gallery_pages(self) -> tuple[str, ...]:
        """Lists the addresses at which the spare serves the gallery's page."""
        return self.spare_watch.gallery_pages

    @property
    def setup_choices(self) -> list[Choice]:
        """Lists what the other console had changed, unknown to this one when it took over."""
        return self._mirroring.setup.missed if self._mirroring else []

    def choose_setup(self, key: str, use_theirs: bool) -> None:
        if self._mirroring:
            self._mirroring.setup.choose(key, use_theirs)

    @property
    def settings(self) -> Settings:
        """Gives the settings that were last applied, with any rules that have been saved since."""
        return self._settings.model_copy(update={"rules": self.snapshot.rule_files.by_game})

    @property
    def doubts(self) -> list[Doubt]:
        """Lists the reasons to think that the record lacks a game. A rehearsal has none."""
        return self._record_watch.doubts if self._record_watch else []

    @property
    def live_record(self) -> LiveRecord | None:
        """Gives the live record as it stands, if this console has it open and has looked it over."""
        watch, snapshot = self._record_watch, self.snapshot
        if watch is None or not watch.has_looked:
            return None
        return LiveRecord(snapshot.state, snapshot.played_index, len(watch.doubts), watch.seals_without_key)

    @property
    def unsettled(self) -> str:
        """Says what somebody should hear before this live show is closed or left, or gives ""."""
        return unsettled_in(self.snapshot, len(self.doubts), bool(self.papers.warning))

    @property
    def drivers(self) -> list[Driver]:
        return [driver for _, driver in self.devices.connected]

    def timecode_at(self, at: datetime) -> str:
        """Gives the timecode that an entry made at that time would be stamped with."""
        stamp = self.timecode_input.stamp(at)
        return timecode_at(at, *stamp) if stamp else self.snapshot.timecode_at(at)

    def can_apply(self, settings: Settings) -> bool:
        """Says whether `apply` can make this change of settings. Other changes need the show to be opened again."""
        return differ_only_in_place(self.settings, settings)

    def apply(self, settings: Settings) -> None:
        """Changes the boards, devices, cues, lights and destinations, and disturbs none that stays the same."""
        with self._changing_settings:
            if self._is_closed:
                raise Refused("This console has stopped.")
            saved, settings = settings, self._as_used(settings)
            self._outputs.use(settings, before=self._settings)
            self.devices.use(settings.device)
            self.timecode_input.use(settings.ltc)
            self._settings = saved
            self.looks.use(saved)

    def use_saved_actions(self, saved: DeviceSettings) -> None:
        """Gives a device the actions that have just been saved for it, so that the settings still match the file."""
        with self._changing_settings:
            if not self._is_closed:
                devices = self._settings.device
                changed = tuple(saved if one.without_actions() == saved.without_actions() else one for one in devices)
                self.apply(self._settings.model_copy(update={"device": changed}))

    def listen(self, listener: Listener) -> None:
        self._controller.listen(listener)

    def submit(self, command: Command, source: Source = CONSOLE) -> Future[None]:
        """Queues a command. The future is done once the command is on disk, or else holds its refusal."""
        future: Future[None] = Future()

        def on_reply(reply: Reply) -> None:
            if reply.error:
                future.set_exception(Refused(reply.error))
            else:
                future.set_result(None)

        self._show_thread.submit(command, source, on_reply)
        return future

    def end(self) -> None:
        """Takes a live show off air, and frees its boards. It is refused while a game is being played."""
        self.submit(EndShow()).result()
        for _ in range(_LAST_WORDS):
            self.publisher.publish(self.snapshot, ())

    def note_proved(self, key: str) -> None:
        self.jobs.in_turn(Topic.PROOFS, self.proofs.note_proved, key)

    def add_to_line_check(self, part: Part, rows: Callable[[], list[Health]]) -> None:
        self._line_check.append((part, rows))

    def health(self) -> list[Health]:
        """Gives the rows of the line check, each with its key. It never waits."""
        if self._stopped:
            return Part.CONSOLE.rows([self._stopped])
        return [row for part, rows in self._line_check for row in part.rows(rows())]

    def port_health(self) -> Health:
        return Health("OSC port", "good", f"listening on {self.address}", key=Part.PORT.key())

    def report_stopped(self, advice: str) -> None:
        """Replaces the line check with one row of `advice`, once this show is closed and no other role would open."""
        self._stopped = Health("Console", "bad", "stopped", advice, stops_play=True)

    def close(self) -> None:
        with self._changing_settings:
            self._is_closed = True
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _open_journal(self, live: bool | None, take_over: TakeOver | None, check_rules: bool) -> ConsoleState:
        """Opens the live journal or the rehearsal's, and gives the state to run it in, or raises NotInCharge."""
        settings = self._settings
        show_folder = self._close_later(ShowFolder(self.folder))
        self._opening = opening = decide_opening(self.folder, settings, live, is_take_over=take_over is not None)
        self.live = opening.live
        if check_rules and opening.needs_sound_rules:
            settings.check_rule_files(self.folder)
        self.sender = self._close_later(self._computer.listen_for_commands(settings.osc))
        self.address = self.sender.port.address
        self._journal = self._close_later(show_folder.open_journal(self.live))
        self._mirror_to_check = mirror_of(self.folder, settings, self.live)
        opening.refuse_if_there_is_another(self._journal, settings, self._computer)
        self._parts.enter_context(self._computer.log_file(self.folder / "console.log"))
        return opening.console_state

    def _resume(
        self, console_state: ConsoleState, shuffle: Shuffle | None, take_over: TakeOver | None, arrival: Arrival
    ) -> None:
        settings = self._settings
        self._dealer = Dealer(self.live, shuffle, settings.physical_chests, self._computer.chance)
        zone = self._runtime.zone_name() if self.live and not self._journal.head.n else ""
        self._show_clock.use_zone_of(self._journal, self.live, zone)
        identity = ShowIdentity(self._journal.show, self.live, settings.reveal_ms, settings.timecode, zone)
        self.rundown_watch = RundownWatch(self.folder, lambda: self.snapshot, self.submit, self.log)
        rule_files = settings.rule_files(self.folder).with_currency_read()
        self._stall_guard = StallGuard(console_state.is_on_air, self._find_rival, self._runtime)
        self._controller = Controller(
            self._journal,
            identity,
            self._dealer,
            self.log,
            rule_files,
            self.rundown_watch.at_opening,
            take_over,
            self._stall_guard,
            arrival,
            console_state,
        )
        self._add_output(self._note_state_in_folder)  # This comes first, in case the console dies once it is on air.
        self._show_thread = ShowThread(self._controller, self.log, self._runtime, self.clock)

    def _start_looks(self, on_wait: Callable[[str], None]) -> None:
        """Settles which looks are on air, before any board hears of this show."""
        settings, snapshot = self._settings, lambda: self.snapshot
        keeper = LookKeeper(self.folder, self._journal, settings, snapshot, self.submit, self.log, self._runtime)
        self.looks = self._close_later(keeper)
        is_going_live = self._opening.event is Event.GO_LIVE
        source = CONSOLE if is_going_live else AUTOMATIC
        keeper.open(is_going_live, lambda change: self._controller.execute(change, source, 0.0), on_wait)
        self._controller.listen(keeper.hear)
        self.add_to_line_check(Part.LOOK, lambda: keeper.standing().health())

    def _start_outputs(self) -> None:
        """Starts what hears each snapshot: first the studio's outputs, and then the mirror."""
        settings = self._as_used(self._settings)
        outputs = Outputs(
            self.folder,
            settings,
            self.sender,
            lambda: self.snapshot,
            self._add_output,
            self._stall_guard.is_awake,
            self._hear_of_rival,
            self.log,
            self._computer,
        )
        self._outputs = self._close_later(outputs)
        self.publisher, self.cue_player, self.light_player = outputs.publisher, outputs.cue_player, outputs.light_player
        self._line_check += outputs.line_check()
        self.add_to_line_check(Part.GALLERY, lambda: list(self.gallery.health))

        self.spare_watch = SpareWatch(lambda: self.snapshot.view, self.clock)
        self.add_to_line_check(Part.COPY, self._opening.health)
        self.add_to_line_check(Part.SPARE, self.spare_watch.health)
        if settings.mirror and self._opening.uses_the_studio:
            self._start_mirror(self.folder / settings.mirror)

        mark = HighWaterMark(self._journal.path, self._journal.show)
        self._add_output(lambda snapshot, cues: mark.write(self._journal.head.n))

    def _start_mirror(self, path: Path) -> None:
        mirroring = Mirroring(
            path,
            self.folder,
            self._opening.mirrors_live_record,
            lambda: self.settings,
            lambda: self.snapshot,
            lambda: self.console_state,
            self._hear_of_rival,
            self.spare_watch,
            lambda: self.gallery.addresses,
            self.looks.latest_looks,
            self.log,
            self._runtime,
        )
        self._mirroring = self._close_later(mirroring)
        if self._opening.mirrors_live_record == self.live:
            self._add_output(lambda snapshot, cues: mirroring.writer.journal_grew_to(self._journal.head.n))
        self.add_to_line_check(Part.MIRROR, mirroring.health)
        self.add_to_line_check(Part.SPARES_LOOKS, mirroring.looks.health)
        self.add_to_line_check(Part.SETUP, mirroring.setup_health)

    def _add_output(self, listener: Listener) -> None:
        self._controller.listen(listener)
        listener(self.snapshot, ())

    def _watch_papers(self) -> None:
        """Starts the watch before the show's thread, so that it is closed after it, and has seen the last ruling."""
        mirror = self._mirror_to_check if self._opening.mirrors_live_record else None
        papers = PapersWatch(self.folder, mirror, self.console_state.value.is_a_copy, self.log, self._runtime)
        self.papers = self._close_later(papers)
        self._controller.listen(papers.hear)
        self.add_to_line_check(Part.PAPERS, papers.health)

    def _start_inputs(self) -> None:
        self._watch_papers()
        self._show_thread.start()
        self._close_later(self._show_thread)
        self.jobs = self._close_later(Jobs(self._runtime))
        self.add_to_line_check(Part.JOB, self.jobs.health)
        self.rundown_watch.start(self.jobs, self._runtime)
        self._close_later(self.rundown_watch)
        self.add_to_line_check(Part.RUNDOWN, self.rundown_watch.health)
        if self.live:
            watch = RecordWatch(
                self._journal.path, lambda: self.snapshot, self.submit, self._dealer, self.log, self._runtime
            )
            self._record_watch = self._close_later(watch)
            self.add_to_line_check(Part.RECORD, watch.health)
        if self.snapshot.is_on_air:
            self.jobs.in_turn(Topic.PROOFS, self.proofs.record_waivers, self.submit)
        limits = RemoteLimits(self._settings.osc.allow, self.folder, self.clock)
        submit = self._show_thread.submit
        CommandListener(self.sender, limits, submit, lambda: self.snapshot.state.seq, self.log, self.publisher).start()
        self._parts.callback(self.sender.port.stop_reading)
        self.devices = self._close_later(
            Devices(self.live, submit, lambda: self.snapshot.prompts, self.log, self._computer)
        )
        self.devices.use(self._as_used(self._settings).device)
        self.add_to_line_check(Part.DEVICE, self.devices.health)
        self.timecode_input = self._close_later(TimecodeInput(self._controller, submit, self.log))
        self.timecode_input.use(self._settings.ltc)
        self.add_to_line_check(Part.TIMECODE, self.timecode_input.health)
        self.publisher.timecode = lambda: self.timecode_at(self.log.now())

    def _as_used(self, settings: Settings) -> Settings:
        return settings if self._opening.uses_the_studio else settings.without_equipment()

    def _close_later(self, part: Closable) -> Closable:
        self._parts.callback(part.close)
        return part

    def _journal_health(self) -> list[Health]:
        fault = self.snapshot.journal_fault
        if fault:
            return [Health("Journal", "bad", "cannot be written", f"Play is stopped. {fault}", stops_play=True)]
        return [Health("Journal", "good", "saved")]

    def _note_state_in_folder(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        if snapshot.stood_down:
            remember_standing_down(self._journal, self.live, snapshot.stood_down)
        elif snapshot.console_state is not self._state_noted:
            self._state_noted = snapshot.console_state
            if snapshot.console_state.value.writes_the_mirror:
                note_in_charge(self._journal)

    def _find_rival(self) -> StandDown | None:
        return rival_after_a_stall(
            self.snapshot, self._journal.path, self._mirror_to_check, self._settings.destinations, self._computer
        )

    def _hear_of_rival(self, sighting: Sighting) -> None:
        """Has this console stand down, because a board or the mirror has a later state of this show than we have."""
        state = self.snapshot.state
        if can(self.console_state, Event.FINDS_ANOTHER):
            self._show_thread.submit(stand_down_for(sighting, state.carried_over.epoch, state.seq), AUTOMATIC)
