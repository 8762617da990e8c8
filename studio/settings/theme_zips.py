"""Writes a theme's files as a zip, and reads one back. The spare's copy, the kit and a packed theme are all such zips.

A zip may also have been made by hand, so the theme is looked for inside it, and no name in it is trusted.
"""

import contextlib
import lzma
import os
import shutil
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, BinaryIO, NamedTuple

from studio.common.errors import Refused, quoted
from studio.common.files.saving import draft_of
from studio.common.progress import Progress
from studio.settings.theme_files import THEME_FILE, sources_of_theme

MAX_THEME_BYTES = 20 * 2**30
_TOO_LARGE = f"is over {MAX_THEME_BYTES // 2**30} GB. Take out what it does not use."
_PIECE_BYTES = 2**20
_LEFT_FREE_BYTES = 16 * 2**20  # The show's journal may be on the same disk.
_MACOS_EXTRAS = "__MACOSX"
_HAS_A_PASSWORD, _NAME_IS_UTF_8 = 0x1, 0x800  # flags of a zip's member
_START_OF_AN_ENTRY = b"PK\1\2"
_DAMAGE = (zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, UnicodeDecodeError)


class Origin(NamedTuple):
    """How a refusal speaks of a zip."""

    name: str
    cure: str  # how to get a better one


def checked_size_of_theme(folder: Path) -> int:
    """Gives the size of the theme's files. It refuses a theme that is too large to pack."""
    size = sum(file.stat().st_size for file in sources_of_theme(folder).values())
    if size > MAX_THEME_BYTES:
        raise Refused(f"The theme {folder} {_TOO_LARGE}")
    return size


def pack_theme(folder: Path, packed: BinaryIO, progress: Progress | None = None) -> None:
    """Writes the theme as a zip, a piece at a time, because its videos may be larger than the memory."""
    checked_size_of_theme(folder)
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in sources_of_theme(folder).items():
            member = zipfile.ZipInfo.from_file(file, name, strict_timestamps=False)
            with file.open("rb") as source, archive.open(member, "w") as copy:
                _copy(source, copy, progress or Progress())


def extract_theme(packed: BinaryIO, folder: Path, origin: Origin, progress: Progress) -> None:
    """Unpacks the theme in a zip as `folder`, which appears whole or not at all. Its files keep their dates."""
    try:
        with zipfile.ZipFile(packed) as archive, draft_of(folder) as draft:
            members = _members_of_theme(archive, origin)
            _check_no_member_is_lost(archive, members.values())
            size = sum(member.file_size for member in members.values())
            _check_room(size, draft.parent, origin)
            progress.total_bytes = progress.total_bytes or size
            for name, member in members.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, (draft / name).open("xb") as copy:
                    _copy(source, copy, progress)
                with contextlib.suppress(OSError, OverflowError):  # Some shares let no date be set.
                    os.utime(draft / name, (time.time(), time.mktime((*member.date_time, 0, 0, -1))))
    except _DAMAGE:
        raise Refused(f"{origin.name} is damaged, cut short or not a zip. {origin.cure}") from None
    except NotImplementedError:
        raise Refused(f"{origin.name} is compressed in a way that cannot be read. {origin.cure}") from None
    except (FileExistsError, NotADirectoryError):
        raise Refused(f"{origin.name} has two files with one name. {origin.cure}") from None
    except OSError as error:
        raise Refused(f"{origin.name} cannot be copied: {error}. Check the disk and the share.") from None


def _copy(source: IO[bytes], copy: IO[bytes], progress: Progress) -> None:
    while piece := source.read(_PIECE_BYTES):
        copy.write(piece)
        progress.advance(len(piece))


def _check_no_member_is_lost(archive: zipfile.ZipFile, wanted: Iterable[zipfile.ZipInfo]) -> None:
    """Raises if the zip's list of members is damaged. It has no checksum, and `zipfile` would just leave files out."""
    members = archive.infolist()
    if any(member.header_offset < 0 or _START_OF_AN_ENTRY in member.extra + member.comment for member in members):
        raise zipfile.BadZipFile
    for member in {*members} - {*wanted}:
        archive.open(member).close()  # This compares its name with the one that is stored beside its content.


def _check_room(size: int, place: Path, origin: Origin) -> None:
    if size > MAX_THEME_BYTES:
        raise Refused(f"{origin.name} {_TOO_LARGE}")
    free = shutil.disk_usage(place).free
    if size + _LEFT_FREE_BYTES > free:
        needed = (size + _LEFT_FREE_BYTES) // 2**20
        raise Refused(f"{origin.name} needs {needed:,} MB, and the disk has {free // 2**20:,} MB free. Make some room.")


def _members_of_theme(archive: zipfile.ZipFile, origin: Origin) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Gives the theme's files, by their places in its folder. That is the outermost folder with a theme.toml."""
    files = {}
    for member in archive.infolist():
        name = _name_of(member)
        path = PurePosixPath(name)
        if ".." in path.parts or any(PureWindowsPath(part).anchor for part in path.parts):
            raise Refused(f"{origin.name} has a file that lies outside its folder: {quoted(name, 80)}. {origin.cure}")
        if member.flag_bits & _HAS_A_PASSWORD:
            raise Refused(f"{origin.name} has a password. {origin.cure}")
        if not name.endswith("/") and _MACOS_EXTRAS not in path.parts:
            files[path] = member
    tops = [path.parent for path in files if path.name == THEME_FILE]
    if not tops:
        raise Refused(f"{origin.name} is not a theme, because it has no {THEME_FILE}. {origin.cure}")
    top = min(tops, key=lambda folder: len(folder.parts))
    if other := next((folder for folder in tops if not folder.is_relative_to(top)), None):
        raise Refused(f"{origin.name} holds more than one theme: {quoted(top)} and {quoted(other)}. {origin.cure}")
    return {path.relative_to(top): member for path, member in files.items() if path.is_relative_to(top)}


def _name_of(member: zipfile.ZipInfo) -> str:
    """Gives a member's name as it was meant. macOS writes UTF-8 without saying so, and PowerShell backslashes."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF_8:
        with contextlib.suppress(UnicodeError):
            name = unicodedata.normalize("NFC", name.encode("cp437").decode())
    return name.replace("\\", "/")


def unpack_main_consoles_theme(packed: BinaryIO, folder: Path) -> None:
    origin = Origin("The copy of the main console's theme", "The main console must write it again.")
    extract_theme(packed, folder, origin, Progress())
