"""The one kind of error that is meant for people."""

import difflib
from collections.abc import Iterable


class Refused(Exception):
    """Something was asked that cannot be done, and nothing changed. The text names cause and cure."""


class Denied(Refused):
    """A refusal because of who asked, or how often, and not because of what was asked."""


class DamagedFile(Refused):
    """A file is cut short, as when it is still being copied."""

    def __init__(self, path: object) -> None:
        super().__init__(f"{path} has been cut short. Copy or export it again.")


class FileUnreachable(Refused):
    """A file is not there, or does not answer. That says nothing against what it holds."""


class FileDenied(FileUnreachable):
    """The system would not let a file be read. On Windows, that may last only a moment."""


def quoted(value: object, limit: int = 40) -> str:
    """Quotes somebody's input, made short and safe to repeat in a one-line message."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "…")


def suggest(wrong: str, known: Iterable[str]) -> str:
    """Words the cure for a misspelt name: the nearest known name, or else all of them."""
    names = list(known)
    nearest = difflib.get_close_matches(wrong.lower(), names, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Use one of: {', '.join(names)}."
