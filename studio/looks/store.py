"""A folder of looks, such as a show's own or the one beside its mirror. A look never changes.

    files/HASH        Each file once, however many looks have it, named by its SHA-256
    ID.json           A look: the hash of each of its files, by name. It is written last, so the look is whole.
    ID.*              What has been found out about that look
    open/ID/          The look as a theme's folder, of links to its files. It is made again whenever it is missing.
    latest.json       For each theme, its latest sound look, which stands in while the theme is broken or gone
    on-air.json       The looks that boards must show. It is there only while the show is live.

Themes are known by their names in the show's settings.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated

from pydantic import Field, TypeAdapter

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.saving import DRAFT_PREFIX, LEAST_FREE_MB, draft_of, save_bytes, save_text
from studio.common.files.user_files import FORMAT, FileModel, Format
from studio.common.progress import Progress
from studio.looks.hashes import hashes_of, holds, id_of, note_hash, pieces_of
from studio.settings.theme_files import DEFAULT, LOOKS_FOLDER, sources_of_theme, stamp_of_theme
from studio.show.looks import DEFAULT_LOOK, Looks

LOOK_ID_PATTERN = "[0-9a-f]{12}"

_OPEN = "open"
_ON_AIR = "on-air"

_Ids = dict[str, Annotated[str, Field(pattern=f"^({LOOK_ID_PATTERN}|{DEFAULT_LOOK})$")]]
_adapter = functools.cache(TypeAdapter)


class StillChanging(Refused):
    """A theme's files changed while they were being copied."""


class DamagedLook(Refused):
    """One of a look's files is missing, or no longer holds what it did."""


class _Manifest(FileModel):
    format: Format = FORMAT
    files: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{64}$")]]


class _Turns:
    """What the threads of this process that change one store must share."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.adding = 0


_turns_of_stores: dict[Path, _Turns] = {}


def look_at(folder: Path) -> str:
    """Gives the id of the look that is open in this folder, or "" if it is a theme that can change."""
    if folder == DEFAULT:
        return DEFAULT_LOOK
    is_a_look = folder.parent.name == _OPEN and re.fullmatch(LOOK_ID_PATTERN, folder.name)
    return folder.name if is_a_look else ""


def looks_of(show: Path) -> "LookStore":
    return LookStore(show / LOOKS_FOLDER)


class LookStore:
    """Any process may read a store, and one at a time may add to it or remove from it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @functools.cached_property
    def _turns(self) -> _Turns:
        return _turns_of_stores.setdefault(self.folder.absolute(), _Turns())

    def has(self, look: str) -> bool:
        return look == DEFAULT_LOOK or bool(self.files_of(look))

    def files_of(self, look: str) -> dict[str, str]:
        """Gives the hash of each of a look's files, by its name. It is empty unless the store has that look."""
        with contextlib.suppress(OSError, ValueError, Refused):
            files = _Manifest.model_validate_json(self.path_for(look, "json").read_bytes()).files
            if id_of(files) == look and all(map(_stays_inside, files)):
                return files
        return {}

    def path_for(self, look: str, suffix: str) -> Path:
        return self.folder / f"{look}.{suffix}"

    def owns(self, path: Path) -> bool:
        """Says whether a path in the store's folder is the store's. Somebody may keep a theme there too."""
        first = path.relative_to(self.folder).as_posix().partition("/")[0]
        return bool(re.fullmatch(rf"files|{_OPEN}|({LOOK_ID_PATTERN}|{DEFAULT_LOOK}|latest|{_ON_AIR})\.\w+", first))

    def stored_files(self, look: str) -> list[Path]:
        """Lists all that must be copied for another store to have this look."""
        return [*map(self._file, sorted(set(self.files_of(look).values()))), self.path_for(look, "json")]

    def freeze(self, theme: Path, progress: Progress | None = None) -> str:
        """Copies a theme into the store, and gives its look's id."""
        progress = progress or Progress()
        try:
            stamp = stamp_of_theme(theme)
            files = hashes_of(theme, progress)
            for name, source in sources_of_theme(theme).items():
                self._add_file(source, files[name], progress)
            is_as_it_was = stamp_of_theme(theme) == stamp
        except (DamagedLook, KeyError):
            is_as_it_was = False
        except OSError as error:
            cure = "Check its folder, and the disk's space."
            raise Refused(f"The theme {theme} cannot be copied: {error}. {cure}") from None
        if not is_as_it_was:
            raise StillChanging(f"The theme {theme} is still being changed. Wait until that has finished.")
        return self._add_manifest(files)

    @contextlib.contextmanager
    def scratch_folder(self) -> Iterator[Path]:
        """Gives an empty folder on the store's own disk, in which to unpack a theme that is to be frozen."""
        with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=self.folder.parent) as scratch:
            yield Path(scratch)

    def copy_from(self, other: "LookStore", look: str, progress: Progress | None = None) -> None:
        """Copies a look from another store. Only the files that this one lacks are read."""
        files = other.files_of(look)
        if not files:
            raise DamagedLook(f"The look {look} is not in {other.folder}.")
        for digest in files.values():
            try:
                self._add_file(other._file(digest), digest, progress or Progress())
            except FileNotFoundError:
                raise DamagedLook(f"The look {look} in {other.folder} lacks a file.") from None
        self._add_manifest(files)

    def open(self, look: str) -> Path:
        """Gives a folder from which the look can be read as a theme. Nothing may write to it."""
        folder = DEFAULT if look == DEFAULT_LOOK else self.folder / _OPEN / look
        if folder.is_dir():
            return folder
        try:
            files = self.files_of(look)
            if not files:
                raise self._lacks(look)
            with draft_of(folder) as draft:
                for name, digest in files.items():
                    _link_or_copy(self._file(digest), draft / name)
        except OSError as error:
            if not folder.is_dir():  # Otherwise another process has just made it.
                raise DamagedLook(f"The look {look} cannot be opened: {error}. Check the disk.") from None
        return folder

    def check_is_whole(self, look: str, progress: Progress | None = None) -> None:
        """Reads all of a look, and refuses if it is not as it was made."""
        if not self.has(look):
            raise self._lacks(look)
        folder = self.open(look)
        for name, digest in self.files_of(look).items():
            is_linked = _are_links_to_one_file(folder / name, self._file(digest))  # which may have been read already
            if not holds(self._file(digest) if is_linked else folder / name, digest, progress):
                if not holds(self._file(digest), digest):
                    cure = f"Copy {self.folder} back from a backup or from the spare."
                    raise DamagedLook(f"The look {look} has been damaged or edited: see its {name}. {cure}")
                with contextlib.suppress(OSError):
                    (folder / name).unlink(missing_ok=True)
                    _link_or_copy(self._file(digest), folder / name)

    @property
    def is_live(self) -> bool:
        """Says whether the show was live when it was last open, and has not been rehearsed since."""
        return self.path_for(_ON_AIR, "json").exists()

    def on_air(self) -> Looks | None:
        """Gives the looks that boards must show, or None if they follow their themes."""
        path = self.path_for(_ON_AIR, "json")
        try:
            stored = retry_while_busy(path.read_bytes)
            looks: Looks = _adapter(Looks).validate_json(stored)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError):
            raise Refused(f"{path} cannot be read. The console writes it again when it is started.") from None
        return looks

    def put_on_air(self, looks: Looks | None) -> None:
        path = self.path_for(_ON_AIR, "json")
        if looks is not None:
            with contextlib.suppress(Refused):
                if self.on_air() == looks:
                    return
            save_bytes(path, _adapter(Looks).dump_json(looks))
        elif self.is_live:
            try:
                retry_while_busy(path.unlink)
            except OSError as error:
                raise Refused(f"{path} cannot be removed: {error.strerror}. Check its permissions.") from None

    def latest(self) -> dict[str, str]:
        with contextlib.suppress(OSError, ValueError):
            stored = retry_while_busy(self.path_for("latest", "json").read_bytes)
            looks: dict[str, str] = _adapter(_Ids).validate_json(stored)
            return looks
        return {}

    def note_latest(self, looks: Mapping[str, str]) -> None:
        with self._turns.lock:
            latest = self.latest()
            if not looks.items() <= latest.items():
                save_text(self.path_for("latest", "json"), json.dumps(latest | dict(looks)))

    @contextlib.contextmanager
    def adding(self) -> Iterator[None]:
        """Keeps this process from removing anything, until a look that is being added has been listed or marked."""
        with self._turns.lock:
            self._turns.adding += 1
        try:
            yield
        finally:
            with self._turns.lock:
                self._turns.adding -= 1

    def keep_for_good(self, look: str) -> None:
        """Marks a look that has aired. It is part of the record from then on, and is never removed."""
        if look != DEFAULT_LOOK and not self.path_for(look, "aired").exists():
            save_text(self.path_for(look, "aired"), "")

    def kept_for_good(self) -> set[str]:
        return {path.stem for path in self.folder.glob("*.aired")}

    def remove(self, look: str) -> None:
        """Takes a damaged look out, with each of its files that is damaged, so that whoever has it writes it again."""
        for digest in self.files_of(look).values():
            if not holds(self._file(digest), digest):
                self._file(digest).unlink(missing_ok=True)
        self.path_for(look, "json").unlink(missing_ok=True)

    def remove_unwanted(self, wanted: Collection[str] = ()) -> None:
        """Removes each look that is not wanted, listed or kept for good, and the files that only those had."""
        with self._turns.lock, contextlib.suppress(Refused, OSError):
            if not self._turns.adding:
                on_air = (aired.look for aired in self.on_air() or ())
                self._remove_all_but({*wanted, *self.kept_for_good(), *self.latest().values(), *on_air})

    def _remove_all_but(self, kept: set[str]) -> None:
        manifests = {look: self.files_of(look) for look in kept}
        if any(not files and self.path_for(look, "json").exists() for look, files in manifests.items()):
            return  # One of them cannot be read, so its files are not known.
        in_use = {digest for files in manifests.values() for digest in files.values()}
        unwanted = [path for path in self._entries() if path.name.partition(".")[0] not in {*kept, *in_use}]
        for path in unwanted:
            shutil.rmtree(path, ignore_errors=True)
            with contextlib.suppress(OSError):
                path.unlink()

    def _entries(self) -> Iterator[Path]:
        """Yields each look's manifest and notes, then its open folder, then each file and each abandoned draft."""
        any_id, any_hash = 12 * "[0-9a-f]", 64 * "[0-9a-f]"
        for pattern in (f"{any_id}.*", f"{_OPEN}/{any_id}", f"files/{any_hash}", f"files/{DRAFT_PREFIX}*"):
            yield from self.folder.glob(pattern)

    def _lacks(self, look: str) -> DamagedLook:
        return DamagedLook(f"The look {look} is not in {self.folder}. Copy that folder back from a backup.")

    def _file(self, digest: str) -> Path:
        return self.folder / "files" / digest

    def _add_file(self, source: Path, digest: str, progress: Progress) -> None:
        """Copies a file in with its time, by which a video's converted copy is found again."""
        if holds(self._file(digest), digest, progress):
            return
        for folder in (self.folder, self.folder / "files"):
            folder.mkdir(exist_ok=True)  # This fails, as it should, if a share has gone.
        _refuse_without_room_for(source, self.folder)
        with draft_of(self._file(digest), make_folder=False) as draft:
            copied = hashlib.sha256()
            with draft.open("wb") as copy:
                for piece in pieces_of(source, progress):
                    copied.update(piece)
                    copy.write(piece)
                copy.flush()
                os.fsync(copy.fileno())
            if copied.hexdigest() != digest:
                raise DamagedLook(f"{source} is damaged.")
            with contextlib.suppress(OSError):
                os.utime(draft, ns=(source.stat().st_atime_ns, source.stat().st_mtime_ns))
                if os.name != "nt":  # There it could not be removed again. `check_is_whole` still finds an edit.
                    draft.chmod(draft.stat().st_mode & ~0o222)
        note_hash(self._file(digest), digest)

    def _add_manifest(self, files: dict[str, str]) -> str:
        look = id_of(files)
        if not self.has(look):
            save_text(self.path_for(look, "json"), _Manifest(files=files).model_dump_json(), make_folder=False)
        return look


def _stays_inside(name: str) -> bool:
    return all(not path.anchor and ".." not in path.parts for path in (PurePosixPath(name), PureWindowsPath(name)))


def _are_links_to_one_file(one: Path, other: Path) -> bool:
    try:
        status = one.stat()
        return status.st_nlink > 1 and status.st_ino != 0 and os.path.samestat(status, other.stat())
    except OSError:
        return False


def _link_or_copy(file: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(file, place)
    except OSError:  # The disk may have no links, as with exFAT.
        _refuse_without_room_for(file, place.parent)
        shutil.copy2(file, place)


def _refuse_without_room_for(file: Path, folder: Path) -> None:
    """Refuses a copy that would fill the disk, on which the journal or the mirror may be too."""
    lacking_mb = (file.stat().st_size - shutil.disk_usage(folder).free) // 2**20 + LEAST_FREE_MB
    if lacking_mb > 0:
        raise Refused(f"There is no room for a copy of the theme in {folder}. Free {lacking_mb:,} MB there.")
