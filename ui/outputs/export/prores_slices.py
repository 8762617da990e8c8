"""Encodes tiles as ProRes slices, and puts slices together as a frame.

FFmpeg does the encoding. It is given a stack of tiles as one narrow frame, which is then taken apart. A frame is:

    its size (4 bytes), "icpf", and a header that begins with its own size (2) and has the width and height at 8
    for each field, a picture:
        its header's size in bits (1), its own size (4), its number of slices (2), and their usual width (1)
        the size of each slice (2 each)
        the slices
"""

import itertools
import struct
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from studio.common.clip_rates import ClipRate
from ui.outputs.export.encoding import ColourConverter, Encoding
from ui.outputs.export.tiles import Tiles

# A fixed quantiser of 4, in FFmpeg's units. That is far quicker than having the encoder search for a bit rate, and
# makes a slice's bytes depend on its own pixels alone.
_OPTIONS = {"profile": "4444", "global_quality": str(4 * 118), "vendor": "apl0"}
PRORES = Encoding("prores_ks", "yuva444p10le", _OPTIONS, threads=1, flags=("qscale",))

_TILES_IN_A_STACK = 32  # An encoder takes frames of one size, so the last stack is filled up with empty tiles.
_FRAME_START = struct.Struct(">I4s")
_DIMENSIONS, _DIMENSIONS_AT = struct.Struct(">HH"), 8
_PICTURE_HEADER = struct.Struct(">BIHB")
_EIGHT_MACROBLOCKS = 3 << 4  # as a power of two, in the upper half of the byte
_SLICE_SIZE = np.dtype(">u2")


class Slices(NamedTuple):
    header: bytes  # of a frame of any size. It is empty if there are no tiles.
    tiles: dict[int, tuple[bytes, ...]]  # by the tile's number, its slice of each field


class TileEncoder:
    """Encodes tiles, on one thread at a time. With `has_alpha`, their colours are made straight."""

    def __init__(self, rate: ClipRate, has_alpha: bool) -> None:
        self._rate = rate
        self._has_alpha = has_alpha
        self._for_width: dict[int, tuple[ColourConverter, av.VideoCodecContext]] = {}

    def encode(self, changes: list[Tiles]) -> Slices:
        header = b""
        encoded: dict[int, tuple[bytes, ...]] = {}
        for numbers, pixels in changes:
            for first in range(0, len(numbers), _TILES_IN_A_STACK):
                stack = slice(first, first + _TILES_IN_A_STACK)
                header, fields = _taken_apart(self._encode_stack(pixels[stack]))
                encoded.update(zip(numbers[stack], zip(*fields, strict=True), strict=False))
        return Slices(header, encoded)

    def _encode_stack(self, tiles: NDArray[np.uint32]) -> bytes:
        count, tile_height, width = tiles.shape
        image = QImage(width, tile_height * _TILES_IN_A_STACK, QImage.Format.Format_ARGB32_Premultiplied)
        stack = np.frombuffer(image.bits(), np.uint32).reshape(-1, tile_height, width)
        stack[:count], stack[count:] = tiles, 0
        if self._has_alpha:
            image.convertTo(QImage.Format.Format_ARGB32)
        if width not in self._for_width:
            self._for_width[width] = self._open(width, image.height())
        converter, codec = self._for_width[width]
        (packet,) = codec.encode(converter.convert(image))
        return bytes(packet)

    def _open(self, width: int, height: int) -> tuple[ColourConverter, av.VideoCodecContext]:
        codec = av.CodecContext.create(PRORES.codec, "w")
        assert isinstance(codec, av.VideoCodecContext)
        PRORES.set_up(codec, width, height, self._rate)
        return ColourConverter(width, height, PRORES.pixel_format, self._rate.interlaced), codec


def _taken_apart(frame: bytes) -> tuple[bytes, list[list[bytes]]]:
    """Gives a frame's header, and each field's slices."""
    start = _FRAME_START.size + int.from_bytes(frame[_FRAME_START.size : _FRAME_START.size + 2])
    header, fields = frame[_FRAME_START.size : start], []
    while start < len(frame):
        _, picture_size, count, _ = _PICTURE_HEADER.unpack_from(frame, start)
        sizes = np.frombuffer(frame, _SLICE_SIZE, count, start + _PICTURE_HEADER.size)
        edges = itertools.accumulate(sizes.tolist(), initial=start + _PICTURE_HEADER.size + sizes.nbytes)
        fields.append([frame[first:end] for first, end in itertools.pairwise(edges)])
        start += picture_size
    return header, fields


def frame_of(slices: Slices, width: int, height: int) -> bytes:
    """Puts a frame together from the slices of all its tiles."""
    header = bytearray(slices.header)
    _DIMENSIONS.pack_into(header, _DIMENSIONS_AT, width, height)
    parts = [bytes(header)]
    for field in zip(*(slices.tiles[number] for number in range(len(slices.tiles))), strict=True):
        sizes = np.array(list(map(len, field)), _SLICE_SIZE)
        picture_size = _PICTURE_HEADER.size + sizes.nbytes + int(sizes.sum())
        picture_header = _PICTURE_HEADER.pack(8 * _PICTURE_HEADER.size, picture_size, len(field), _EIGHT_MACROBLOCKS)
        parts += [picture_header, sizes.tobytes(), *field]
    return b"".join([_FRAME_START.pack(_FRAME_START.size + sum(map(len, parts)), b"icpf"), *parts])
