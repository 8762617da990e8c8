"""Lets each table of a [[list]] be edited where it stands.

tomlkit gathers a list's tables together, which moves them away from the comments above them. So while a text is being
edited, each has an ordinary heading of its own, such as [cue--2], and afterwards it gets its [[heading]] back.
"""

import re
from collections import Counter

_HEADING = re.compile(r"^([ \t]*)\[(\[?)[ \t]*([A-Za-z_]+)[ \t]*(?:(\]\]?)|(?=\.))", re.MULTILINE)
_SEPARATE_HEADING = re.compile(r"^([ \t]*)\[([A-Za-z_]+)--\d+(\]?)", re.MULTILINE)


def separate_name(list_name: str | int, place: int) -> str:
    return f"{list_name}--{place}"


def separate_lists(text: str) -> tuple[str, Counter[str]]:
    """Gives the text with a heading for each table, and how many tables each list has."""
    counts: Counter[str] = Counter()

    def rename(heading: re.Match[str]) -> str:
        indent, second_bracket, name, end = heading.groups()
        if second_bracket and end:
            counts[name] += 1
            return f"{indent}[{separate_name(name, counts[name] - 1)}]"
        is_inside_a_listed_table = counts[name] and not second_bracket and not end  # such as [device.buttons]
        return f"{indent}[{separate_name(name, counts[name] - 1)}" if is_inside_a_listed_table else heading[0]

    return _HEADING.sub(rename, text), counts


def join_lists(text: str) -> str:
    return _SEPARATE_HEADING.sub(
        lambda found: f"{found[1]}[[{found[2]}]]" if found[3] else f"{found[1]}[{found[2]}", text
    )
