"""A movie's frame as it was decoded, in planes of luma, colour and alpha, with what is needed to turn those to RGB."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import av

Row = tuple[float, float, float, float]

# By FFmpeg's name for an 8-bit format: how many pixels share one sample of colour, across and down.
_COLOUR_STEPS = {
    f"yuv{kind}{sampling}p": steps
    for sampling, steps in {"420": (2, 2), "422": (2, 1), "444": (1, 1)}.items()
    for kind in ("", "j", "a")
}
REC_709, _REC_601_PAL, REC_601, _FULL_RANGE = 1, 5, 6, 2  # FFmpeg's numbers
_LUMA_SHARES = {REC_709: (0.2126, 0.0722), _REC_601_PAL: (0.299, 0.114), REC_601: (0.299, 0.114)}  # red's and blue's
_BLACK, _LUMA_LEVELS, _GREY, _COLOUR_LEVELS = 16, 219, 128, 224  # of 255, in the usual, limited range


class Plane(NamedTuple):
    pixels: memoryview
    row_bytes: int  # with any padding
    rows: int
    steps: tuple[int, int] = (1, 1)  # how many of the picture's pixels one sample covers, across and down


class Planes(NamedTuple):
    width: int
    height: int
    planes: tuple[Plane, ...]  # Y, Cb, Cr and perhaps straight alpha
    matrix: tuple[Row, Row, Row]  # It turns (Y, Cb, Cr, 1) into red, green and blue. All run from 0 to 1.

    @property
    def has_alpha(self) -> bool:
        return len(self.planes) > 3

    @property
    def shape(self) -> object:
        """What is the same for all frames that are laid out alike in memory."""
        return self.width, self.height, [(plane.row_bytes, plane.rows) for plane in self.planes]

    def share_used(self, plane: Plane) -> tuple[float, float]:
        """Gives how much of a plane's memory the picture takes, across and down."""
        return self.width / (plane.steps[0] * plane.row_bytes), self.height / (plane.steps[1] * plane.rows)


def planes_of(frame: "av.VideoFrame") -> Planes | None:
    """Describes a frame without copying it, or gives None if it is of a rarer kind."""
    colour_steps = _COLOUR_STEPS.get(frame.format.name)
    if colour_steps is None or frame.colorspace not in _LUMA_SHARES:
        return None
    steps = ((1, 1), colour_steps, colour_steps, (1, 1))
    planes = tuple(
        Plane(memoryview(plane), plane.line_size, plane.height, steps[index])
        for index, plane in enumerate(frame.planes)
    )
    is_full_range = frame.color_range == _FULL_RANGE or frame.format.name.startswith("yuvj")
    return Planes(frame.width, frame.height, planes, matrix_of(frame.colorspace, is_full_range))


def matrix_of(colourspace: int, is_full_range: bool) -> tuple[Row, Row, Row]:
    red, blue = _LUMA_SHARES[colourspace]
    green = 1 - red - blue
    black, luma_gain, colour_gain = (0, 1, 1) if is_full_range else (_BLACK, 255 / _LUMA_LEVELS, 255 / _COLOUR_LEVELS)
    red_gain, blue_gain = 2 * (1 - red) * colour_gain, 2 * (1 - blue) * colour_gain

    def row(from_cb: float, from_cr: float) -> Row:
        return luma_gain, from_cb, from_cr, -(black * luma_gain + _GREY * (from_cb + from_cr)) / 255

    return row(0, red_gain), row(-blue_gain * blue / green, -red_gain * red / green), row(blue_gain, 0)
