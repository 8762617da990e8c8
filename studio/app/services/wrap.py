"""What the Paperwork page needs: the live games, and what is left to do before their papers are written."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from studio.app.services.jobs import Jobs, Topic
from studio.app.services.past_games import PastGames
from studio.journal.kinds import kinds_that_begin_a_game
from studio.journal.reader import JournalReader
from studio.settings.board_settings import SHIPPED_LAYOUTS
from studio.show.for_operator.wrap import Unfinished, unfinished_in
from studio.show.snapshot import Snapshot


class Delivery(NamedTuple):
    """An episode or a day, for which an editor's package can be written."""

    kind: Literal["episode", "day"]
    name: str


class Wrap(PastGames):
    layouts = SHIPPED_LAYOUTS

    def __init__(
        self,
        folder: Path,
        jobs: Jobs,
        snapshot: Callable[[], Snapshot],
        count_doubts_and_seals: Callable[[], tuple[int, int]],
    ) -> None:
        super().__init__(folder, live=True, jobs=jobs)
        self._snapshot = snapshot
        self._count_doubts_and_seals = count_doubts_and_seals  # unsettled doubts, and seals without their key
        self._listing: Future[list[Delivery]] | None = None

    def deliveries(self) -> Future[list[Delivery]]:
        """Lists each episode and each day that has a game, the most recent first."""
        if self._listing is None or self._listing.running() or self._listing.done():
            self._listing = self._jobs.in_turn(Topic.PAST_GAMES, self._deliveries)
        return self._listing

    def _deliveries(self) -> list[Delivery]:
        if not self._path.exists():
            return []
        with contextlib.closing(JournalReader(self._path)) as journal:
            starts = journal.fields_of_kinds(
                kinds_that_begin_a_game(), ("at", "detail.began", "detail.booking.episode")
            )
        found = []
        for _, _, at, began_in_another_copy, episode in reversed(starts):
            if episode:
                found.append(Delivery("episode", episode))
            found.append(Delivery("day", datetime.fromisoformat(began_in_another_copy or at).date().isoformat()))
        return list(dict.fromkeys(found))

    def unfinished(self) -> list[Unfinished]:
        """Lists what is left to do before the papers can be written. It never waits."""
        snapshot = self._snapshot()
        if not snapshot.live:
            return [Unfinished("game", "This is a rehearsal. Go live to wrap the live record.")]
        return unfinished_in(snapshot, *self._count_doubts_and_seals())
