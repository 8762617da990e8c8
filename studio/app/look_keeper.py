"""Keeps a running show's looks: freezes them on going live, offers each later change, and tells the boards.

The record says which looks are on air. The boards and the monitors learn of that from the store, which is told again at
every opening and after every change.
"""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.common.errors import Refused
from studio.common.log import Log
from studio.common.money import Currency
from studio.common.processes.runtime import Runtime
from studio.journal.looks import is_from_before_looks
from studio.journal.reader import JournalReader
from studio.looks.checker import IDLE_SECONDS, LookChecker, ToCheck
from studio.looks.standing import Standing, ThemeStanding
from studio.looks.store import looks_of
from studio.looks.theme_watch import ThemeState, ThemeWatch
from studio.settings.show_settings import Settings
from studio.show.commands import Reply, Submit
from studio.show.looks import (
    DEFAULT_LOOK,
    AiredLook,
    AirLooks,
    Looks,
    look_shown,
    looks_to_go_back_to,
    looks_turned_down,
)
from studio.show.snapshot import Snapshot

_REHEARSAL_CHECK_DELAY_SECONDS = 10.0  # A designer at work saves more often, and has the check in the preview.
_READ_THROUGH_SECONDS = 5.0
_WAIT_SECONDS = 0.05
_CLOSE_SECONDS = 1.0
_TURNED_DOWN = "You went back from the look that was rehearsed, so the earlier one is on air. Change it under Look."

_InUse = tuple[str, tuple[str, ...]]
"""A theme's name in the settings, and the layouts of its boards."""


def _themes_in_use(settings: Settings) -> list[_InUse]:
    """Lists the first board's theme first, and the console's own last."""
    themes: dict[str, tuple[str, ...]] = {}
    for board in settings.board:
        themes[board.theme] = tuple(dict.fromkeys((*themes.get(board.theme, ()), board.layout)))
    themes.setdefault(settings.theme, ())
    return list(themes.items())


class LookKeeper:
    def __init__(
        self,
        folder: Path,
        journal: JournalReader,
        settings: Settings,
        snapshot: Callable[[], Snapshot],
        submit: Submit,
        log: Log,
        runtime: Runtime,
    ) -> None:
        self.store = looks_of(folder)
        self._folder = folder
        self._is_a_spares_folder = settings.spare is not None
        self._snapshot = snapshot
        self._submit = submit
        self._log = log
        self._runtime = runtime
        self._changes = [change for _, change in journal.actions_of(AirLooks)]
        self._is_from_before_looks = is_from_before_looks(journal)
        self._was_in_play = snapshot().live_game_in_play
        self._fault = ""
        self._is_closed = False
        self._watches: dict[_InUse, ThemeWatch | None] = {}  # It is replaced whole. The default theme needs no watch.
        self._jobs = runtime.job_queue("looks")
        self._upkeep = runtime.worker("looks on air", self._keep_up)
        delay = 0 if snapshot().live else _REHEARSAL_CHECK_DELAY_SECONDS
        self._checker = LookChecker(self.store, self._looks_to_check, runtime, delay, self._currency)
        self.use(settings)

    def open(self, is_going_live: bool, execute: Callable[[AirLooks], Reply], on_wait: Callable[[str], None]) -> None:
        """Settles which looks are on air as the show opens, and tells the boards.

        It may wait for a theme's copy, and keeps telling `on_wait` how that is going.
        """
        if self._must_freeze(is_going_live):
            self._wait_for_copies(on_wait)
            self._freeze(execute)
        self._tell_boards()
        self._upkeep.start()
        self._checker.start()

    def use(self, settings: Settings) -> None:
        """Watches the themes that these settings name."""
        before = self._watches
        self._watches = {one: before.get(one) or self._watch(*one) for one in _themes_in_use(settings)}
        for one, watch in before.items():
            if watch and one not in self._watches:
                watch.close()
        self._checker.wake()

    def hear(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """Lets the check go on once a live game is over."""
        if self._was_in_play and not snapshot.live_game_in_play:
            self._checker.wake()
        self._was_in_play = snapshot.live_game_in_play

    def standing(self, even_if_broken: bool = False) -> Standing:
        """Says how the looks stand. It never waits.

        A live show is offered nothing from a theme that is broken now, as its last sound state may be half a copy.
        """
        snapshot = self._snapshot()
        aired, turned_down = snapshot.state.carried_over.looks, looks_turned_down(self._changes)
        themes = []
        for (theme, layouts), watch in self._watches.items():
            state = watch.state if watch else ThemeState("sound", DEFAULT_LOOK)
            shown = [look_shown(aired, theme, layout).look for layout in layouts or ("",)]
            on_air = next((look for look in shown if look != state.look), state.look) if snapshot.live else ""
            is_withheld = state.condition == "broken" and snapshot.live and not even_if_broken
            look = on_air if is_withheld else state.look or on_air
            checker = self._checker
            found = checker.reports.get(look), checker.done.get(look, 0), checker.changes.get(ToCheck(look, on_air))
            themes.append(ThemeStanding(state, on_air, AiredLook(theme, look, layouts), *found, look in turned_down))
        return Standing(tuple(themes), snapshot.live, aired, looks_to_go_back_to(self._changes), self._fault)

    def latest_looks(self) -> dict[str, str]:
        """Gives the latest sound look of each theme in use but the default, or "" for one that has none yet."""
        looks = {theme: watch.state.look for (theme, _), watch in self._watches.items() if watch}
        return {theme: look for theme, look in looks.items() if look != DEFAULT_LOOK}

    def accept(self, shown: Looks) -> Future[None]:
        """Puts the offered looks on air, if they are still those that the operator was shown."""

        def work() -> None:
            with self.store.adding():
                standing = self.standing()
                if not standing.can_accept or standing.newest != shown:
                    raise Refused("The theme has changed again just now. See the new offer.")
                self._air(AirLooks(shown, "offered", standing.offered_findings))

        return self._jobs.submit(work)

    def go_back(self, shown: Looks) -> Future[None]:
        def work() -> None:
            if looks_to_go_back_to(self._changes) != shown:
                raise Refused("The look has changed just now. See which is on air.")
            self._air(AirLooks(shown, "going back"))

        return self._jobs.submit(work)

    def close(self) -> None:
        self._is_closed = True
        self._checker.close(_CLOSE_SECONDS)
        for watch in filter(None, self._watches.values()):
            watch.close()
        self._upkeep.close(_CLOSE_SECONDS)
        self._jobs.close(_CLOSE_SECONDS)

    def _watch(self, theme: str, layouts: tuple[str, ...]) -> ThemeWatch | None:
        if theme == DEFAULT_LOOK and not (self._folder / theme).exists():
            return None
        return ThemeWatch(theme, layouts, self._folder, self.store, self._currency, self._checker.wake, self._runtime)

    def _must_freeze(self, is_going_live: bool) -> bool:
        """Says whether the themes should go on air as they now are, with no offer.

        They should the first time, and on going live from a rehearsal, in which the operator has been watching them.
        Any other opening, as after a crash or at a take-over, keeps the looks that were on air.
        """
        snapshot = self._snapshot()
        if not snapshot.is_on_air or self.store.is_live:
            return False
        is_first_time = not self._changes and not snapshot.state.carried_over.games
        return self._is_from_before_looks or is_first_time or (is_going_live and not snapshot.state.unfinished)

    def _wait_for_copies(self, on_wait: Callable[[str], None]) -> None:
        watches = list(filter(None, self._watches.values()))
        while copying := [watch for watch in watches if watch.state.condition == "copying"]:
            on_wait(copying[0].activity)
            self._runtime.sleep(_WAIT_SECONDS)
        on_wait("")

    def _freeze(self, execute: Callable[[AirLooks], Reply]) -> None:
        with self.store.adding():
            standing = self.standing(even_if_broken=True)
            for state in (theme.state for theme in standing.themes):
                if state.fault and not (state.condition == "elsewhere" and self._is_a_spares_folder):
                    instead = "its last good look" if state.look else "another look"
                    self._log.write("warning", f"{state.fault} Until then {instead} is on air.", "theme")
            if any(theme.is_offered and theme.was_turned_down for theme in standing.themes):
                self._log.write("warning", _TURNED_DOWN, "theme")
            elif standing.has_offer:
                execute(change := AirLooks(standing.newest, "going live", standing.offered_findings))
                if self._snapshot().state.carried_over.looks == change.looks:
                    self._changes.append(change)
                    self._tell_boards()

    def _air(self, change: AirLooks) -> None:
        if self._snapshot().state.game_is_moving:  # Otherwise a look that never aired would be kept for good.
            raise Refused("A game is being played. Change the look between games.")
        for aired in change.looks:
            self.store.check_is_whole(aired.look)
            self.store.keep_for_good(aired.look)
        self._submit(change).result()
        self._changes.append(change)
        self._tell_boards()
        self._upkeep.wake()
        self._checker.wake()

    def _tell_boards(self) -> None:
        """Lists the record's looks for the boards, or in a rehearsal lets them follow their themes."""
        snapshot = self._snapshot()
        try:
            for aired in (aired for change in self._changes for aired in change.looks):
                self.store.keep_for_good(aired.look)
            self.store.put_on_air(snapshot.state.carried_over.looks if snapshot.live else None)
            self._fault = ""
        except Refused as fault:
            is_only_the_default = not (self._changes or any(self._watches.values()))
            self._fault = "" if is_only_the_default else f"The boards cannot be told which look is on air. {fault}"

    def _keep_up(self) -> float:
        """Has the boards told again, in case that failed, and the looks on air read through."""
        if not (self._changes or self._fault):
            return IDLE_SECONDS
        self._jobs.submit(self._read_through)
        return _READ_THROUGH_SECONDS

    def _read_through(self) -> None:
        try:
            for aired in self._snapshot().state.carried_over.looks:
                self.store.check_is_whole(aired.look)
        except (Refused, OSError) as fault:
            self._fault = str(fault)
        else:
            if not self._is_closed:  # Otherwise the folder may have been opened again meanwhile.
                self._tell_boards()

    def _looks_to_check(self) -> list[ToCheck]:
        """Lists an offer first. It lists none during a live game, when the boards must have the whole machine."""
        if self._snapshot().live_game_in_play or not (self._changes or any(self._watches.values())):
            return []
        themes = sorted(self.standing().themes, key=lambda theme: not theme.is_offered)
        return [ToCheck(one.newest.look, one.on_air if one.is_offered else "") for one in themes if one.newest.look]

    def _currency(self) -> Currency:
        return self._snapshot().currency
