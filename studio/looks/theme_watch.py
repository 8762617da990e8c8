"""Makes a look of each of a show's themes whenever it is saved, and says why if it cannot.

It has a thread of its own, since a theme may be gigabytes, or on a share that has died.
"""

import contextlib
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.processes.runtime import Runtime
from studio.common.progress import Progress
from studio.looks.store import LookStore, StillChanging
from studio.looks.trials import Trial, Unfinished, known, try_look
from studio.settings.theme_files import DEFAULT, find_theme, stamp_of_theme
from studio.show.looks import DEFAULT_LOOK

STUCK_SECONDS = 3.0
IDLE_SECONDS = 3600.0
_PASS_SECONDS = 0.5
_RETRY_SECONDS = 10.0
_CLOSE_SECONDS = 0.2
_WAIT_SECONDS = 0.05

ThemesInUse = Mapping[str, tuple[str, ...]]
"""The layouts of each theme's boards, by the theme's name in the settings."""


class ThemeState(NamedTuple):
    look: str = ""  # the latest sound one, if there has been any
    fault: str = ""  # why the folder, as it is now, makes no look
    is_busy: bool = False  # It has changed, and is being copied and tried.
    is_missing: bool = False
    has_gone: bool = False  # It is missing, and this console has seen it.


class ThemeWatch:
    def __init__(self, show: Path, store: LookStore, themes: Callable[[], ThemesInUse], runtime: Runtime) -> None:
        self.on_new_look: Callable[[], None] = lambda: None
        self.removing = threading.Lock()  # Hold it to be sure that no look is removed meanwhile.
        self._show = show
        self._store = store
        self._themes = themes
        self._runtime = runtime
        self._states = {theme: ThemeState(look, is_busy=True) for theme, look in store.latest().items()}
        if not (show / DEFAULT_LOOK).exists():
            self._states[DEFAULT_LOOK] = ThemeState(DEFAULT_LOOK)
        self._seen: dict[str, object] = {}  # by theme: what was there at the last pass
        self._dealt_with: dict[str, tuple[object, float]] = {}  # the same, with when to try it again
        self._progress = Progress(runtime.clock)
        self._is_closed = False
        self._worker = runtime.worker("themes", self._make_pass)
        self._worker.start()

    def state_of(self, theme: str) -> ThemeState:
        """Says how a theme stands. It never waits."""
        state = self._states.get(theme, ThemeState(is_busy=True))
        if state.look != DEFAULT_LOOK and self._progress.seconds_still() > STUCK_SECONDS:
            fault = f"The theme {theme} does not answer. Check the share or the stick that it is on."
            return ThemeState(state.look, fault, is_missing=True, has_gone=True)
        return state

    def has_only_the_default(self) -> bool:
        return all(self.state_of(theme).look == DEFAULT_LOOK for theme in self._themes())

    def wake(self) -> None:
        """Call this when the themes in use have changed."""
        self._progress.advance(0)
        self._worker.wake()

    def wait_for_looks(self) -> None:
        """Waits until each theme has made its look or cannot, for as long as that work keeps moving."""
        while any(self.state_of(theme).is_busy for theme in self._themes()):
            self._runtime.sleep(_WAIT_SECONDS)

    def close(self) -> None:
        self._is_closed = True
        self._progress.cancel()
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        for theme, layouts in self._themes().items():
            if not self._is_closed:
                self._progress.advance(0)
                self._look_over(theme, layouts)
        return IDLE_SECONDS if self.has_only_the_default() else _PASS_SECONDS

    def _look_over(self, theme: str, layouts: tuple[str, ...]) -> None:
        before = self._states.get(theme, ThemeState())
        try:
            folder = find_theme(theme, self._show)
            if folder == DEFAULT:
                self._states[theme] = ThemeState(DEFAULT_LOOK)
                return
            found = stamp_of_theme(folder), layouts
        except (Refused, OSError) as fault:
            self._dealt_with.pop(theme, None)
            look = before.look if before.is_missing or self._can_stand_in(before.look) else ""
            self._states[theme] = ThemeState(look, str(fault), is_missing=True, has_gone=theme in self._seen)
            self.on_new_look()
            return
        dealt_with, retry_at = self._dealt_with.get(theme, (None, 0.0))
        if found == dealt_with and self._runtime.clock() < retry_at:
            return
        self._states[theme] = ThemeState(before.look, is_busy=True)
        has_settled = self._seen.get(theme, found) == found  # A video that is still being copied in is left alone.
        self._seen[theme] = found
        if has_settled:
            self._make_look(theme, folder, found, before.look)

    def _make_look(self, theme: str, folder: Path, found: tuple[str, tuple[str, ...]], latest: str) -> None:
        (stamp, layouts), retry_at = found, self._runtime.clock() + _RETRY_SECONDS
        try:
            look = self._store.freeze(folder, self._progress)
            trial = self._try(look)
            if stamp_of_theme(folder) != stamp:
                raise StillChanging
            retry_at = float("inf")
            _refuse_if_worse(trial, known(Trial, self._store, latest) if latest else trial, layouts)
            self._store.note_latest({theme: look})
            self._states[theme] = ThemeState(look)
        except StillChanging:
            self._dealt_with.pop(theme, None)
            self._states[theme] = ThemeState(latest, f"The theme {theme} is still being changed.")
            return
        except _Broken as fault:
            retry_at = float("inf")
            self._states[theme] = ThemeState(latest, f"The theme {theme} is broken. {fault}")
        except (Refused, OSError) as fault:
            self._states[theme] = ThemeState(latest, str(fault))
        self._dealt_with[theme] = found, retry_at
        self.on_new_look()
        with self.removing, contextlib.suppress(OSError):
            if not self._is_closed:
                self._store.remove_unwanted()

    def _can_stand_in(self, look: str) -> bool:
        """Says whether a look loads. One that came in a kit or a backup may never have been tried."""
        try:
            return bool(look) and bool(self._try(look))
        except Refused as fault:
            return isinstance(fault, Unfinished)

    def _try(self, look: str) -> Trial:
        self._store.check_is_whole(look, self._progress)
        try:
            return try_look(self._store, look, lambda done: self._progress.advance(0))
        except Unfinished:
            raise
        except Refused as fault:
            raise _Broken(fault) from None


class _Broken(Refused):
    """The fault is in the theme's files, so it is no use to try them again."""


def _refuse_if_worse(trial: Trial, earlier: Trial | None, layouts: tuple[str, ...]) -> None:
    """Refuses a look that lacks a board's layout, or has new damage.

    Damage that was there from the first is only a finding, so that a stored theme airs as it always has.
    """
    for layout in layouts:
        if layout not in trial.layouts:
            raise _Broken(f"It has no layout {layout}, which a board uses. Add that, or change the board's.")
    for name, damage in trial.damage.items():
        if earlier is None or name not in earlier.damage:
            raise _Broken(damage)
