"""Makes a look of one theme whenever it is saved, and says why if it cannot.

Each theme has a thread of its own, since it may be gigabytes, or on a share that has died.
"""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from studio.common.errors import Refused
from studio.common.money import Currency
from studio.common.processes.runtime import Runtime
from studio.common.progress import Progress
from studio.looks.store import LookStore, StillChanging
from studio.looks.trials import Trial, Unfinished, first_new_damage, known, try_look
from studio.settings.theme_files import DEFAULT, find_theme, stamp_of_theme
from studio.show.looks import DEFAULT_LOOK

STUCK_SECONDS = 3.0
_STUCK_WHILE_COPYING_SECONDS = 30.0  # A large video can take long to reach the disk.
_PASS_SECONDS = 0.5
_RETRY_SECONDS = 10.0
_CLOSE_SECONDS = 0.2

Condition = Literal["sound", "copying", "broken", "gone", "elsewhere"]
"""How a theme's folder is. One that is "elsewhere" has never been seen by this console, as on a spare."""


class ThemeState(NamedTuple):
    condition: Condition
    look: str = ""  # the latest sound one, if there has been any
    fault: str = ""  # why the folder, as it is now, makes no look


class _Broken(Refused):
    """The fault is in the theme's files, so it is no use to try them again."""


class ThemeWatch:
    def __init__(
        self,
        theme: str,
        layouts: tuple[str, ...],
        show: Path,
        store: LookStore,
        currency: Callable[[], Currency],
        on_new_look: Callable[[], None],
        runtime: Runtime,
    ) -> None:
        """Starts to watch the theme that has this name in the settings, and whose boards have these layouts."""
        self._theme = theme
        self._layouts = layouts
        self._show = show
        self._store = store
        self._currency = currency
        self._on_new_look = on_new_look
        self._clock = runtime.clock
        self._state = ThemeState("copying", store.latest().get(theme, ""))
        self._stamp = ""  # of the folder at the last pass
        self._retry_at = 0.0
        self._is_copying = self._is_trying = False
        self._progress = Progress(runtime.clock)
        self._is_closed = False
        self._worker = runtime.worker("theme", self._make_pass)
        self._worker.start()

    @property
    def state(self) -> ThemeState:
        if self._progress.seconds_still() > (_STUCK_WHILE_COPYING_SECONDS if self._is_copying else STUCK_SECONDS):
            fault = f"The theme {self._theme} does not answer. Check the share or the stick that it is on."
            return ThemeState("gone", self._state.look, fault)
        return self._state

    @property
    def activity(self) -> str:
        """Says what is being done with the theme, while its condition is "copying"."""
        if self._is_trying:
            return f"Trying the theme {self._theme}."
        return f"Copying and checking the theme {self._theme}: {self._progress.done_bytes // 2**20:,} MB read."

    def close(self) -> None:
        self._is_closed = True
        self._progress.cancel()
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        before = self._state
        with contextlib.suppress(Refused):  # It has been closed.
            self._progress.advance(0)
            self._state = self._state_now()
            self._progress.advance(0)
        self._is_copying = self._is_trying = False
        self._progress.done_bytes = 0
        if self._state != before:
            self._on_new_look()
        return _PASS_SECONDS

    def _state_now(self) -> ThemeState:
        latest = self._state.look
        try:
            folder = find_theme(self._theme, self._show)
            if folder == DEFAULT:
                return ThemeState("sound", DEFAULT_LOOK)
            stamp = stamp_of_theme(folder)
        except (Refused, OSError) as fault:
            self._retry_at = 0.0
            if self._stamp:
                return ThemeState("gone", latest, str(fault))
            is_tried = self._state.condition == "elsewhere"
            return ThemeState("elsewhere", latest if is_tried or self._loads(latest) else "", str(fault))
        has_changed, self._stamp = self._stamp not in ("", stamp), stamp
        if has_changed:  # A video that is still being copied in is left alone until it stands still.
            self._retry_at = 0.0
            return ThemeState("copying", latest)
        return self._make_look(folder, latest) if self._clock() >= self._retry_at else self._state

    def _make_look(self, folder: Path, latest: str) -> ThemeState:
        self._is_copying, self._retry_at = True, float("inf")
        try:
            with self._store.adding():
                look = self._store.freeze(folder, self._progress)
                trial = self._try(look)
                if stamp_of_theme(folder) != self._stamp:
                    raise StillChanging(f"The theme {self._theme} is still being changed.")
                self._refuse_if_unfit(trial, known(Trial, self._store, latest) if latest else trial)
                self._store.note_latest({self._theme: look})
            return ThemeState("sound", look)
        except _Broken as fault:
            return ThemeState("broken", latest, f"The theme {self._theme} is broken. {fault}")
        except (Refused, OSError) as fault:
            self._retry_at = self._clock() + _RETRY_SECONDS
            return ThemeState("broken", latest, str(fault))
        finally:
            if not self._is_closed:
                self._store.remove_unwanted()

    def _loads(self, look: str) -> bool:
        """Says whether a look loads. One that came in a kit or a backup may never have been tried."""
        try:
            return bool(look) and bool(self._try(look))
        except Refused as fault:
            return isinstance(fault, Unfinished)

    def _try(self, look: str) -> Trial:
        self._is_copying = True
        self._store.check_is_whole(look, self._progress)
        self._is_trying = True
        try:
            return try_look(self._store, look, self._currency(), lambda done: self._progress.advance(0))
        except Unfinished:
            raise
        except Refused as fault:
            raise _Broken(fault) from None

    def _refuse_if_unfit(self, trial: Trial, earlier: Trial | None) -> None:
        for layout in self._layouts:
            if layout not in trial.layouts:
                raise _Broken(f"It has no layout {layout}, which a board uses. Add that, or change the board's.")
        if damage := first_new_damage(trial.damage, earlier.damage if earlier else {}):
            raise _Broken(damage)
