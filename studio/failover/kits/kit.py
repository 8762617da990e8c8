"""The spare's kit: one file that carries the key and the whole set-up to a second machine, under a passphrase."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.failover.kits.kit_file import Kit, read_kit_file, reading_theme, write_kit_file
from studio.failover.setup.keeper import SetupKeeper
from studio.failover.setup.machine_names import Instead
from studio.failover.setup.shared_setup import SharedSetup
from studio.failover.spare.spare_folders import folder_for_spare, save_as_spare
from studio.looks.hashes import look_id
from studio.looks.source import last_good_look
from studio.looks.store import look_at, looks_of
from studio.sealing.keys import SealKeys
from studio.sealing.officer import SHORTEST_PASSPHRASE
from studio.settings.settings_file import is_show
from studio.settings.show_settings import FILE_NAME, Settings, SpareSettings
from studio.settings.theme_files import DEFAULT, find_theme
from studio.settings.theme_folders import theme_names
from studio.show.booking import Booking
from studio.show.looks import DEFAULT_LOOK


def write_kit(
    path: Path,
    passphrase: str,
    folder: Path,
    settings: Settings,
    rundown: Sequence[Booking],
    progress: Progress | None = None,
) -> None:
    if settings.mirror is None:
        raise Refused("A spare needs a mirror to follow. Name one under This show first.")
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Refused(f"That passphrase is too short. Use {SHORTEST_PASSPHRASE} characters or more.")
    keys = SealKeys()
    keys.own()
    latest, looks = _looks_to_carry(settings, folder)
    write_kit_file(
        path,
        passphrase,
        progress or Progress(),
        name=folder.resolve().name,
        mirror=(folder / settings.mirror).absolute(),
        keys=keys.held(),
        setup=SetupKeeper(folder).pack(settings, rundown, latest),
        themes=looks,
    )


def _looks_to_carry(settings: Settings, show: Path) -> tuple[dict[str, str], dict[str, Path]]:
    """Gives the id of each theme's latest look, and by id the folders of those and of any that are on air."""
    store = looks_of(show)
    folders = {aired.look: store.open(aired.look) for aired in store.on_air() or ()}
    latest = {}
    for theme in theme_names(settings):
        (folder,) = last_good_look(theme, store) or [find_theme(theme, show)]
        if folder != DEFAULT:
            with reading_theme(folder):
                latest[theme] = look_at(folder) or look_id(folder)
            folders[latest[theme]] = folder
    folders.pop(DEFAULT_LOOK, None)
    return latest, folders


def open_kit(path: Path, passphrase: str) -> Kit:
    """Gives all that the operator's questions need. The looks are not read until the kit is installed."""
    return read_kit_file(path, passphrase)


def install_kit(kit: Kit, shows_folder: Path, instead: Instead, progress: Progress | None = None) -> Path:
    """Sets up the spare's show folder from a kit, takes the kit's keys, and gives that folder.

    It is a new one, unless a kit for this mirror has been opened before.
    """
    mirror = instead.get("mirror", {}).get(str(kit.mirror), str(kit.mirror))
    if not Path(mirror).parent.is_dir():
        raise Refused(f"There is no folder {Path(mirror).parent}. Connect the share, and choose the mirror's file.")
    folder = folder_for_spare(shows_folder, kit.name, Path(mirror))
    is_new = not is_show(folder)
    with _looks_unpacked(kit, folder, progress or Progress()):
        save_as_spare(folder, mirror, SpareSettings(instead=instead))
        try:
            keeper = SetupKeeper(folder)
            keeper.forget_what_was_learnt()
            keeper.merge(SharedSetup.read(kit.setup))
        except Refused:
            if is_new:
                with contextlib.suppress(OSError):
                    (folder / FILE_NAME).unlink()
            raise
    SealKeys().adopt_keys(kit.keys)
    return folder


@contextlib.contextmanager
def _looks_unpacked(kit: Kit, folder: Path, progress: Progress) -> Iterator[None]:
    """Unpacks the looks that the show's folder lacks, and adds them to it unless that or the block is refused.

    Damage to a look shows only here, so this must come before anything else is changed.
    """
    store = looks_of(folder)
    lacking = {name: packed for name, packed in kit.themes.items() if not store.has(name)}
    progress.total_bytes = sum(packed.size for packed in lacking.values())
    new_folders = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with store.scratch_folder() as scratch:
            for number, packed in enumerate(lacking.values()):
                packed.unpack(scratch / str(number), progress)
            progress.refuse_if_cancelled()
            yield
            # An earlier release's kit names each by a stamp, and not by its id.
            ids = {name: store.freeze(scratch / str(number)) for number, name in enumerate(lacking)}
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror}. Check the disk's space and permissions.") from None
    finally:
        for path in new_folders:
            with contextlib.suppress(OSError):
                path.rmdir()  # This fails if it has become a show.
    latest = SharedSetup.read(kit.setup).themes
    store.note_latest({theme: ids.get(name, name) for theme, name in latest.items() if name in kit.themes})
    for name in kit.themes.keys() - set(latest.values()):
        store.keep_for_good(ids.get(name, name))
