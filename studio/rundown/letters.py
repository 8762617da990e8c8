"""Notes on names whose letters may not be the ones that the office typed."""

from collections.abc import Sequence

import ftfy

from studio.common.errors import quoted
from studio.rundown.columns import BOOKING_COLUMNS
from studio.show.booking import Booking

ENCODINGS = {
    "cp1252": "Windows-1252, Western",
    "mac_roman": "Macintosh, Western",
    "cp850": "MS-DOS 850, Western",
    "cp437": "MS-DOS 437, American",
    "cp1250": "Windows-1250, Central European",
    "cp852": "MS-DOS 852, Central European",
    "mac_latin2": "Macintosh, Central European",
    "iso8859_2": "ISO 8859-2, Central European",
    "cp1257": "Windows-1257, Baltic",
    "cp1254": "Windows-1254, Turkish",
    "cp1258": "Windows-1258, Vietnamese",
    "cp1251": "Windows-1251, Cyrillic",
    "cp1253": "Windows-1253, Greek",
    "cp1255": "Windows-1255, Hebrew",
    "cp1256": "Windows-1256, Arabic",
    "cp874": "Windows-874, Thai",
    "cp932": "Shift JIS, Japanese",
    "cp949": "Windows-949, Korean",
    "gb18030": "GB 18030, Simplified Chinese",
    "cp950": "Big5, Traditional Chinese",
    "utf-8": "Unicode, UTF-8",
    "utf-16-le": "Unicode, UTF-16 little-endian",
    "utf-16-be": "Unicode, UTF-16 big-endian",
}
"""The encodings that the console offers, by Python's name for each. The command line takes any other too."""
_LONGEST_NAME = 80


def notes_on_letters(bookings: Sequence[Booking], assumed_encoding: str, how_to_choose: str) -> list[str]:
    keys = [column.key for column in BOOKING_COLUMNS if column.is_a_name]
    names = list(dict.fromkeys(getattr(booking, key) for booking in bookings for key in keys))
    beyond_ascii = [name for name in names if not name.isascii()]
    notes = []
    if assumed_encoding:
        assumed = f"The file is not Unicode, so its encoding was assumed: {ENCODINGS[assumed_encoding]}"
        affected = f"Check {_listed(beyond_ascii)}." if beyond_ascii else "No name is affected, but check the notes."
        cure = f"If a letter is wrong, choose another {how_to_choose}, or save the file as CSV UTF-8."
        notes.append(f"{assumed} ({assumed_encoding}). {affected} {cure}")
    garbled = [name for name in beyond_ascii if _is_garbled(name)]
    if garbled:
        notes.append(f"Letters look garbled in {_listed(garbled)}, as when two encodings are mixed. Retype them.")
    with_lost_letters = [name for name in names if "?" in name]
    if with_lost_letters:
        notes.append(
            f"Letters seem to have been lost when the file was saved, and left question marks: "
            f"{_listed(with_lost_letters)}. Retype them, or have the original saved as a workbook or as CSV UTF-8."
        )
    return notes


def _is_garbled(name: str) -> bool:
    return ftfy.fix_encoding(name) != name


def _listed(names: Sequence[str]) -> str:
    return ", ".join(quoted(name, _LONGEST_NAME) for name in names)
