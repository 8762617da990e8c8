"""Hides from tomlkit the bulk of the tables that an edit does not touch.

tomlkit takes a second to parse a theme with many layouts, nearly all of it in lines such as `bank = { box = ... }`.
So while a text is being edited, each run of such lines in another table is one short line, and afterwards it is put
back.
"""

import re
from collections.abc import Collection, Sequence

_TABLE = re.compile(r"^\[([\w.-]+)\].*\n(?:(?![ \t]*\[).*\n)*", re.MULTILINE)
_INLINE_TABLES = re.compile(r"^(?:[\w-]+ = \{.*\}\n)+", re.MULTILINE)
_FOLD = re.compile(r"^folded--(\d+) = 0\n", re.MULTILINE)


def fold(text: str, touched: Collection[Sequence[str]]) -> tuple[str, list[str]]:
    """Gives the short text, and the runs of lines that it lacks. A table above or below a `touched` key is left."""
    runs: list[str] = []

    def fold_run(run: re.Match[str]) -> str:
        runs.append(run[0])
        return f"folded--{len(runs) - 1} = 0\n"

    def fold_table(table: re.Match[str]) -> str:
        heading = table[1].split(".")
        is_touched = any(all(one == other for one, other in zip(heading, key, strict=False)) for key in touched)
        return table[0] if is_touched else _INLINE_TABLES.sub(fold_run, table[0])

    return _TABLE.sub(fold_table, text), runs


def unfold(text: str, runs: Sequence[str]) -> str:
    return _FOLD.sub(lambda line: runs[int(line[1])], text)
