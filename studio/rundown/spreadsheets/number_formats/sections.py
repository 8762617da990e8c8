"""Takes a number format apart.

A format such as `"Ep "000;[Red]-0;;@` has up to four sections, which are for positive numbers, negative numbers, zero
and text. A section may instead say which numbers it is for, as in `[<100]`. Each is a row of pieces. A piece is either
a code, such as `0` or `mm`, or words that are shown as they are.
"""

import functools
import operator
import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

_PIECE = re.compile(
    r"""
    "(?P<quoted>[^"]*)"? | \\(?P<escaped>.)
    | \[\$(?P<currency>[^-\]]*)[^\]]*\]                    # The part after a hyphen names a region.
    | \[(?P<comparison><=|>=|<>|[<>=])\s*(?P<limit>-?\d+\.?\d*)\]
    | (?P<code>general | am/pm | a/p | e[+-] | \[(?:h+|m+|s+)\] | y+ | m+ | d+ | h+ | s+ | [0\#?.,%/@;])
    | (?P<gap>_.)
    | \[[^\]]*\] | \*.                                     # a colour, and a character that fills the cell's width
    | (?P<plain>.)
    """,
    re.VERBOSE | re.ASCII | re.IGNORECASE | re.DOTALL,
)
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Piece(NamedTuple):
    text: str  # what is shown if the code has no meaning where it stands
    code: str = ""  # in lower case. It is empty for words.


@dataclass
class Section:
    pieces: list[Piece] = field(default_factory=list)
    condition: tuple[str, Decimal] | None = None

    def has(self, *codes: str) -> bool:
        return any(piece.code in codes for piece in self.pieces)

    @property
    def is_for_dates(self) -> bool:
        return any(piece.code.startswith(tuple("ymdhsa[")) for piece in self.pieces)


@functools.lru_cache(maxsize=256)
def _sections_of(number_format: str) -> list[Section]:
    sections = [Section()]
    for found in _PIECE.finditer(number_format):
        section = sections[-1]
        if found["code"] == ";":
            sections.append(Section())
        elif found["code"]:
            section.pieces.append(Piece(found["code"], found["code"].lower()))
        elif found["comparison"]:
            section.condition = (found["comparison"], Decimal(found["limit"]))
        elif found["gap"]:
            section.pieces.append(Piece(" "))
        elif words := found["quoted"] or found["escaped"] or found["currency"] or found["plain"]:
            section.pieces.append(Piece(words))
    return sections


def section_for_text(number_format: str) -> Section | None:
    sections = _sections_of(number_format)
    return sections[-1] if len(sections) >= 4 or sections[-1].has("@") else None


def section_for_number(number_format: str, number: Decimal) -> tuple[Section, str]:
    """Chooses the section for a number, and the sign that goes in front.

    A section that is only for negative numbers writes its own sign.
    """
    sections = _sections_of(number_format)
    if section_for_text(number_format):
        sections = sections[:-1] or _sections_of("General")
    sign = "-" if number < 0 else ""
    if any(section.condition for section in sections):
        for section in sections:
            if section.condition is None:
                return section, sign
            comparison, limit = section.condition
            if _COMPARISONS[comparison](number, limit):
                return section, "" if comparison.startswith("<") and limit <= 0 else sign
        return _sections_of("General")[0], sign
    if number < 0 and len(sections) > 1:
        return sections[1], ""
    if number == 0 and len(sections) > 2:
        return sections[2], ""
    return sections[0], sign
