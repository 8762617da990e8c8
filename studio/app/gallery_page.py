"""Serves the gallery's page if the settings ask for it, and feeds it from whichever role the console has.

The page outlasts each role, so its viewers stay connected while the console goes live, takes over or stands down. A
thread of its own looks at the role twenty times a second. The show's thread does nothing for it.
"""

import math
import time
from collections.abc import Callable
from datetime import datetime

from studio.app.role_switcher import Role
from studio.app.running_show import RunningShow
from studio.common.processes.threads import Worker
from studio.common.timecode import RATES
from studio.gallery.fields import GalleryView, Rank, Tick
from studio.gallery.messages import Site
from studio.gallery.served_page import ServedPage
from studio.gallery.status import PageStatus, status_from
from studio.gallery.view import gallery_view
from studio.osc.console.reveal_wait import Revealed
from studio.show.for_operator.day import running_time
from studio.show.in_charge import ConsoleState
from studio.show.snapshot import Snapshot

_LOOK_SECONDS = 0.05
_TICK_SECONDS = 0.25
_IDLE_SECONDS = 60.0
_CLOSE_SECONDS = 3.0


class GalleryPage:
    def __init__(self, on_serving: Callable[[str], None]) -> None:
        """`on_serving` is told the page's address, as HOST:PORT, whenever it has a new one."""
        self._on_serving = on_serving
        self._address_told = ""
        self._wanted: tuple[Role, Site | None] | None = None
        self._page: ServedPage | None = None
        self._revealed: Revealed | None = None  # which the view was built from
        self._view: GalleryView | None = None
        self._tick_due = -math.inf
        self._worker = Worker("gallery's page", self._make_pass)
        self._worker.start()

    def match_role(self, role: Role) -> None:
        """Has the page served as this role's settings say, and fed from this role. It never waits."""
        settings, site = role.settings, None
        rights = role.console_state.value
        if settings.web and (rights.uses_the_studio or not rights.is_a_copy):
            site = Site(settings.web, settings.viewers, settings.web_name)
        self._wanted = (role, site)
        self._worker.wake()

    def close(self) -> None:
        self._wanted = None
        self._worker.close(_CLOSE_SECONDS)  # Its last pass stops the server.

    def _make_pass(self) -> float:
        role, site = self._wanted or (None, None)
        if self._page and self._page.site != site:
            self._page.close()
            self._page = None
        if role is None:
            return _IDLE_SECONDS
        if site is None:
            role.gallery = PageStatus()
            return _IDLE_SECONDS
        self._page = self._page or ServedPage(site)
        role.gallery = status_from(self._page.report)
        if role.gallery.addresses and role.gallery.addresses[0] != self._address_told:
            self._address_told = role.gallery.addresses[0]
            self._on_serving(self._address_told)
        self._feed(self._page, role)
        return _LOOK_SECONDS

    def _feed(self, page: ServedPage, role: Role) -> None:
        """Sends an update if one is due. A show that has stalled or been closed sends none, and so is plainly lost."""
        revealed = None
        if isinstance(role, RunningShow) and not role.snapshot.stood_down:
            if role.is_closed or role.console_state is ConsoleState.WAKING:
                return
            revealed = role.publisher.revealed
        if revealed is not self._revealed:
            self._view = gallery_view(role.folder.resolve().name, revealed) if revealed else None
            self._revealed = revealed
        elif time.perf_counter() < self._tick_due:
            return
        self._tick_due = time.perf_counter() + _TICK_SECONDS
        page.send(_tick(role, revealed), self._view)


def _tick(role: Role, revealed: Revealed | None) -> Tick:
    now = role.log.now()
    return Tick(
        rank=_rank(revealed.latest) if revealed else None,
        other_pages=[address for address in role.other_gallery_pages if address not in role.gallery.addresses],
        timecode=role.timecode_at(now),
        frames_a_second=float(RATES[role.settings.timecode]),
        running_time=_running_time(revealed.known, now) if revealed and revealed.known else "",
    )


def _rank(snapshot: Snapshot) -> Rank:
    return Rank(show=snapshot.view["show"], epoch=snapshot.view["epoch"], is_on_air=snapshot.is_on_air)


def _running_time(snapshot: Snapshot, now: datetime) -> str:
    result = snapshot.results.games.get(snapshot.state.in_hand().number) if snapshot.state.unfinished else None
    return running_time(result, now) if result else ""
