"""Goes from one show of a series to the next, on the console in charge and on its spare, and loses no change."""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import read_bytes
from studio.common.processes.in_time import read_in_time
from studio.failover.mirror_format import MAX_SETUP_BYTES, setup_in, setup_path
from studio.failover.rivals import mirror_of
from studio.failover.setup.history import SetupHistory
from studio.failover.setup.keeper import SetupComparison, SetupKeeper
from studio.failover.setup.shared_setup import RUNDOWN
from studio.failover.show_like import new_show_like
from studio.failover.spare.spare_folders import folder_for_spare, save_as_spare
from studio.settings.settings_file import is_show
from studio.settings.show_settings import FILE_NAME, SpareSettings, load_settings

_MOVED_ON = "spare-moved-to.txt"
_MOST_SHOWS = 1000  # in case somebody has made these files into a ring


def make_next_show(folder: Path, old: Path) -> None:
    """Makes a show like `old`. If the other console has changed something that `old` never took, the new show asks."""
    new_show_like(folder, old)
    history, mirror = SetupHistory.load(old), mirror_of(old, load_settings(old), live=True)
    on_share = None
    if mirror:
        with contextlib.suppress(Refused):  # The share may be out of reach, and the old folder is then all there is.
            on_share = setup_in(read_in_time(mirror, lambda: read_bytes(setup_path(mirror), MAX_SETUP_BYTES)))
    for theirs in filter(None, (history.missed, on_share)):
        if keys := set(history.changes_lacking(theirs)) - {RUNDOWN}:
            SetupKeeper(folder).note_if_missed(theirs.with_only(keys))


def move_spare_on(folder: Path, show_name: str, mirror: Path, unshared: SetupComparison) -> Path:
    """Gives a spare's folder for another show of this one's series, with all that is known of this machine."""
    new = folder_for_spare(folder.parent, show_name, mirror.absolute())
    if not is_show(new):
        if (folder / FILE_NAME).exists():
            new_show_like(new, folder, needs_sound_rules=False)
        save_as_spare(new, mirror.absolute(), load_settings(folder).spare or SpareSettings())
        SetupKeeper(new).carry_in(unshared)
    (new / _MOVED_ON).unlink(missing_ok=True)
    save_text(folder / _MOVED_ON, new.name)
    return new


def latest_folder_of_spare(folder: Path) -> Path:
    """Gives the folder that a spare last moved on to, so that its usual command does not bring back an old show."""
    with contextlib.suppress(OSError, ValueError):
        for _ in range(_MOST_SHOWS):
            later = folder.resolve().with_name((folder / _MOVED_ON).read_text("utf-8"))
            if not is_show(later):
                break
            folder = later
    return folder
