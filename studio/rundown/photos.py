"""Reads the photos that a rundown names, and any that the operator chooses.

A rundown's photos may come only from its own folder. One that cannot be used never stops an import, because a game can
be played without one. It gets a note.
"""

import functools
import itertools
import os
import re
import stat
import unicodedata
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from studio.common.errors import Refused, quoted
from studio.common.files.stored_photos import load_photo, photo_id_of, photos_folder, save_photo
from studio.common.files.user_files import read_bytes
from studio.common.processes.threads import JobQueue
from studio.common.progress import NoteSteps, ignore_steps
from studio.common.text import one_line
from studio.rundown.spreadsheets.sheet import Cell
from studio.show.booking import MAX_FILE_NAME, Booking

MAX_FILE_BYTES = 30 * 1024 * 1024
_MOST_AT_ONCE = 4  # The largest photo takes 200 MB while it is read.
_LAST_PHOTO_SECONDS = 2.0
_PUT_IT_BESIDE = "Put the photo in the rundown's folder, and give only its file's name."

EncodedPhotos = dict[tuple[Path, int, int], bytes]
"""Photos as a show keeps them, by their file's path, size and time of change."""


@dataclass
class PhotosRead:
    bookings: list[Booking] = field(default_factory=list)
    jpegs: dict[str, bytes] = field(default_factory=dict)  # by id
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PhotoReader:
    """Reads a rundown's photos, several at once. Readers that share `encoded` encode each file only once."""

    note_steps: NoteSteps = ignore_steps
    encoded: EncodedPhotos = field(default_factory=dict)

    def read(self, bookings: Sequence[Booking], cells: Sequence[tuple[int, Cell]], folder: Path) -> PhotosRead:
        """Reads each booking's photo from `folder`. `cells` has its row number, and its cell in the Photo column."""
        named = self._read_named({row: cell for row, cell in cells if cell.text}, folder)
        read = PhotosRead()
        owners: dict[str, str] = {}  # by the photo's id
        for booking, (row, cell) in zip(bookings, cells, strict=True):
            read.bookings.append(booking)
            if row not in named:
                continue
            about = f"Row {row}: {booking.contestant}"
            try:
                name, jpeg = named[row].result()
            except Refused as fault:
                read.notes.append(f"{about} will have no photo. {quoted(cell.text, 60)}: {fault}")
                continue
            photo_id = photo_id_of(jpeg)
            read.jpegs[photo_id] = jpeg
            read.bookings[-1] = booking.model_copy(update={"photo": name, "photo_id": photo_id})
            owner = owners.setdefault(photo_id, booking.contestant)
            if owner != booking.contestant:
                read.notes.append(f"{about} has the same photo as {owner}. Check whose it is.")
        return read

    def _read_named(self, cells: Mapping[int, Cell], folder: Path) -> dict[int, Future[tuple[str, bytes]]]:
        """Gives each row's file name and photo, or its refusal, once all have been read."""
        children_of = functools.cache(lambda parent: {child.name: child for child in parent.iterdir()})

        def read(cell: Cell) -> tuple[str, bytes]:
            name = _file_name_in(cell)
            return name, self.read_file(_find_photo(name, folder, children_of))

        queues = [JobQueue("photos") for _ in range(min(os.cpu_count() or 1, _MOST_AT_ONCE))]
        # Each photo changes the filters, which all threads share, and the last to end may not be the first that began.
        with warnings.catch_warnings(action="ignore"):
            turns = itertools.cycle(queues)
            named = {row: next(turns).submit(read, cell) for row, cell in cells.items()}
            try:
                for done, future in enumerate(named.values(), 1):
                    future.exception()
                    self.note_steps(done, len(named))
            finally:
                for queue in queues:
                    queue.cancel_waiting()
                    queue.close(_LAST_PHOTO_SECONDS)
        return named

    def read_file(self, path: Path) -> bytes:
        from studio.rundown.photo_encoding import encode_photo  # Pillow is slow to load, and a console must not be.

        try:
            status = path.stat()
        except OSError as error:
            raise _unreadable(error) from None
        if not stat.S_ISREG(status.st_mode):
            raise Refused("it is not a file. Name the photo's own file.")
        key = (path, status.st_size, status.st_mtime_ns)
        if key not in self.encoded:
            self.encoded[key] = encode_photo(read_bytes(path, MAX_FILE_BYTES))
        return self.encoded[key]


def read_saved_photos(bookings: Sequence[Booking], show: Path) -> PhotosRead:
    """Reads the photos of a rundown that another show has saved, from that show's folder."""
    read = PhotosRead()
    for booking in bookings:
        jpeg = load_photo(photos_folder(show), booking.photo_id) if booking.photo_id else b""
        if jpeg:
            read.jpegs[booking.photo_id] = jpeg
        elif booking.photo:
            read.notes.append(f"{booking.contestant} will have no photo, because it is not in {photos_folder(show)}.")
        read.bookings.append(booking if jpeg else booking.without_photo())
    return read


def add_photo(file: Path, show: Path) -> str:
    """Saves a photo that the operator chose in the show, and gives its id for `Booking.with_added_photo`."""
    try:
        jpeg = PhotoReader().read_file(file)
    except Refused as fault:
        raise Refused(f"{quoted(file.name, 60)}: {fault}") from None
    save_photo(photos_folder(show), jpeg)
    return photo_id_of(jpeg)


def _file_name_in(cell: Cell) -> str:
    if cell.is_error:
        raise Refused(f"a picture that is placed in a cell cannot be read, nor can a broken formula. {_PUT_IT_BESIDE}")
    name = one_line(cell.text, "its name", MAX_FILE_NAME).strip('"')
    if re.match(r"\w{2,}:|www\.", name):
        raise Refused(f"it is a web address, and nothing is ever fetched. {_PUT_IT_BESIDE}")
    return name


def _find_photo(name: str, folder: Path, children_of: Callable[[Path], Mapping[str, Path]]) -> Path:
    relative = PureWindowsPath(name)  # It takes either kind of slash.
    if relative.anchor or ".." in relative.parts:
        raise Refused(f"it is outside the rundown's folder. {_PUT_IT_BESIDE}")
    try:
        path = folder = folder.resolve()
        for part in relative.parts:
            path = _child_called(part, children_of(path)).resolve(strict=True)
            if not path.is_relative_to(folder):
                raise Refused(f"it is a link to somewhere outside the rundown's folder. {_PUT_IT_BESIDE}")
    except (OSError, RuntimeError) as error:  # Before Python 3.13, a loop of links raises the second.
        raise _unreadable(error) from None
    return path


def _unreadable(error: Exception) -> Refused:
    return Refused(f"it cannot be read: {getattr(error, 'strerror', None) or error}. Check its name and permissions.")


def _child_called(name: str, children: Mapping[str, Path]) -> Path:
    """Finds the file or folder among these that `name` means.

    The office's computers ignore letter case, may hide a file's ending, and may store accents in another form.
    """
    if name in children:
        return children[name]
    wanted = _plain(name)
    alike = [child for child in children.values() if wanted in (_plain(child.name), _plain(child.stem))]
    if not alike:
        raise Refused("there is no such file in the rundown's folder. Put it there, or correct the name.")
    if len(alike) > 1:
        raise Refused(f"it could be {' or '.join(sorted(child.name for child in alike))}. Give its exact name.")
    return alike[0]


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
