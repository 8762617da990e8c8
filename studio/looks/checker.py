"""Checks looks in the background, one at a time: draws their stills, compares them, and runs the theme check."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.money import DOLLARS, Currency
from studio.common.processes.runtime import Runtime
from studio.looks.store import LookStore
from studio.looks.trials import Changes, Report, check_look, compare_looks, known, try_look
from studio.show.looks import DEFAULT_LOOK

IDLE_SECONDS = 3600.0
_PASS_SECONDS = 0.25


class ToCheck(NamedTuple):
    look: str
    in_place_of: str = ""  # the look on air, if this one is offered


class _NoLongerWanted(Exception):
    pass


class LookChecker:
    """Any thread may read its public fields."""

    def __init__(
        self,
        store: LookStore,
        wanted: Callable[[], Sequence[ToCheck]],
        runtime: Runtime,
        delay_seconds: float = 0,
        currency: Callable[[], Currency] = lambda: DOLLARS,
    ) -> None:
        """Checks each look that has been `wanted` for this long, and stops as soon as one no longer is."""
        self.reports: dict[str, Report] = {}  # by look
        self.changes: dict[ToCheck, Changes] = {}
        self.done: dict[str, float] = {}  # the share of its check, by look
        self._store = store
        self._wanted = wanted
        self._delay_seconds = delay_seconds
        self._currency = currency
        self._clock = runtime.clock
        self._wanted_since: dict[ToCheck, float] = {}
        self._finished: set[ToCheck] = set()
        self._is_closed = False
        self._worker = runtime.worker("theme check", self._make_pass)

    def start(self) -> None:
        self._worker.start()

    def wake(self) -> None:
        """Call this when a look may have come to be wanted."""
        self._worker.wake()

    def close(self, seconds: float) -> None:
        self._is_closed = True
        self._worker.close(seconds)

    def _make_pass(self) -> float:
        now, wanted = self._clock(), self._wanted()
        self._finished &= set(wanted)  # One that is wanted again may have been removed from the store meanwhile.
        self._wanted_since = {one: self._wanted_since.get(one, now) for one in wanted if one not in self._finished}
        for one, since in self._wanted_since.items():
            is_due = now - since >= self._delay_seconds or known(Report, self._store, one.look)
            if is_due and not self._is_closed:
                with contextlib.suppress(_NoLongerWanted):
                    self._check(one)
                    self._finished.add(one)
                return 0
        return _PASS_SECONDS if self._wanted_since else IDLE_SECONDS

    def _check(self, one: ToCheck) -> None:
        def watch(done: float) -> None:
            self.done[one.look] = done
            if self._is_closed or one not in self._wanted():
                raise _NoLongerWanted

        with contextlib.suppress(Refused):  # The check says what is wrong, if anything is.
            for look in filter(None, one):
                try_look(self._store, look, self._currency(), watch)
            if one.in_place_of:
                self.changes[one] = compare_looks(self._store, one.look, one.in_place_of, watch)
        try:
            if one.look != DEFAULT_LOOK:
                self.reports[one.look] = check_look(self._store, one.look, self._currency(), watch)
        except Refused as fault:
            self.reports[one.look] = Report(faults=(), warnings=(f"The theme check could not be finished. {fault}",))
