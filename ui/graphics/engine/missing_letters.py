"""Finds the letters of a text that no font on this machine has, and that would be drawn as empty boxes."""

import unicodedata

from PySide6.QtGui import QFont, QTextLayout

_NO_GLYPH = 0
_MAC_FONT_OF_BOXES = "LastResort"
_NOT_DRAWN = ("Cc", "Cf", "Zs", "Zl", "Zp")  # Unicode's categories of controls, invisible marks and spaces


def missing_letters(text: str, font: QFont) -> str:
    """Gives the letters of `text` that would be drawn as boxes.

    Qt takes a letter that `font` lacks from the machine's other fonts, so this lays the text out as Qt would.
    """
    if text.isascii() or not _has_boxes(text, font):
        return ""
    letters = (letter for letter in dict.fromkeys(text) if unicodedata.category(letter) not in _NOT_DRAWN)
    return "".join(letter for letter in letters if _has_boxes(letter, font))


def describe_missing_letters(text: str, letters: str) -> str:
    """Gives a warning of missing letters. It gives their numbers too, because its reader may see boxes as well."""
    listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:3])
    more = f" and {len(letters) - 3} more" if len(letters) > 3 else ""
    return (
        f"No font here can draw {text}: {listed}{more} would show as boxes. "
        "Install a font for that script, such as Noto, or spell it in other letters."
    )


def _has_boxes(text: str, font: QFont) -> bool:
    layout = QTextLayout(text, font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return any(
        _NO_GLYPH in run.glyphIndexes() or _MAC_FONT_OF_BOXES in run.rawFont().familyName()
        for run in layout.glyphRuns()
    )
