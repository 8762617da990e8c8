"""The rundown as a show keeps it, in rundown.toml."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

import tomlkit
from pydantic import Field

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.saving import save_text
from studio.common.files.user_files import FORMAT, FileModel, Format, check_model, read_bytes, read_toml
from studio.rundown.hand_edits import with_own_ids
from studio.rundown.played import played_in
from studio.show.booking import Booking

FILE_NAME = "rundown.toml"
MAX_GAMES = 500
_MAX_BYTES = 4 * 1024 * 1024


class _RundownFile(FileModel):
    format: Format = FORMAT
    booking: tuple[Booking, ...] = Field((), max_length=MAX_GAMES)


def read_saved(path: Path) -> tuple[Booking, ...]:
    """Reads the bookings in a show's rundown.toml, each with an id of its own."""
    saved = check_model(_RundownFile, retry_while_busy(lambda: read_toml(path, _MAX_BYTES)), path)
    return with_own_ids(saved.booking, lambda: played_in(path.parent))


def load_rundown(folder: Path) -> tuple[Booking, ...]:
    path = folder / FILE_NAME
    return read_saved(path) if path.exists() else ()


def content_of_rundown(folder: Path) -> bytes | None:
    """Gives the file's bytes, to tell whether it has changed: none if it is missing, and None if it is unreadable."""
    path = folder / FILE_NAME
    try:
        return read_bytes(path, _MAX_BYTES) if path.exists() else b""
    except (OSError, Refused):
        return None


def save_rundown(
    folder: Path, bookings: Sequence[Booking], last_check: Callable[[], None] = lambda: None
) -> tuple[Booking, ...]:
    """Saves the rundown in the show folder, and returns the bookings as saved, each with an id.

    `last_check` may refuse. It is called once the text is made, which takes a while for a long rundown.
    """
    if len(bookings) > MAX_GAMES:
        raise Refused(f"A rundown holds {MAX_GAMES} games at most. Remove those that have been played.")
    saved = tuple(with_id(booking) for booking in bookings)
    document: dict[str, object] = {"format": FORMAT}
    if saved:
        document["booking"] = [booking.model_dump(exclude_defaults=True) for booking in saved]
    heading = "# The order of play. Edit it on the console's Rundown page, or import a spreadsheet there.\n"
    text = heading + tomlkit.dumps(document)
    last_check()
    save_text(folder / FILE_NAME, text)
    return saved


def rule_file(booking: Booking, folders: list[Path]) -> Path:
    """Finds the booking's rule file in the first of `folders` that has it, or else gives its place in the first."""
    paths = [folder / booking.rules.replace("\\", "/") for folder in folders]
    return next((path for path in paths if path.is_file()), paths[0])


def with_id(booking: Booking) -> Booking:
    return booking if booking.id else booking.model_copy(update={"id": secrets.token_hex(4)})
