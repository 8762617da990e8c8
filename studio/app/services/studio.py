"""All that the Studio page needs to set the studio up, test it and go live."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from studio.app.services.control_room import ControlRoom
from studio.app.services.jobs import Jobs
from studio.app.services.line_check import LineCheck
from studio.app.services.looks import LookService
from studio.app.services.setup_editor import SetupEditor
from studio.app.services.setup_status import SetupStatus
from studio.app.services.show_setup import ShowSetup
from studio.app.services.stream_deck import save_stream_deck_files
from studio.common.timecode import Stamp
from studio.settings.items import Item, items_in, summary_of
from studio.settings.sections import SECTIONS
from studio.settings.show_settings import Settings


class Studio(NamedTuple):
    settings: Callable[[], Settings]
    status: SetupStatus
    line_check: LineCheck
    control_room: ControlRoom
    ltc_stamp: Callable[[datetime], Stamp | None]
    jobs: Jobs
    looks: LookService
    # A throw-away rehearsal has neither of these, since it cannot be changed and can never go live.
    editor: SetupEditor | None = None
    show: ShowSetup | None = None

    def items_in_use(self) -> dict[Item, tuple[str, str]]:
        """Gives the kind and the name of each item that the show is running with."""
        settings = self.settings()
        return {item: (SECTIONS[item.section].listed.title, summary_of(item, settings)) for item in items_in(settings)}

    def save_stream_deck_files(self, folder: Path) -> Future[list[Path]]:
        return self.jobs.alone("Saving the Stream Deck's files", save_stream_deck_files, folder)
