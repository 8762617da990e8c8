"""Keeps a running show's mirror, and all that lies beside it for a spare: the set-up, the photos and the themes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.failover import shared_setup
from studio.failover.mirror_format import MirrorHeader
from studio.failover.mirror_writer import MirrorWriter
from studio.failover.shared_photos import share_photos
from studio.failover.shared_themes import ThemeSender
from studio.failover.spare_watch import SpareWatch
from studio.journal.show_folder import journal_path
from studio.sealing.keys import fingerprint, keys_for
from studio.settings.show_settings import Settings
from studio.show.doubts import Sighting
from studio.show.snapshot import Snapshot


class Mirroring:
    """The `MirroredShow` that the mirror's writer works for. That calls these methods on its own thread."""

    def __init__(
        self,
        mirror: Path,
        folder: Path,
        settings: Callable[[], Settings],
        snapshot: Callable[[], Snapshot],
        is_awake: Callable[[], bool],
        on_rival: Callable[[Sighting], None],
        spare_watch: SpareWatch,
        log: Log,
        runtime: Runtime,
    ) -> None:
        self.log = log
        self.spare_watch = spare_watch
        self._folder = folder
        self._settings = settings
        self._snapshot = snapshot
        self._is_awake = is_awake
        self._on_rival = on_rival
        self._rules = shared_setup.RulesToShare()
        self.writer = MirrorWriter(mirror, journal_path(folder, snapshot().live), self, runtime)
        self.themes = ThemeSender(mirror, folder, settings, self.writer.is_ours, runtime)
        self.writer.start()

    def close(self) -> None:
        self.writer.close()
        self.themes.close()

    def is_in_charge(self) -> bool:
        return self._is_awake() and not self._snapshot().stood_down

    def mirror_header(self) -> MirrorHeader:
        identity = self._snapshot().identity
        return MirrorHeader(identity.show, identity.live, fingerprint(keys_for(identity.live).own()))

    def pack_setup(self) -> dict[str, Any]:
        return shared_setup.pack(
            self._folder, self._settings(), self._snapshot().rundown, self.themes.stamps(), self._rules
        )

    def share_photos(self, mirror: Path) -> bool:
        return share_photos(mirror, self._folder, self._snapshot().rundown)

    def hear_of_rival(self, sighting: Sighting) -> None:
        self._on_rival(sighting)
