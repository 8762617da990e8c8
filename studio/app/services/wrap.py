"""What the Wrap page needs: the live games, and what is left to do before their papers are written."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from studio.app.papers_watch import PapersWatch
from studio.app.record_watch import read_live_record
from studio.app.services.jobs import Jobs, Topic
from studio.app.services.past_games import PastGames
from studio.common.errors import Refused
from studio.journal.kinds import kinds_that_begin_a_game
from studio.journal.reader import JournalReader, journal_exists
from studio.paperwork.report_notes import USUAL_FOLDER
from studio.settings.board_settings import SHIPPED_LAYOUTS
from studio.show.for_operator.wrap import LiveRecord, WrapStep, unfinished_in
from studio.show.snapshot import Snapshot

_READ_AGAIN_SECONDS = 5.0
_READING = "Reading the live record…"
_NEVER_LIVE = "This show has never been live, so there is nothing to wrap."
_GO_LIVE = "That is in the live record, so go live first."


class Delivery(NamedTuple):
    """An episode or a day, for which an editor's package can be written."""

    kind: Literal["episode", "day"]
    name: str


class Progress(NamedTuple):
    """How far the wrap has got, in all that the live record and its papers can tell."""

    entries: int | None  # in the live record, if that is known
    to_do: dict[WrapStep, str]  # each step that is not done, with what is wrong or ""
    has_uncompared_papers: bool = False


class Wrap(PastGames):
    layouts = SHIPPED_LAYOUTS

    def __init__(
        self,
        folder: Path,
        jobs: Jobs,
        snapshot: Callable[[], Snapshot],
        live_record: Callable[[], LiveRecord | None],
        papers: PapersWatch,
        clock: Callable[[], float],
    ) -> None:
        """`live_record` gives None in a rehearsal. The record is then read from the disk."""
        super().__init__(folder, live=True, jobs=jobs)
        self.papers_folder = folder / USUAL_FOLDER
        self.look_at_papers = papers.look_now
        self._snapshot = snapshot
        self._live_record = live_record
        self._papers = papers
        self._clock = clock
        self._listing: Future[list[Delivery]] | None = None
        self._from_disk: LiveRecord | str = _READING  # or why there is none
        self._reading_record: Future[None] | None = None
        self._read_at = 0.0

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

    def progress(self) -> Progress:
        """Works out what is left to do. It never waits, and counts no step as done until it knows."""
        snapshot = self._snapshot()
        record = self._record()
        if isinstance(record, str):
            return Progress(None, dict.fromkeys(get_args(WrapStep), "") | {"game": record})
        to_do = unfinished_in(record)
        if not snapshot.live:
            to_do = {step: f"{what} {_GO_LIVE}" for step, what in to_do.items()}
        sets = self._papers.sets
        current = [papers for papers in sets if papers.is_whole and papers.entries == record.state.seq]
        if warning := self._papers.warning:
            to_do["papers"] = warning
        elif not current:
            is_behind = any(papers.is_whole for papers in sets)
            to_do["papers"] = "The record has grown since the papers were written." if is_behind else ""
        return Progress(record.state.seq, to_do, bool(current) and all(papers.is_uncompared for papers in current))

    def games_not_payable(self) -> list[int]:
        record = self._record()
        return [] if isinstance(record, str) else record.played.games_in_question

    def _record(self) -> LiveRecord | str:
        return (self._live_record() or _READING) if self._snapshot().live else self._last_read()

    def _last_read(self) -> LiveRecord | str:
        """Gives the live record as it was last read. A rehearsal adds nothing to it, but another copy may turn up."""
        reading = self._reading_record
        if reading is None or (reading.done() and self._clock() - self._read_at > _READ_AGAIN_SECONDS):
            self._read_at = self._clock()
            self._reading_record = self._jobs.in_turn(Topic.PAST_GAMES, self._read_record)
        return self._from_disk

    def _read_record(self) -> None:
        try:
            self._from_disk = read_live_record(self._path) if journal_exists(self._path) else _NEVER_LIVE
        except Refused as fault:
            self._from_disk = str(fault)
