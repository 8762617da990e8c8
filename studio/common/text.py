"""Numbers and short texts, as people type them and read them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import SupportsFloat

import pydantic_core

from studio.common.errors import Refused

# These invisible characters are removed: zero-width spaces, and those that reorder the text around them. The
# zero-width joiners are kept, because some scripts need them.
_INVISIBLE = dict.fromkeys([0xFEFF, 0x200B, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_UNPRINTABLE = ("Cc", "Cs")  # the Unicode categories of control characters and lone surrogates


def percent(chance: SupportsFloat, places: int = 0) -> str:
    return f"{float(chance):.{places}%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"{number:,} {noun}"
    return f"{number:,} {plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and", most: int = 8) -> str:
    """Joins items as "A, B and C". Beyond `most` of them, the rest are only counted."""
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts[most:] = [f"{len(texts) - most:,} more"]
    return f" {last} ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def read_number(typed: int | str) -> int | None:
    """Reads a small whole number from 4, "4" or "4.0". Gives None for anything else."""
    if isinstance(typed, int):
        return typed
    found = re.fullmatch(r"(\d{1,15})(?:\.0+)?", typed.strip())
    return int(found[1]) if found else None


def one_line(text: str, what: str, limit: int) -> str:
    """Tidies a name or a title into one line, and refuses it if that is over `limit` characters.

    `what` names it in the refusal.
    """
    printable = "".join(" " if unicodedata.category(character) in _UNPRINTABLE else character for character in text)
    line = " ".join(unicodedata.normalize("NFC", printable.translate(_INVISIBLE)).split())
    if len(line) > limit:
        raise Refused(f"{what} has {len(line)} characters. Shorten it to {limit} or fewer.")
    return line


def as_file_name(text: str) -> str:
    """Makes a file name that every system allows: the text's letters and digits, in any script, joined by hyphens."""
    kept = "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in text)
    return "-".join(kept.split())


def to_json(value: object) -> str:
    """Writes `value` as JSON with no spaces, in which characters outside ASCII are not escaped."""
    return pydantic_core.to_json(value).decode()
