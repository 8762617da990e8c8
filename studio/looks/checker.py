"""Runs the theme check on looks, one at a time and in the background."""

from collections.abc import Callable, Mapping

from studio.common.errors import Refused
from studio.common.processes.runtime import Runtime
from studio.looks.store import LookStore
from studio.looks.trials import Report, check_look, known, try_look

IDLE_SECONDS = 3600.0
_PASS_SECONDS = 0.25
_CLOSE_SECONDS = 1.0


class _NoLongerWanted(Exception):
    pass


class LookChecker:
    """Any thread may read its public fields."""

    def __init__(
        self, store: LookStore, wanted: Callable[[], Mapping[str, bool]], delay_seconds: float, runtime: Runtime
    ) -> None:
        """Checks each look that has been `wanted` for this long, and stops as soon as one no longer is.

        A look that is named with False needs only its still.
        """
        self.reports: dict[str, Report] = {}  # by look
        self.done: dict[str, float] = {}  # the share of its check, by look
        self._store = store
        self._wanted = wanted
        self._delay_seconds = delay_seconds
        self._clock = runtime.clock
        self._wanted_since: dict[str, float] = {}
        self._is_closed = False
        self._worker = runtime.worker("theme check", self._make_pass)

    def start(self) -> None:
        self._worker.start()

    def wake(self) -> None:
        """Call this when a look may have come to be wanted."""
        self._worker.wake()

    def close(self) -> None:
        self._is_closed = True
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        now, wanted = self._clock(), self._wanted()
        self._wanted_since = {look: self._wanted_since.get(look, now) for look in wanted}
        for look, since in self._wanted_since.items():
            is_due = now - since >= self._delay_seconds or known(Report, self._store, look)
            if look not in self.reports and is_due and not self._is_closed:
                self._check(look, wanted[look])
        return _PASS_SECONDS if self._wanted_since else IDLE_SECONDS

    def _check(self, look: str, in_full: bool) -> None:
        def watch(done: float) -> None:
            self.done[look] = done
            if self._is_closed or look not in self._wanted():
                raise _NoLongerWanted

        try:
            try_look(self._store, look, watch)  # This draws its still, unless that has been done.
            if in_full:
                self.reports[look] = check_look(self._store, look, watch)
        except _NoLongerWanted:
            self.done.pop(look, None)
        except Refused as fault:
            self.reports[look] = Report(faults=(), warnings=(f"The theme check could not be finished. {fault}",))
