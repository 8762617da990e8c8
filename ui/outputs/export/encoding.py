"""How a movie's pictures are encoded: the codec's settings, and the conversion of our pixels to its Rec. 709 YUV."""

from dataclasses import dataclass
from fractions import Fraction

import av
import av.filter
import numpy as np
from PySide6.QtGui import QImage

from studio.common.clip_rates import ClipRate

_REC_709 = 1  # FFmpeg's number for that colour space, and for its primaries and transfer curve.
_VIDEO_RANGE = 1
_REC_709_TAGS = "range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"


@dataclass(frozen=True)
class Encoding:
    codec: str
    pixel_format: str
    options: dict[str, str]
    threads: int  # of the encoder's own. It is never left to the machine, since it can change what is written.
    flags: tuple[str, ...] = ()

    def set_up(self, codec: av.VideoCodecContext, width: int, height: int, rate: ClipRate) -> None:
        flags = (*self.flags, "ildct", "ilme") if rate.interlaced else self.flags
        options = self.options | {"field_order": "tt" if rate.interlaced else "progressive"}
        if flags:
            options["flags"] = "".join(f"+{flag}" for flag in flags)
        codec.options = options
        codec.width, codec.height = width, height
        codec.time_base = 1 / rate.per_second
        codec.pix_fmt = self.pixel_format
        codec.colorspace = codec.color_primaries = codec.color_trc = _REC_709
        codec.color_range = _VIDEO_RANGE
        codec.thread_type = "AUTO"
        codec.thread_count = self.threads


class ColourConverter:
    """Converts images of one size to frames for an encoder.

    The fields are converted apart, so that neither takes colour from the other.
    """

    def __init__(self, width: int, height: int, pixel_format: str, interlaced: bool) -> None:
        self._graph = graph = av.filter.Graph()
        graph.threads = 1
        graph.link_nodes(
            graph.add_buffer(width=width, height=height, format=av.VideoFormat("bgra"), time_base=Fraction(1)),
            graph.add("scale", f"out_color_matrix=bt709:out_range=tv:flags=bilinear:interl={int(interlaced)}"),
            graph.add("format", pixel_format),
            graph.add("setparams", f"{_REC_709_TAGS}:field_mode={'tff' if interlaced else 'prog'}"),
            graph.add("buffersink"),
        ).configure()

    def convert(self, image: QImage) -> av.VideoFrame:
        """Converts the image's colours as they are stored. Premultiplied ones are the picture over black."""
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
        self._graph.vpush(av.VideoFrame.from_numpy_buffer(pixels, format="bgra"))
        return self._graph.vpull()
