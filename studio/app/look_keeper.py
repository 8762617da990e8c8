"""Keeps a running show's looks: freezes them on going live, offers each later change, and tells the boards.

The record says which looks are on air. The boards and the monitors learn of that from the store's list, which is
written again whenever the record changes, and at every opening.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.common.errors import Refused
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.journal.looks import looks_of_game
from studio.journal.reader import JournalReader
from studio.looks.checker import LookChecker
from studio.looks.source import look_for
from studio.looks.standing import Standing, ThemeStanding
from studio.looks.store import looks_of
from studio.looks.theme_watch import ThemesInUse, ThemeWatch
from studio.settings.show_settings import Settings
from studio.show.commands import Reply, Submit
from studio.show.looks import DEFAULT_LOOK, AiredLook, AirLooks, Looks, ids_by_theme, looks_to_go_back_to
from studio.show.snapshot import Snapshot

_REHEARSAL_CHECK_DELAY_SECONDS = 10.0  # A designer at work saves more often, and has the check in the preview.
_CLOSE_SECONDS = 1.0


def themes_in_use(settings: Settings) -> ThemesInUse:
    """Gives the layouts of each theme's boards. The first board's theme comes first, and the console's own last."""
    themes: dict[str, tuple[str, ...]] = {}
    for board in settings.board:
        themes[board.theme] = tuple(dict.fromkeys((*themes.get(board.theme, ()), board.layout)))
    return themes | {settings.theme: themes.get(settings.theme, ())}


class LookKeeper:
    def __init__(
        self,
        folder: Path,
        journal: JournalReader,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        submit: Submit,
        log: Log,
        runtime: Runtime,
    ) -> None:
        self.store = looks_of(folder)
        self._settings = settings
        self._snapshot = snapshot
        self._submit = submit
        self._log = log
        self._changes = [change for _, change in journal.actions_of(AirLooks)]
        games = snapshot().state.carried_over.games
        self._has_no_look_on_record = not self._changes and (not games or looks_of_game(journal, games) is None)
        self._fault = ""
        self._jobs = runtime.job_queue("looks")
        self._watch = ThemeWatch(folder, self.store, lambda: themes_in_use(settings()), runtime)
        delay = 0 if snapshot().live else _REHEARSAL_CHECK_DELAY_SECONDS
        self._checker = LookChecker(self.store, self._looks_to_check, delay, runtime)
        self._checker.start()
        self._watch.on_new_look = self._checker.wake
        self._was_in_play = snapshot().live_game_in_play

    def freeze_at_opening(self, is_going_live: bool, execute: Callable[[AirLooks], Reply]) -> None:
        """Puts the themes on air as they now are, if opening the show should. It waits for them to be copied.

        That is so the first time, and on going live from a rehearsal, where the operator has been watching them.
        Any other opening, as after a crash or at a take-over, keeps the looks that were on air.
        """
        snapshot = self._snapshot()
        has_rehearsed = is_going_live and self.store.read_list("on-air") is None and not snapshot.state.unfinished
        if not (snapshot.is_on_air and (self._has_no_look_on_record or has_rehearsed)):
            return
        self._watch.wait_for_looks()
        standing = self.standing()
        for theme in standing.themes:
            if theme.state.fault and not (theme.state.is_missing and self._settings().spare):
                instead = "its last good look" if theme.state.look else "another look"
                self._log.write("warning", f"{theme.state.fault} Until then {instead} is on air.", "theme")
        if standing.has_offer:
            execute(change := AirLooks(standing.newest, "going live"))
            if self._snapshot().state.carried_over.looks == change.looks:
                self._changes.append(change)

    def tell_boards(self) -> None:
        """Lists the record's looks for the boards, or in a rehearsal lets them follow their themes."""
        snapshot = self._snapshot()
        looks = snapshot.state.carried_over.looks
        try:
            for change in self._changes:
                for aired in change.looks:
                    self.store.keep_for_good(aired.look)
            self.store.write_list("on-air", ids_by_theme(looks) if snapshot.live else None)
            self._fault = ""
        except Refused as fault:
            self._fault = f"The boards cannot be told which look is on air. {fault}" if looks else ""
        if looks:
            self._jobs.submit(self._read_through, looks)

    def hear(self, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
        """Lets the check go on once a live game is over."""
        if self._was_in_play and not snapshot.live_game_in_play:
            self._checker.wake()
        self._was_in_play = snapshot.live_game_in_play

    def note_new_settings(self) -> None:
        self._watch.wake()
        self._checker.wake()

    def standing(self) -> Standing:
        """Says how the looks stand. It never waits."""
        snapshot = self._snapshot()
        aired = snapshot.state.carried_over.looks
        themes = []
        for theme, layouts in themes_in_use(self._settings()).items():
            state = self._watch.state_of(theme)
            on_air = look_for(theme, ids_by_theme(aired)) if snapshot.live else ""
            newest = AiredLook(theme, state.look or on_air, layouts)
            report, checked = self._checker.reports.get(newest.look), self._checker.done.get(newest.look, 0)
            themes.append(ThemeStanding(state, on_air, newest, report, checked))
        return Standing(tuple(themes), snapshot.live, aired, looks_to_go_back_to(self._changes), self._fault)

    def latest_looks(self) -> dict[str, str]:
        """Gives the latest sound look of each theme in use but the default, or "" for one that has none yet."""
        looks = {theme: self._watch.state_of(theme).look for theme in themes_in_use(self._settings())}
        return {theme: look for theme, look in looks.items() if look != DEFAULT_LOOK}

    def accept(self, shown: Looks) -> Future[None]:
        """Puts the offered looks on air, if they are still those that the operator was shown."""

        def work() -> None:
            with self._watch.removing:
                standing = self.standing()
                if not standing.can_accept or standing.newest != shown:
                    raise Refused("The theme has changed again just now. Look at the new offer.")
                self._air(AirLooks(shown, "offered", standing.offered_findings))

        return self._jobs.submit(work)

    def go_back(self, shown: Looks) -> Future[None]:
        def work() -> None:
            if looks_to_go_back_to(self._changes) != shown:
                raise Refused("The look has changed just now. Look again.")
            self._air(AirLooks(shown, "going back"))

        return self._jobs.submit(work)

    def close(self) -> None:
        self._checker.close()
        self._watch.close()
        self._jobs.close(_CLOSE_SECONDS)

    def _air(self, change: AirLooks) -> None:
        for aired in change.looks:
            self.store.check_is_whole(aired.look)
        self._submit(change).result()
        self._changes.append(change)
        self.tell_boards()

    def _read_through(self, looks: Looks) -> None:
        try:
            with contextlib.suppress(OSError):
                for aired in looks:
                    self.store.check_is_whole(aired.look)
        except Refused as fault:
            self._fault = str(fault)

    def _looks_to_check(self) -> dict[str, bool]:
        """Names none during a live game, when the boards must have the whole machine."""
        if self._snapshot().live_game_in_play:
            return {}
        standing = self.standing()
        newest = [theme.state.look for theme in standing.themes if theme.state.look not in ("", DEFAULT_LOOK)]
        to_compare = [theme.on_air for theme in standing.themes if theme.is_offered]
        return dict.fromkeys(to_compare, False) | dict.fromkeys(newest, True)
