"""Makes moving art as design tools export it."""

from fractions import Fraction

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from PySide6.QtGui import QImage

KINDS = {  # the file's ending, the encoder, its pixel format and its options
    "h264": (".mp4", "libx264", "yuv420p", {"crf": "10", "g": "12", "bf": "3", "b_strategy": "0", "sc_threshold": "0"}),
    "delivery": (".mp4", "libx264", "yuv420p", {"b": "12M", "preset": "veryfast"}),
    "prores": (".mov", "prores_ks", "yuva444p10le", {"profile": "4444", "flags": "+qscale", "global_quality": "472"}),
    "animation": (".mov", "qtrle", "argb", {}),
    "vp8": (".webm", "libvpx", "yuva420p", {"auto-alt-ref": "0", "crf": "4", "b": "9M", "g": "12", "cpu-used": "8"}),
    "vp9": (".webm", "libvpx-vp9", "yuva420p", {"lossless": "1", "g": "12", "deadline": "realtime", "cpu-used": "8"}),
}


def flat(colour, size=(64, 36)):
    """`colour` is red, green, blue and straight alpha."""
    return np.full((size[1], size[0], 4), colour, np.uint8)


def numbered_colour(number, alpha=255):
    """Each of 125 frames has a colour that is far from all the others."""
    return (20 + number % 5 * 50, 20 + number // 5 % 5 * 50, 20 + number // 25 * 50, alpha)


def numbered(count, alpha=255, size=(64, 36)):
    return [flat(numbered_colour(number, alpha), size) for number in range(count)]


def number_shown(image, x=1, y=1):
    """None if the pixel is no frame's colour."""
    values = image.pixelColor(x, y).getRgb()[:3]
    if any(abs((value + 5) % 50 - 25) > 8 for value in values):
        return None
    red, green, blue = ((value + 5) // 50 for value in values)
    return red + 5 * green + 25 * blue


def write_video(path, frames, kind, rate=30, matrix="ITU709", full_range=False, tagged=True, times=None, **options):
    """`path` has no ending. `times` are in frames. Returns the file, or the folder of a "png" sequence."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if kind == "png":
        path.mkdir()
        for number, pixels in enumerate(frames, 1):
            image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888)
            image.save(str(path / f"Comp 1_{number}.png"), quality=80)
        return path
    suffix, encoder, pixel_format, encoder_options = KINDS[kind]
    path = path.with_name(path.name + suffix)
    colour_range = ColorRange.JPEG if full_range else ColorRange.MPEG
    with av.open(str(path), "w", container_options=options) as movie:
        stream = movie.add_stream(encoder, Fraction(rate), encoder_options)
        stream.codec_context.pix_fmt = pixel_format
        if tagged and kind != "animation":
            stream.codec_context.colorspace = 1 if matrix == "ITU709" else 6
            stream.codec_context.color_range = colour_range
        for number, pixels in enumerate(frames):
            if number == 0:
                stream.codec_context.height, stream.codec_context.width = pixels.shape[:2]
            frame = av.VideoFrame.from_ndarray(pixels, "rgba")
            frame = frame.reformat(format=pixel_format, dst_colorspace=Colorspace[matrix], dst_color_range=colour_range)
            if not tagged:
                frame.colorspace, frame.color_range = 2, 0
            frame.pts = times[number] if times else number
            movie.mux(stream.encode(frame))
        movie.mux(stream.encode())
    return path
