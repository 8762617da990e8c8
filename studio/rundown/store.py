"""The rundown as a show keeps it, in rundown.toml."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from studio.common.errors import Refused
from studio.common.saving import save_text
from studio.common.user_files import FORMAT, FileModel, Format, check_model, read_toml
from studio.show.booking import Booking

FILE_NAME = "rundown.toml"
MAX_GAMES = 500
_MAX_BYTES = 4 * 1024 * 1024


class _Saved(FileModel):
    format: Format = FORMAT
    booking: tuple[Booking, ...] = Field((), max_length=MAX_GAMES)


def read_saved(path: Path) -> tuple[Booking, ...]:
    """A line added by hand, with no id or a copied one, is known by its place."""
    bookings: dict[str, Booking] = {}
    for number, each in enumerate(check_model(_Saved, read_toml(path, _MAX_BYTES), path).booking, 1):
        name = each.id if each.id and each.id not in bookings else f"line {number}"
        bookings[name] = each.model_copy(update={"id": name})
    return tuple(bookings.values())


def load_rundown(folder: Path) -> tuple[Booking, ...]:
    return read_saved(path) if (path := folder / FILE_NAME).exists() else ()


def save_rundown(folder: Path, bookings: Sequence[Booking]) -> tuple[Booking, ...]:
    """Returns them as saved, each with an id."""
    import tomlkit

    if len(bookings) > MAX_GAMES:
        raise Refused(f"A rundown holds {MAX_GAMES} games at most. Remove those that have been played.")
    saved = tuple(each if each.id else each.model_copy(update={"id": secrets.token_hex(4)}) for each in bookings)
    tables = {"booking": [each.model_dump(exclude_defaults=True) for each in saved]} if saved else {}
    heading = "# The order of play. Edit it on the console's Rundown page, or import a spreadsheet there.\n"
    save_text(folder / FILE_NAME, heading + tomlkit.dumps({"format": FORMAT, **tables}))
    return saved
