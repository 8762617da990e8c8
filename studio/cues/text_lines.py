"""Puts a value into a line of text for other gear, so that it cannot end the line, a quotation or a parameter."""

import html
import re
from urllib.parse import quote

from studio.cues.destinations import Escape

# From an opening quotation mark that is never closed, to the end. Whatever follows a backslash is not such a mark.
_OPEN_QUOTATION = re.compile(r'(?:[^"\\]|\\.|"(?:[^"\\]|\\.)*")*"((?:[^"\\]|\\.)*)')


def escaped(value: str, escape: Escape, line_before: str) -> str:
    """Escapes a value for its place in a line. `line_before` is the line as it was typed, up to that place."""
    text = "".join(character if character.isprintable() else " " for character in value)
    if escape == "url":
        return quote(text, safe="")
    return _quoted(text, line_before) if escape == "quoted" else text


def _quoted(text: str, line_before: str) -> str:
    """Escapes text for a quotation, and puts it in one if it is not in one already.

    CasparCG takes a template's data as XML or JSON within a quotation, which needs that escaping as well.
    """
    quotation = _OPEN_QUOTATION.fullmatch(line_before)
    if quotation is None:
        return f'"{_with_backslashes(text)}"'
    if quotation[1].startswith("<"):
        text = html.escape(text)
    elif quotation[1].startswith('{\\"'):
        text = _with_backslashes(text)
    return _with_backslashes(text)


def _with_backslashes(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')
