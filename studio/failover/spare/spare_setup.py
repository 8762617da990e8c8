"""Keeps a spare's rundown, rules, settings, photos and looks up with the other console's, on a thread of its own."""

import threading
from collections.abc import Callable
from pathlib import Path

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.common.text import counted
from studio.failover.setup.differences import unanswered
from studio.failover.setup.keeper import SetupComparison, SetupKeeper
from studio.failover.setup.shared_looks import LookFetcher
from studio.failover.setup.shared_photos import PhotoFetcher
from studio.failover.setup.shared_setup import RUNDOWN, SharedSetup
from studio.failover.setup.words import Choice, names_of
from studio.journal.looks import every_look_aired, is_from_before_looks
from studio.journal.reader import JournalReader
from studio.settings.sections import SECTIONS
from studio.settings.show_settings import Settings
from studio.show.state import ShowState

_PASS_SECONDS = 0.5
_CLOSE_SECONDS = 0.2
_NAME = "Rundown and rules"
_AWAITED = Health(_NAME, "unknown", "copying")
_MISSING = Health(
    _NAME,
    "warning",
    "not copied",
    "The main console's rundown and rules have not come yet, so this folder's own would be used.",
)


class SpareSetup:
    """It reads the folder's own files at every pass, so what is changed in them by hand is in force at a take-over."""

    def __init__(
        self,
        folder: Path,
        mirror: Path | None,
        settings: Settings,
        read_settings: Callable[[], Settings],
        log: Log,
        runtime: Runtime,
        may_write_beside_mirror: bool,
    ) -> None:
        """Starts the thread. `read_settings` gives show.toml's settings, with any flags applied."""
        self.settings = settings
        self.comparison = SetupComparison()  # the latest
        self.on_change: Callable[[], object] = lambda: None
        self._read_settings = read_settings
        self._log = log
        self._keeper = SetupKeeper(folder)
        self._theirs: SharedSetup | None = None
        self._health: list[Health] = []
        self._unanswered: tuple[object, list[str]] = (None, [])  # what they were worked out from, and the questions
        self._lock = threading.RLock()
        self._is_closed = False
        self._looked_at: object = None
        self._worker = runtime.worker("spare's set-up", self._make_pass)
        self._photos = PhotoFetcher(mirror, folder, runtime) if mirror else None
        self._looks = LookFetcher(mirror, folder, runtime, may_write_beside_mirror) if mirror else None
        self._worker.start()

    @property
    def choices(self) -> list[Choice]:
        return self.comparison.choices

    def hear(self, theirs: SharedSetup) -> None:
        """Notes the other console's latest set-up. It never waits."""
        self._theirs = theirs
        self._worker.wake()

    def hear_record(self, journal: JournalReader, state: ShowState, live: bool) -> None:
        """Notes which photos and looks the record names, so that they are fetched too."""
        if self._photos and self._looks:
            on_air = state.carried_over.looks if live and not is_from_before_looks(journal) else None
            self._looks.want_aired(every_look_aired(journal), on_air)
            self._looks.note_if_in_play(live and state.unfinished)
            self._photos.want_those_added_in(journal)

    def health(self, is_starting: bool) -> list[Health]:
        if self._photos is None or self._looks is None:
            return self._health
        return [
            *(self._health or [_AWAITED if is_starting else _MISSING]),
            *self._photos.health,
            *self._looks.health(),
        ]

    def choose(self, key: str, use_theirs: bool) -> None:
        with self._lock:
            if self._theirs and any(choice.key == key for choice in self.choices):
                self._keeper.choose(key, use_theirs, self._theirs)
                whose = "the other console's" if use_theirs else "this console's"
                self._log.write("note", f"Chose {whose} version of {names_of([key])}", "console")
                self._looked_at = None
                self.comparison.choices = [choice for choice in self.choices if choice.key != key]
                self.catch_up()

    def catch_up(self) -> None:
        with self._lock:
            if self._is_closed:
                return
            theirs = self._theirs
            try:
                looked_at = (theirs, self._keeper.contents())
                if looked_at == self._looked_at:
                    return
                comparison = self._keeper.merge(theirs) if theirs else None
                self._use(self._read_settings())
                if theirs and comparison:
                    self._act_on(comparison, theirs)
                elif self._health:  # A file that was broken has been mended.
                    self._health = []
                self._looked_at = looked_at
            except Refused as fault:
                self._looked_at = None
                self._health = [Health(_NAME, "warning", "not copied", str(fault))]

    def close(self) -> None:
        self._is_closed = True
        self._worker.close(_CLOSE_SECONDS)
        for fetcher in (self._photos, self._looks):
            if fetcher:
                fetcher.close()

    def _make_pass(self) -> float:
        with self._log.catching_failures("Copying the set-up"):
            self.catch_up()
        return _PASS_SECONDS

    def _use(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.on_change()

    def _act_on(self, comparison: SetupComparison, theirs: SharedSetup) -> None:
        if comparison.was_its_own:
            what = names_of(comparison.was_its_own)
            unused = f" It no longer uses {' or '.join(comparison.files_left)}." if comparison.files_left else ""
            self._log.write("warning", f"This folder now has the other console's version of {what}.{unused}", "console")
        if self._photos and self._looks:
            self._photos.want(self._keeper.rundown())
            self._looks.want_latest(theirs.themes)
        self.comparison = comparison
        self._health = [_comparison_health(comparison, theirs), *self._equipment_health(theirs)]

    def _equipment_health(self, theirs: SharedSetup) -> list[Health]:
        settings = self.settings
        if lacking := _equipment_lacking(theirs, settings):
            cure = "A flag, or `own` under [spare] in its show.toml, keeps this console's own."
            advice = f"The main console has {lacking} that this one would take over without. {cure}"
            return [Health("Equipment", "warning", "not the same", advice)]
        if self._unanswered[0] != (theirs.equipment, settings):  # Looking for ports is slow.
            self._unanswered = ((theirs.equipment, settings), unanswered(theirs, settings))
        if questions := self._unanswered[1]:
            advice = f"{questions[0]} Open a kit here to answer."
            return [Health("Equipment", "warning", "needs an answer", advice)]
        rows = [Health(device.label, "unknown", "opened at take-over") for device in settings.device]
        return (
            [*rows, Health("Cues", "good", f"{len(settings.cue)} copied")] if settings.spare and settings.cue else rows
        )


def _comparison_health(comparison: SetupComparison, theirs: SharedSetup) -> Health:
    if comparison.choices:
        what = names_of(choice.key for choice in comparison.choices)
        return Health(_NAME, "warning", "to choose", f"Both consoles have changed {what}. Choose before a take-over.")
    if games := " and ".join(theirs.games_lacking_rules()):
        advice = f"The main console cannot read its rules for {games}, so neither can play by them. Mend them there."
        return Health(_NAME, "warning", "not copied", advice)
    if RUNDOWN in theirs.left_out:
        advice = "The main console cannot read its rundown, so this one keeps the last that it had. Mend it there."
        return Health(_NAME, "warning", "not copied", advice)
    if comparison.changed_here:
        advice = f"Changed only on the spare, and in force once that takes over: {names_of(comparison.changed_here)}."
        return Health(_NAME, "warning", "changed here", advice)
    return Health(_NAME, "good", "copied")


def _equipment_lacking(theirs: SharedSetup, settings: Settings) -> str:
    """Says what the main console has more of than these settings do, such as "2 cues and 1 device"."""
    kinds = [key for key, section in SECTIONS.items() if section.shape == "list"]
    counts = {kind: len(theirs.equipment.get(kind, ())) - len(getattr(settings, kind)) for kind in kinds}
    return " and ".join(counted(count, kind) for kind, count in counts.items() if count > 0)
