"""Works out what a file in art/ was meant to be called, when the board has no use for its name."""

import difflib
import itertools
import re
from collections.abc import Collection

from studio.common.errors import suggest
from studio.settings.theme_files import STING_PREFIX


def cure_for_art(name: str, names: Collection[str], layouts: Collection[str]) -> str:
    """Gives a sentence that says how to name the file.

    The nearest spelling is tried last, since it would make "chest-a" into "chest-9".
    """
    words = re.findall(r"[^\W_]+", name)
    for known in names:
        if sorted(known.split("-")) == sorted(words):
            return f"Did you mean '{known}'?"
    joined = "-".join(words)
    for layout in layouts:
        if (rest := joined.removeprefix(f"{layout}-").removesuffix(f"-{layout}")) in names:
            return f"For that layout alone, name it {rest} and put it in art/{layout}/."
    piece, _, number = joined.rpartition("-")
    if f"{piece}-1" in names and (number.isdigit() or len(number) == 1):
        *_, last = itertools.takewhile(names.__contains__, (f"{piece}-{count}" for count in itertools.count(1)))
        return f"They are numbered from {piece}-1 to {last}."
    if joined.startswith(STING_PREFIX):
        return _cure_for_sting(joined, [known for known in names if known.startswith(STING_PREFIX)])
    if difflib.get_close_matches(name, names):
        return suggest(name, names)
    return "The preview's Files tab has a slot for each name."


def _cure_for_sting(name: str, stings: list[str]) -> str:
    """Suggests the nearest sting by what follows the prefix, which would make any two look alike."""
    beats = [sting.removeprefix(STING_PREFIX) for sting in stings]
    if nearest := difflib.get_close_matches(name.removeprefix(STING_PREFIX), beats):
        return f"Did you mean '{STING_PREFIX}{nearest[0]}'?"
    return f"Use one of: {', '.join(stings)}."
