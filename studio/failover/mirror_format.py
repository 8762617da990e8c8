"""A mirror's lines. Each is JSON: a heading, and then an entry a line with its number and its hash."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from studio.common.errors import Refused
from studio.journal.reader import Row, chain_hash

FORMAT = 1
MAX_LINE = 1024 * 1024

_OPENING = b'{"mirror":"mmc-studio"'
_LINE = re.compile(r'\{"n":(\d{1,15}),"hash":"([0-9a-f]{64})","entry":(\{.*\})\}\r?\n')


class MirrorHeader(NamedTuple):
    show: str
    live: bool
    key: str  # the fingerprint of the key that seals its chests

    def line(self) -> bytes:
        rest = json.dumps({"format": FORMAT, **self._asdict()}, separators=(",", ":"))
        return _OPENING + f",{rest[1:]}\n".encode()

    def origin(self) -> Row:
        return Row(0, 0, "", "", self.show)


def read_header(file: BinaryIO, path: Path) -> MirrorHeader | None:
    """None for a file that is empty, or was cut off within its heading."""
    file.seek(0)
    line = file.readline(1024)
    if not line.endswith(b"\n") and (_OPENING.startswith(line) or line.startswith(_OPENING)):
        return None
    try:
        said = json.loads(line)
        if said["format"] > FORMAT:
            raise Refused(f"{path} is in format {said['format']}, from a later release. Upgrade mmc-studio.")
        return MirrorHeader(str(said["show"]), bool(said["live"]), str(said["key"]))
    except (ValueError, KeyError, TypeError):
        raise Refused(f"{path} is not a mirror, and was left as it is. Give the name of one, or a new name.") from None


def papers_beside(path: Path) -> Path:
    """Where the rundown and the rules are kept, which change and so cannot be appended."""
    return path.with_name(f"{path.name}.papers")


def line_of(row: Row) -> bytes:
    return f'{{"n":{row.n},"hash":"{row.hash}","entry":{row.body}}}\n'.encode()


def rows_in(file: BinaryIO, before: Row) -> Iterator[Row]:
    """The rows that run on from `before`. It stops with the file at the first line that does not."""
    while True:
        line = file.readline(MAX_LINE)
        found = _LINE.fullmatch(line.decode(errors="replace"))
        if not found or (int(found[1]), found[2]) != (before.n + 1, chain_hash(before.hash, found[3])):
            file.seek(-len(line), 1)
            return
        entry = json.loads(found[3])
        yield (before := Row(before.n + 1, entry["game"], entry["kind"], found[3], found[2]))


def epoch_of(row: Row) -> int:
    return int(json.loads(row.body)["result"]["epoch"]) if row.n else 1
