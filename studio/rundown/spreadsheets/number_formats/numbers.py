"""Writes a number into a section's places for digits, which are `0`, `#` and `?`."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from studio.rundown.spreadsheets.number_formats.sections import Piece, Section

_UNUSED_PLACE = {"0": "0", "#": "", "?": " "}  # what each shows when the number has no digit for it
_GENERAL_DIGITS = 10
_LARGEST_WRITTEN_IN_FULL = 10**15
# This is sought in a section's outline, which has one character for each piece.
_FRACTION = re.compile(r"(?:(?P<whole>.*[0#?]) +)?(?P<top>[^0#?]*[0#?]+)/(?P<bottom>[1-9]\d*|[0#?]+)")


def number_as_text(number: Decimal, section: Section) -> str:
    """Writes a number in a section's format. `number` must have no sign."""
    pieces = section.pieces
    if section.has("general") or not section.has(*_UNUSED_PLACE):
        return "".join(_in_general_format(number) if piece.code == "general" else piece.text for piece in pieces)
    if section.has("e+", "e-"):
        return _with_exponent(number, pieces)
    outline = "".join(piece.text[0] if piece.code or piece.text in " 123456789" else "w" for piece in pieces)
    if fraction := _FRACTION.match(outline):
        return _as_fraction(number, pieces, fraction)
    return _as_decimal(number, pieces)


def rounded(number: Decimal, places: int = 0) -> Decimal:
    """Rounds a number to that many places. A half goes up, as in Excel."""
    return number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)


def _in_general_format(number: Decimal) -> str:
    if number >= _LARGEST_WRITTEN_IN_FULL:
        return f"{float(number):.6G}"
    places = max(0, _GENERAL_DIGITS - len(str(int(number))))
    return f"{rounded(number, places).normalize():f}"


def _as_decimal(number: Decimal, pieces: list[Piece]) -> str:
    """Writes a number in a plain decimal format.

    A comma between places groups the thousands. Each one after them divides the number by a thousand.
    """
    places = [index for index, piece in enumerate(pieces) if piece.code in _UNUSED_PLACE]
    commas = [index for index, piece in enumerate(pieces) if piece.code == "," and places and index > places[0]]
    divisions = sum(index > places[-1] for index in commas)
    number = number.scaleb(2 * sum(piece.code == "%" for piece in pieces) - 3 * divisions)
    before, _, after = _split([piece for index, piece in enumerate(pieces) if index not in commas], ".")
    decimals = _count_places(after)
    whole, _, fraction = f"{rounded(number, decimals):.{decimals}f}".partition(".")
    return _fill_from_right(before, whole.lstrip("0"), is_grouped=len(commas) > divisions) + _decimals(after, fraction)


def _fill_from_right(pieces: list[Piece], digits: str, is_grouped: bool = False) -> str:
    """Puts digits in the places, from the right. The first place takes all the digits that are left over."""
    places_left = _count_places(pieces)
    if not places_left:
        return "".join(piece.text for piece in pieces) + digits
    backwards = []
    written = 0
    for piece in reversed(pieces):
        if piece.code not in _UNUSED_PLACE:
            backwards.append(piece.text)
            continue
        places_left -= 1
        digits, taken = (digits[:-1], digits[-1:]) if places_left else ("", digits)
        for digit in reversed(taken or _UNUSED_PLACE[piece.code]):
            starts_a_group = is_grouped and digit != " " and written > 0 and written % 3 == 0
            backwards.append(f"{digit}," if starts_a_group else digit)
            written += 1
    return "".join(reversed(backwards))


def _decimals(pieces: list[Piece], digits: str) -> str:
    """Writes the digits after the point, and the point too unless none of them is shown."""
    significant = iter(digits.rstrip("0"))
    texts = [
        next(significant, _UNUSED_PLACE[piece.code]) if piece.code in _UNUSED_PLACE else piece.text for piece in pieces
    ]
    has_point = digits.strip("0") or any(piece.code == "0" for piece in pieces)
    return ("." if has_point else "") + "".join(texts)


def _with_exponent(number: Decimal, pieces: list[Piece]) -> str:
    before, letter, after = _split(pieces, "e+", "e-")
    whole_pieces, _, decimal_pieces = _split(before, ".")
    step = max(1, _count_places(whole_pieces))  # Engineers write ##0.0E+0, whose exponent goes in threes.
    exponent = number.adjusted() // step * step if number else 0
    if rounded(number.scaleb(-exponent), _count_places(decimal_pieces)) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else letter[1].strip("-")
    mantissa = _as_decimal(number.scaleb(-exponent), before)
    return f"{mantissa}{letter[0]}{sign}{_fill_from_right(after, str(abs(exponent)))}"


def _as_fraction(number: Decimal, pieces: list[Piece], outline: re.Match[str]) -> str:
    bottom = outline["bottom"]
    if bottom[0] in _UNUSED_PLACE:
        top_number, bottom_number = Fraction(number).limit_denominator(10 ** len(bottom) - 1).as_integer_ratio()
    else:
        top_number, bottom_number = int(rounded(number * int(bottom))), int(bottom)
    ending = "".join(piece.text for piece in pieces[outline.end() :])
    whole_text = ""
    if outline["whole"]:
        whole, top_number = divmod(top_number, bottom_number)
        whole_pieces = pieces[: outline.end("whole")]
        if not top_number:
            return _fill_from_right(whole_pieces, str(whole)) + ending
        whole_text = f"{_as_decimal(Decimal(whole), whole_pieces)} "
    top = _fill_from_right(pieces[outline.start("top") : outline.end("top")], str(top_number))
    return f"{whole_text}{top}/{bottom_number}{ending}"


def _count_places(pieces: list[Piece]) -> int:
    return sum(piece.code in _UNUSED_PLACE for piece in pieces)


def _split(pieces: list[Piece], *codes: str) -> tuple[list[Piece], str, list[Piece]]:
    """Splits the pieces as `str.partition` does, at the first that has one of these codes."""
    for index, piece in enumerate(pieces):
        if piece.code in codes:
            return pieces[:index], piece.text, pieces[index + 1 :]
    return pieces, "", []
