"""Colours in OKLCH, in which equal steps of lightness look equal whatever the hue."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_Vector = Sequence[float]

# Björn Ottosson's matrices, between linear sRGB, the cones' responses and Oklab.
_RGB_TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
_CONES_TO_LAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
_LAB_TO_CONES = ((1, 0.3963377774, 0.2158037573), (1, -0.1055613458, -0.0638541728), (1, -0.0894841775, -1.2914855480))
_CONES_TO_RGB = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)
_LUMINANCE = (0.2126, 0.7152, 0.0722)
_CHROMA_STEP = 0.004


class Oklch(NamedTuple):
    lightness: float  # from 0 to 1
    chroma: float  # 0 for a grey, and about 0.3 at the most
    hue: float  # degrees

    @classmethod
    def of(cls, colour: str) -> "Oklch":
        """Reads "#rrggbb" or "#rgb"."""
        cones = _times(_RGB_TO_CONES, _linear(colour))
        lightness, a, b = _times(_CONES_TO_LAB, [cone ** (1 / 3) for cone in cones])
        return cls(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)

    @property
    def hex(self) -> str:
        """This colour as "#rrggbb". One that no screen can show gives up chroma, and keeps its lightness and hue."""
        chroma, angle = self.chroma, math.radians(self.hue)
        while True:
            cones = _times(_LAB_TO_CONES, (self.lightness, chroma * math.cos(angle), chroma * math.sin(angle)))
            channels = _times(_CONES_TO_RGB, [cone**3 for cone in cones])
            if not chroma or all(-0.001 <= channel <= 1.001 for channel in channels):
                return "#" + bytes(round(255 * _encoded(min(1, max(0, channel)))) for channel in channels).hex()
            chroma = max(0, chroma - _CHROMA_STEP)


def contrast(one: str, other: str) -> float:
    """Gives WCAG's ratio of contrast, from 1 to 21."""
    darker, lighter = sorted(_times([_LUMINANCE], _linear(colour))[0] + 0.05 for colour in (one, other))
    return lighter / darker


def _times(matrix: Sequence[_Vector], vector: _Vector) -> list[float]:
    return [row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] for row in matrix]


def _linear(colour: str) -> list[float]:
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    shares = (byte / 255 for byte in bytes.fromhex(digits))
    return [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]


def _encoded(linear: float) -> float:
    return 12.92 * linear if linear <= 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055
