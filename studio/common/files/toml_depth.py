"""Refuses TOML that is nested too deeply, before a parser sees it.

The time and memory that tomllib and tomlkit need grow with the square of a dotted key's length, and both call
themselves once for each bracket. None of our files comes near these limits.
"""

import re

from studio.common.errors import Refused

MAX_KEY_PARTS = 10
MAX_NESTING = 10
MAX_DOTS_IN_KEYS = 1000  # in the whole file, because tomlkit also slows with the square of their number

# Strings and comments are matched only so that the punctuation inside them is passed over.
_TOKEN = re.compile(
    "|".join(
        (
            r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}',
            r"'''(?:[^']++|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]++|\\.)*+"?',
            r"'[^'\n]*+'?",
            r"#[^\n]*+",
            r"(?P<punctuation>[.=,\n\[\]{}])",
        )
    ),
    re.DOTALL,
)


def check_toml_depth(text: str, origin: object) -> None:
    key_parts = 1
    nesting = 0
    dots_in_keys = 0
    for token in _TOKEN.finditer(text):
        punctuation = token["punctuation"]
        if not punctuation:
            continue
        if punctuation == "=":
            dots_in_keys += key_parts - 1
        key_parts = key_parts + 1 if punctuation == "." else 1
        if punctuation in "[{":
            nesting += 1
        elif punctuation in "]}":
            nesting = max(0, nesting - 1)
        if key_parts > MAX_KEY_PARTS:
            fault = f"a key has more than {MAX_KEY_PARTS} parts with dots between. Shorten it, or put text in quotes."
        elif nesting > MAX_NESTING:
            fault = f"brackets are nested more than {MAX_NESTING} deep. Close those that are open, or take them out."
        elif dots_in_keys > MAX_DOTS_IN_KEYS:
            fault = f"the keys have more than {MAX_DOTS_IN_KEYS} dots in all. Group them under [table] headings."
        else:
            continue
        line = text.count("\n", 0, token.start()) + 1
        raise Refused(f"{origin}: line {line}: {fault}")
