"""Writes and reads a kit's file. The memory that this takes does not grow with the themes.

Format 2 has these in order. All but the heading are encrypted as kit_parts.py says, with a key that scrypt makes from
the passphrase and a salt that is new for each file.

    The heading   One line of JSON, with the format's number and the salt
    The locator   Part 0: the start and the size of the contents. That it decrypts proves the passphrase.
    The themes    Parts 2 and up: a zip of each look
    The contents  Part 1: JSON, with the keys, the set-up and the place of each theme. The file ends with it.

Format 1 is one JSON object that begins as the heading does. It has everything in one Fernet token, so it is read whole.
"""

import base64
import contextlib
import io
import re
import secrets
import struct
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from cryptography.exceptions import InvalidTag
from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from studio.common.errors import FileUnreachable, Refused
from studio.common.files.user_files import read_bytes
from studio.common.progress import Progress
from studio.failover.kits.kit_disk import kit_draft
from studio.failover.kits.kit_parts import TAG_BYTES, Part, PartReader, PartWriter, PieceCipher
from studio.sealing.officer import stretch_passphrase
from studio.settings.theme_zips import checked_size_of_theme, pack_theme, unpack_main_consoles_theme

KIT_FORMAT = 2

_OPENING = re.compile(rb'\s*\{\s*"kit":\s*"mmc-studio",\s*"format":\s*(\d{1,9})\b')  # Every format must begin so.
_MOST_HEADING_BYTES = 1024
_MOST_FORMAT_1_BYTES = 1000 * 2**20
_LOCATOR = struct.Struct(">QQ")
_LOCATOR_PART, _CONTENTS_PART, _FIRST_THEME_PART = range(3)

_CUT_SHORT = "is cut short, as when a stick is pulled during a copy"
_ALTERED = "is damaged, or has been altered"
_WRONG_PASSPHRASE = (
    "That is not the kit's passphrase, or the file is damaged. Type it again. If it is right, write the kit again."
)


class UnusableKit(Refused):
    """It is no use to try again with the kit as it was opened."""


class DamagedKit(UnusableKit):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}. Write the kit again on the main console, and open the new one.")


class PackedTheme(NamedTuple):
    size: int
    unpack: Callable[[Path, Progress], None]  # as this folder, which appears whole or not at all


class Kit(NamedTuple):
    name: str  # of the show's folder
    mirror: Path
    keys: list[str]
    setup: dict[str, Any]  # as shared_setup.py packs it
    themes: Mapping[str, PackedTheme]  # by look. In format 2 each stays in the file until it is unpacked.


class _Heading(BaseModel):
    kit: str = "mmc-studio"
    format: int = KIT_FORMAT
    salt: str


class _Contents(BaseModel):
    name: str
    mirror: Path
    keys: list[str]
    setup: dict[str, Any]
    themes: dict[str, Part]


class _Format1File(_Heading):
    box: str  # the contents, encrypted


class _Format1Contents(BaseModel):
    model_config = ConfigDict(val_json_bytes="base64")

    name: str
    mirror: Path
    keys: list[str]
    setup: dict[str, Any] = Field(alias="papers")
    themes: dict[str, bytes]  # a zip of each


def write_kit_file(
    path: Path,
    passphrase: str,
    progress: Progress,
    *,
    name: str,
    mirror: Path,
    keys: list[str],
    setup: dict[str, Any],
    themes: Mapping[str, Path],
) -> None:
    """Writes the file whole or not at all. `themes` has each look's folder, by its id."""
    for theme in themes.values():
        with reading_theme(theme):
            progress.total_bytes += checked_size_of_theme(theme)
    salt = secrets.token_hex(16)
    heading = _Heading(salt=salt).model_dump_json().encode() + b"\n"
    cipher = PieceCipher(stretch_passphrase(passphrase, salt), heading)
    with kit_draft(path, progress.total_bytes, progress) as draft:
        draft.append(heading + bytes(_LOCATOR.size + TAG_BYTES))  # The locator is not known until the end.
        parts = {}
        for number, (look, theme) in enumerate(themes.items(), _FIRST_THEME_PART):
            writer = PartWriter(cipher, number, draft.size, draft.append)
            with reading_theme(theme):
                pack_theme(theme, cast(BinaryIO, writer))
            parts[look] = writer.finish()
        writer = PartWriter(cipher, _CONTENTS_PART, draft.size, draft.append)
        writer.write(
            _Contents(name=name, mirror=mirror, keys=keys, setup=setup, themes=parts).model_dump_json().encode()
        )
        contents = writer.finish()
        draft.overwrite(len(heading), cipher.encrypt(_LOCATOR_PART, 0, _LOCATOR.pack(contents.start, contents.size)))


@contextlib.contextmanager
def reading_theme(theme: Path) -> Iterator[None]:
    """Turns a failure to read this theme's files into a refusal."""
    try:
        yield
    except OSError as error:
        raise Refused(f"The theme {theme} cannot be read: {error}. Check its folder, and try again.") from None


def read_kit_file(path: Path, passphrase: str) -> Kit:
    """Checks the passphrase and the file's length, and reads all but the themes. The file is not kept open."""
    with _opened(path) as file:
        start = _read_at(file, path, 0, _MOST_HEADING_BYTES)
        opening = _OPENING.match(start)
        if not opening:
            raise Refused(f"{path} is not a spare's kit, or is damaged. Choose the file that the main console wrote.")
        number = int(opening[1])
        if number > KIT_FORMAT:
            raise Refused(
                f"{path} is a kit of format {number}, and this release reads up to format {KIT_FORMAT}. "
                "Upgrade mmc-studio on this machine."
            )
        try:
            return _read_format_1(path, passphrase) if number == 1 else _read_format_2(file, path, passphrase, start)
        except (ValidationError, InvalidTag):
            raise DamagedKit(path, _ALTERED) from None


def _read_format_2(file: BinaryIO, path: Path, passphrase: str, start: bytes) -> Kit:
    line, line_end, rest = start.partition(b"\n")
    heading, locator = line + line_end, rest[: _LOCATOR.size + TAG_BYTES]
    if len(locator) < _LOCATOR.size + TAG_BYTES:
        raise DamagedKit(path, _CUT_SHORT if len(start) < _MOST_HEADING_BYTES else _ALTERED)
    cipher = PieceCipher(stretch_passphrase(passphrase, _Heading.model_validate_json(heading).salt), heading)
    try:
        part = Part(_CONTENTS_PART, *_LOCATOR.unpack(cipher.decrypt(_LOCATOR_PART, 0, locator)))
    except InvalidTag:
        raise Refused(_WRONG_PASSPHRASE) from None
    size = file.seek(0, io.SEEK_END)
    if size != part.end:
        raise DamagedKit(path, _CUT_SHORT if size < part.end else _ALTERED)
    contents = _Contents.model_validate_json(PartReader(cipher, part, partial(_read_at, file, path)).readall())
    themes = {
        look: PackedTheme(theme.size, partial(_unpack_part, path, heading, cipher, theme))
        for look, theme in contents.themes.items()
    }
    return Kit(contents.name, contents.mirror, contents.keys, contents.setup, themes)


def _unpack_part(path: Path, heading: bytes, cipher: PieceCipher, part: Part, folder: Path, progress: Progress) -> None:
    with _opened(path) as file:

        def fetch(position: int, count: int) -> bytes:
            stored = _read_at(file, path, position, count)
            if len(stored) < count:
                raise DamagedKit(path, _CUT_SHORT)
            progress.advance(count)
            return stored

        if _read_at(file, path, 0, len(heading)) != heading:
            raise UnusableKit(f"{path} has changed since it was opened. Open it again.")
        try:
            unpack_main_consoles_theme(cast(BinaryIO, PartReader(cipher, part, fetch)), folder)
        except InvalidTag:
            raise DamagedKit(path, _ALTERED) from None


def _read_format_1(path: Path, passphrase: str) -> Kit:
    def unpack(zipped: bytes, folder: Path, progress: Progress) -> None:
        unpack_main_consoles_theme(io.BytesIO(zipped), folder)
        progress.advance(len(zipped))

    stored = _Format1File.model_validate_json(read_bytes(path, _MOST_FORMAT_1_BYTES))
    cipher = Fernet(base64.urlsafe_b64encode(stretch_passphrase(passphrase, stored.salt)))
    try:
        contents = _Format1Contents.model_validate_json(cipher.decrypt(stored.box.encode()))
    except InvalidToken:
        raise Refused(_WRONG_PASSPHRASE) from None
    themes = {stamp: PackedTheme(len(zipped), partial(unpack, zipped)) for stamp, zipped in contents.themes.items()}
    return Kit(contents.name, contents.mirror, contents.keys, contents.setup, themes)


def _opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None


def _read_at(file: BinaryIO, path: Path, position: int, count: int) -> bytes:
    """Reads from the kit. It raises no OSError, which would be taken for a fault of the spare's own disk."""
    try:
        file.seek(position)
        return file.read(count)
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: Exception) -> Refused:
    reason = getattr(error, "strerror", None) or error
    return FileUnreachable(f"{path} cannot be read: {reason}. Check its name, and that its stick is plugged in.")
