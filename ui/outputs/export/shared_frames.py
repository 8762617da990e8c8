"""Lets the frames of a stop-down share one picture's bytes in a .mov, which would otherwise grow by gigabytes.

A QuickTime file ends with an index, the `moov` atom, whose tables give each frame's size and its place in the file.
Nothing says that the places must differ. FFmpeg cannot write such an index, so it is given a placeholder for each
repeated frame, and the index is then rewritten to point at the frame before. The frame rate stays constant.
"""

import struct
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np

PLACEHOLDER = bytes(8)
_HOLDS_TABLES = (b"trak", b"mdia", b"minf", b"stbl")


def share_frames(path: Path) -> None:
    with path.open("r+b") as file:
        for name, start in _atoms(file):
            if name == b"moov":
                index = _rewritten(file.read())
                file.seek(start)
                file.write(_atom(name, index))
                file.truncate()
                return


def _atoms(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Yields each atom's name and start. Meanwhile the file stands at the atom's content."""
    start = 0
    while header := file.read(8):
        size, name = struct.unpack(">I4s", header)
        if size == 1:  # It is over 4 GB.
            (size,) = struct.unpack(">Q", file.read(8))
        yield name, start
        start += size
        file.seek(start)


def _children(content: bytes) -> list[tuple[bytes, bytes]]:
    atoms = list(_atoms(BytesIO(content)))
    ends = [*(start for _, start in atoms[1:]), len(content)]
    return [(name, content[start + 8 : end]) for (name, start), end in zip(atoms, ends, strict=True)]


def _atom(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I4s", len(content) + 8, name) + content


def _rewritten(content: bytes) -> bytes:
    children = _children(content)
    tables = dict(children)
    if tables.get(b"stsd", b"")[12:16] == b"ap4h":  # the description of a ProRes 4444 track
        children = list(_with_shared_frames(tables).items())
    return b"".join(_atom(name, _rewritten(child) if name in _HOLDS_TABLES else child) for name, child in children)


def _with_shared_frames(tables: dict[bytes, bytes]) -> dict[bytes, bytes]:
    """Rewrites a track's tables so that each placeholder points at the real frame before it.

    Frames are stored in chunks, and only a chunk has a place. In the new tables each frame is a chunk of its own.
    """
    common_size, count = struct.unpack_from(">II", tables[b"stsz"], 4)
    if common_size:  # The frames are all of one size, so none is a placeholder.
        return tables
    sizes = np.frombuffer(tables[b"stsz"], ">u4", offset=12).astype(np.int64)
    places_name, place_type = (b"co64", ">u8") if b"co64" in tables else (b"stco", ">u4")
    chunk_places = np.frombuffer(tables[places_name], place_type, offset=8).astype(np.int64)
    first_chunks, frames_in_each, _ = np.frombuffer(tables[b"stsc"], ">u4", offset=8).astype(np.int64).reshape(-1, 3).T
    frames_in_chunk = np.repeat(frames_in_each, np.diff(first_chunks, append=len(chunk_places) + 1))
    first_frames = np.cumsum(frames_in_chunk) - frames_in_chunk
    bytes_before = np.cumsum(sizes) - sizes
    places = np.repeat(chunk_places - bytes_before[first_frames], frames_in_chunk) + bytes_before
    shown = np.maximum.accumulate(np.where(sizes == len(PLACEHOLDER), 0, np.arange(count)))
    return tables | {
        b"stsc": struct.pack(">5I", 0, 1, 1, 1, 1),
        b"stsz": struct.pack(">3I", 0, 0, count) + sizes[shown].astype(">u4").tobytes(),
        places_name: struct.pack(">2I", 0, count) + places[shown].astype(place_type).tobytes(),
    }
