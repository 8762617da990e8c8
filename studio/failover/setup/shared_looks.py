"""Carries the show's looks to a spare, through a store beside the mirror.

A look with videos can take minutes to copy. So each end has a thread of its own, and neither the record nor a take-over
waits for it. Until a look has come, the spare says that it lacks it.
"""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from studio.common.errors import Refused
from studio.common.health import Health
from studio.common.processes.runtime import Runtime
from studio.common.progress import Progress
from studio.looks.checker import LookChecker, ToCheck
from studio.looks.store import DamagedLook, LookStore, looks_of
from studio.settings.theme_zips import unpack_main_consoles_theme
from studio.show.looks import DEFAULT_LOOK, Looks

_PASS_SECONDS = 0.5
_SLOW_SECONDS = 3.0
_CLOSE_SECONDS = 0.2


def looks_beside(mirror: Path) -> LookStore:
    return LookStore(mirror.with_name(f"{mirror.name}.looks"))


class LookSender:
    """Keeps each look that has aired beside the mirror, with the latest of each theme."""

    def __init__(
        self,
        mirror: Path,
        show: Path,
        latest: Callable[[], Mapping[str, str]],
        may_write: Callable[[], bool],
        runtime: Runtime,
    ) -> None:
        """Starts the thread. Nothing is written unless `may_write` says so, as the mirror may be another console's."""
        self._shared = looks_beside(mirror)
        self._own = looks_of(show)
        self._latest = latest
        self._may_write = may_write
        self._clock = runtime.clock
        self._fault = ""
        self._sent: set[str] = set()
        self._passed_at = runtime.clock()
        self._progress = Progress()
        self._is_closed = False
        self._worker = runtime.worker("looks for the spare", self._make_pass)
        self._worker.start()

    def health(self) -> list[Health]:
        if self._fault:
            return [Health("Spare's look", "warning", "not copied", f"{self._fault} Play is not affected.")]
        if self._clock() - self._passed_at > _SLOW_SECONDS:
            advice = "The look is still being copied for the spare. If that goes on, check the share."
            return [Health("Spare's look", "warning", "copying", advice)]
        return []

    def close(self) -> None:
        self._is_closed = True
        self._progress.cancel()
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        wanted = {*self._latest().values(), *self._own.kept_for_good()} - {"", DEFAULT_LOOK}
        faults = []
        if wanted and not self._is_closed and self._may_write():
            faults = list(filter(None, map(self._share, wanted)))
            if wanted != self._sent:
                self._shared.remove_unwanted(wanted)
                self._sent = wanted
        self._fault = faults[0] if faults else ""
        self._passed_at = self._clock()
        return _SLOW_SECONDS / 2 if self._fault else _PASS_SECONDS

    def _share(self, look: str) -> str:
        """Copies a look to whichever side lacks it, and gives any fault. A take-over can come before it was fetched."""
        try:
            for store, other in ((self._shared, self._own), (self._own, self._shared)):
                if not store.has(look) and other.has(look) and not self._is_replaced(look):
                    with self._own.adding():
                        store.copy_from(other, look, self._progress)
        except Refused as refusal:
            return f"The look {look} cannot be copied for the spare. {refusal}"
        except OSError as error:
            return f"The look {look} cannot be copied for the spare: {error}. Check the share."
        return ""

    def _is_replaced(self, look: str) -> bool:
        """Says whether a newer look has taken this one's place since the pass began."""
        return look not in {*self._own.latest().values(), *self._own.kept_for_good()}


class LookFetcher:
    """Copies looks from beside the mirror into the spare's folder, and has its boards show those that are on air."""

    def __init__(self, mirror: Path, show: Path, runtime: Runtime, may_write_beside_mirror: bool) -> None:
        self._may_write_beside_mirror = may_write_beside_mirror
        self._mirror = mirror
        self._shared = looks_beside(mirror)
        self._own = looks_of(show)
        self._clock = runtime.clock
        self._latest: Mapping[str, str] = {}
        self._aired: Collection[str] = ()
        self._on_air: Looks | None = None
        self._has_heard_record = False
        self._told: object = None
        self._here: dict[str, str] = {}  # the id of each look that has come, by the main console's name for it
        self._whole_at = runtime.clock()
        self._fault = ""
        self._progress = Progress()
        self._is_closed = False
        self._is_in_play = False
        self._checker = LookChecker(self._own, self._to_make_ready, runtime)  # That converts their videos too.
        self._checker.start()
        self._worker = runtime.worker("spare's looks", self._make_pass)
        self._worker.start()

    def want_latest(self, latest: Mapping[str, str]) -> None:
        """Names each theme's latest look, as the main console's set-up does. One that it has not made yet is ""."""
        if latest != self._latest:
            self._latest = latest
            self._worker.wake()

    def want_aired(self, aired: Collection[str], on_air: Looks | None) -> None:
        """Names every look in the record, and those that are on air. They are None unless it is live and keeps them."""
        if (aired, on_air, True) != (self._aired, self._on_air, self._has_heard_record):
            self._aired, self._on_air, self._has_heard_record = aired, on_air, True
            self._worker.wake()

    def note_if_in_play(self, is_in_play: bool) -> None:
        """Stops the work on looks during a game, since this machine's boards may be on air."""
        if is_in_play != self._is_in_play:
            self._is_in_play = is_in_play
            self._checker.wake()

    def health(self) -> list[Health]:
        if not self._lacking():
            return []
        if not self._fault and self._clock() - self._whole_at < _SLOW_SECONDS:
            return [Health("Look", "unknown", "copying")]
        advice = self._fault or "The main console's look has not come yet, so the boards here would be different."
        return [Health("Look", "warning", "not copied", advice)]

    def close(self) -> None:
        self._is_closed = True
        self._progress.cancel()
        self._checker.close(_CLOSE_SECONDS)
        self._worker.close(_CLOSE_SECONDS)

    def _to_make_ready(self) -> list[ToCheck]:
        wanted = () if self._is_in_play else (*(aired.look for aired in self._on_air or ()), *self._latest.values())
        return [ToCheck(here) for look in dict.fromkeys(wanted) if (here := self._here.get(look))]

    def _lacking(self) -> list[str]:
        """Lists the looks that have not come, with those that are on air first."""
        wanted = dict.fromkeys((*(aired.look for aired in self._on_air or ()), *self._latest.values(), *self._aired))
        return [look for look in wanted if look not in self._here and look != DEFAULT_LOOK]

    def _make_pass(self) -> float:
        faults: list[str] = []
        with _noting_faults(faults):
            self._tell_boards()
            wanted = {*self._latest.values(), *self._aired}
            here = {look: own for look, own in self._here.items() if look in wanted}
            for look in filter(str.isalnum, self._lacking()):
                with _noting_faults(faults):
                    here |= {look: own} if (own := self._fetch(look)) else {}
            if here != self._here and not self._is_closed:  # Otherwise this folder may be in charge by now.
                self._note_latest(here)
                self._own.remove_unwanted(here.values())
                self._here = here
                self._checker.wake()
        self._fault = faults[0] if faults else ""
        if not self._lacking():
            self._whole_at = self._clock()
        return _SLOW_SECONDS / 2 if self._fault else _PASS_SECONDS

    def _tell_boards(self) -> None:
        """Lists the looks on air. A record that an earlier release wrote names none, so its themes stand."""
        has_zips = any(look != own for look, own in self._here.items())
        told = self._aired, self._latest, None if has_zips and not self._on_air else self._on_air
        if told != self._told and self._has_heard_record and not self._is_closed:
            for look in self._aired:
                self._own.keep_for_good(look)
            self._note_latest(self._here)
            self._own.put_on_air(told[2])
            self._told = told

    def _note_latest(self, here: Mapping[str, str]) -> None:
        self._own.note_latest({theme: here[look] for theme, look in self._latest.items() if look in here})

    def _fetch(self, look: str) -> str:
        """Gives a look's id once this folder has it, or "" if it is not beside the mirror yet."""
        if not self._own.has(look):
            if not self._shared.has(look):
                return self._fetch_zip(look)
            try:
                self._own.copy_from(self._shared, look, self._progress)
            except DamagedLook:
                if self._may_write_beside_mirror:
                    self._shared.remove(look)  # The main console then writes it again.
                raise
        return look

    def _fetch_zip(self, stamp: str) -> str:
        """Makes a look of a theme as an earlier release left it beside the mirror."""
        with (
            contextlib.suppress(FileNotFoundError),
            self._mirror.with_name(f"{self._mirror.name}.theme-{stamp}").open("rb") as packed,
            self._own.scratch_folder() as scratch,
        ):
            unpack_main_consoles_theme(packed, scratch / "theme")
            return self._own.freeze(scratch / "theme", self._progress)
        return ""


@contextlib.contextmanager
def _noting_faults(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        faults.append(f"The main console's look cannot be copied. {refusal}")
    except OSError as error:
        faults.append(f"The main console's look cannot be copied: {error}. Check the disk and the share.")
