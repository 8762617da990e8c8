"""Hashes a theme's files, and names the look that they make."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from studio.common.progress import Progress
from studio.settings.theme_files import sources_of_theme

_LARGE_BYTES = 2**20
_PIECE_BYTES = 2**20
_known_hashes: dict[tuple[int, ...], str] = {}


def look_id(theme: Path, progress: Progress | None = None) -> str:
    """Gives the id of the look that this theme is, or would make. It reads every file."""
    return id_of(hashes_of(theme, progress or Progress()))


def id_of(files: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps(sorted(files.items())).encode()).hexdigest()[:12]


def hashes_of(theme: Path, progress: Progress) -> dict[str, str]:
    """Hashes a theme's files. A small one is always read, since two quick saves can have one time and size."""
    sources = sources_of_theme(theme).items()
    return {name: _hash_of(file, progress, afresh=file.stat().st_size < _LARGE_BYTES) for name, file in sources}


def holds(file: Path, digest: str, progress: Progress | None = None) -> bool:
    return file.is_file() and _hash_of(file, progress or Progress()) == digest


def _identity(file: Path) -> tuple[int, ...]:
    status = file.stat()
    return hash(file), status.st_ino, status.st_size, status.st_mtime_ns


def _hash_of(file: Path, progress: Progress, afresh: bool = False) -> str:
    """Hashes a file. It is read only once while it stays as it is, so that a change of colour costs little."""
    identity = _identity(file)
    if afresh or identity not in _known_hashes:
        digest = hashlib.sha256()
        for piece in pieces_of(file, progress):
            digest.update(piece)
        _known_hashes[identity] = digest.hexdigest()
    return _known_hashes[identity]


def pieces_of(file: Path, progress: Progress) -> Iterator[bytes]:
    with file.open("rb") as opened:
        while piece := opened.read(_PIECE_BYTES):
            progress.advance(len(piece))
            yield piece


def note_hash(file: Path, digest: str) -> None:
    """Saves reading a file that has just been written."""
    _known_hashes[_identity(file)] = digest
