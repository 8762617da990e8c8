"""Keeps a running show's mirror, and all that lies beside it for a spare: the set-up, the photos and the looks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.failover.heartbeat import Heartbeat
from studio.failover.homes import console_id
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_writer import MirrorWriter
from studio.failover.setup.keeper import SetupKeeper
from studio.failover.setup.shared_looks import LookSender
from studio.failover.setup.shared_photos import photos_added_in, photos_in_rundown, share_photos
from studio.failover.setup.shared_setup import SharedSetup
from studio.failover.setup.words import names_of
from studio.failover.spare.spare_watch import SpareWatch
from studio.journal.reader import JournalReader
from studio.journal.show_folder import journal_path
from studio.sealing.keys import fingerprint, keys_for
from studio.settings.show_settings import Settings
from studio.show.doubts import Sighting
from studio.show.in_charge import ConsoleState
from studio.show.snapshot import Snapshot


class Mirroring:
    """The `MirroredShow` that the mirror's writer works for. That calls these methods on its own thread."""

    def __init__(
        self,
        mirror: Path,
        folder: Path,
        live: bool,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        console_state: Callable[[], ConsoleState],
        on_rival: Callable[[Sighting], None],
        spare_watch: SpareWatch,
        gallery_pages: Callable[[], tuple[str, ...]],
        latest_looks: Callable[[], dict[str, str]],
        log: Log,
        runtime: Runtime,
    ) -> None:
        self.log = log
        self.spare_watch = spare_watch
        self._folder = folder
        self._live = live  # It may be so while the console rehearses.
        self._settings = settings
        self._snapshot = snapshot
        self._console_state = console_state
        self._on_rival = on_rival
        self._gallery_pages = gallery_pages
        self._latest_looks = latest_looks
        self.setup = SetupKeeper(folder)
        self.writer = MirrorWriter(mirror, journal_path(folder, live), self, runtime)
        self.looks = LookSender(mirror, folder, latest_looks, self.writer.is_ours, runtime)
        self.writer.start()

    def close(self) -> None:
        self.writer.close()
        self.looks.close()

    def health(self) -> list[Health]:
        if self._console_state().value.is_a_copy:
            advice = (
                "This folder is a copy. Play on only if the original is not in use: the mirror then follows this one."
            )
            return [Health("Mirror", "warning", "left alone", advice)]
        return [self.writer.health()]

    def setup_health(self) -> list[Health]:
        if not self.setup.missed:
            return []
        what = names_of(choice.key for choice in self.setup.missed)
        advice = f"The other console changed {what}, and this one took over without that. Choose, on the Studio page."
        return [Health("Set-up", "bad", "to choose", advice)]

    def is_in_charge(self) -> bool:
        return self._console_state().value.writes_the_mirror

    def mirror_header(self, show: str) -> MirrorHeader:
        return MirrorHeader(show, self._live, fingerprint(keys_for(self._live).own()))

    def pack_setup(self) -> dict[str, Any]:
        return self.setup.pack(self._settings(), self._snapshot().rundown, self._latest_looks())

    def note_earlier_setup(self, setup: SharedSetup) -> None:
        self.setup.note_if_missed(setup)

    def heartbeat(self, journal: JournalReader) -> Heartbeat:
        snapshot, last = self._snapshot(), journal.last()
        return Heartbeat(
            console=console_id(journal),
            show=journal.show,
            name=self._folder.resolve().name,
            series=self._settings().name_of_series,
            live=self._live,
            on_air=snapshot.console_state is ConsoleState.ON_AIR,
            epoch=last.epoch,
            seq=last.n,
            now=self.log.now(),
            has_a_spare=self.spare_watch.is_there,
            gallery_pages=self._gallery_pages(),
        )

    def photos_to_share(self, journal: JournalReader) -> set[str]:
        return photos_in_rundown(self._snapshot().rundown) | photos_added_in(journal)

    def share_photos(self, mirror: Path, photo_ids: set[str]) -> bool:
        return share_photos(mirror, self._folder, photo_ids)

    def hear_of_rival(self, sighting: Sighting) -> None:
        if self._live == self._snapshot().live:  # A rehearsal goes on, and the writer says why it has stopped.
            self._on_rival(sighting)
