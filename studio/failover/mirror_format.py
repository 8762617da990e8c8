"""The mirror's file format. Each line is JSON: first a header, and then each entry with its number and its hash.

A mirror is plain text that only grows, because SQLite is not safe on a network share or on a stick that may be pulled.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from studio.common.errors import Refused
from studio.journal.reader import Row, chain_hash

FORMAT = 1
MAX_LINE = 1024 * 1024
_MAX_HEADER = 1024

_HEADER_START = b'{"mirror":"mmc-studio"'
# An entry is cut out of its line and not parsed out, because its hash covers its exact text.
_ENTRY_LINE = re.compile(r'\{"n":(?P<n>\d{1,15}),"hash":"(?P<hash>[0-9a-f]{64})","entry":(?P<body>\{.*\})\}\r?\n')


class MirrorHeader(NamedTuple):
    show: str
    live: bool
    key: str  # the fingerprint of the key that seals its chests

    def line(self) -> bytes:
        fields = {"mirror": "mmc-studio", "format": FORMAT, **self._asdict()}
        return (json.dumps(fields, separators=(",", ":")) + "\n").encode()


def read_header(file: BinaryIO, path: Path) -> MirrorHeader | None:
    """None for a file that is empty, or that was cut off within its header."""
    file.seek(0)
    line = file.readline(_MAX_HEADER)
    if not line.endswith(b"\n") and (_HEADER_START.startswith(line) or line.startswith(_HEADER_START)):
        return None
    try:
        fields = json.loads(line)
        if fields["format"] > FORMAT:
            raise Refused(f"{path} is in format {fields['format']}, from a later release. Upgrade mmc-studio.")
        return MirrorHeader(str(fields["show"]), bool(fields["live"]), str(fields["key"]))
    except (ValueError, KeyError, TypeError):
        raise Refused(f"{path} is not a mirror, and was left as it is. Give the name of one, or a new name.") from None


def handover_path(mirror: Path) -> Path:
    """The rundown and the rules change, and so cannot be appended. They have a file of their own."""
    return mirror.with_name(f"{mirror.name}.papers")


def line_of(row: Row) -> bytes:
    return f'{{"n":{row.n},"hash":"{row.hash}","entry":{row.body}}}\n'.encode()


def read_rows(file: BinaryIO, previous: Row) -> Iterator[Row]:
    """The rows that are chained on from `previous`. The file is left at the first line that is not."""
    while True:
        line = file.readline(MAX_LINE)
        found = _ENTRY_LINE.fullmatch(line.decode(errors="replace"))
        if not found or int(found["n"]) != previous.n + 1 or found["hash"] != chain_hash(previous.hash, found["body"]):
            file.seek(-len(line), 1)
            return
        entry = json.loads(found["body"])
        previous = Row(previous.n + 1, entry["game"], entry["kind"], found["body"], found["hash"])
        yield previous


def epoch_of(row: Row) -> int:
    return int(json.loads(row.body)["result"]["epoch"]) if row.n else 1
