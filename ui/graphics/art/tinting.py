"""Puts a scene's colour in place of the magenta in a PNG, JPEG or WebP, as replacing "#ff00ff" does in an SVG.

So a ribbon that is exported from the default's SVG is still the scene's colour. A pixel's share of magenta is how far
its red and blue both exceed its green. That share is exchanged for the tint, which keeps any shine and shade over it.
"""

from PySide6.QtGui import QColor, QImage

_STRONG_SHARE = 128  # of 255
_MAX_RED_TO_BLUE_GAP = 8


def tinted(image: QImage, tint: str) -> QImage:
    """Gives the image with `tint` in place of its magenta. One in a pink or a purple of its own is left as it is."""
    import numpy as np  # It is slow to load, and most themes never need it.

    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.bits(), np.uint8).reshape(-1, 4)
    colours = pixels[:, :3].astype(np.float32)
    red, green, blue = colours.T
    share = np.maximum(np.minimum(red, blue) - green, 0)
    gaps = np.abs(red - blue)[share > _STRONG_SHARE]
    if gaps.size and np.median(gaps) <= _MAX_RED_TO_BLUE_GAP:
        colour = QColor(tint)
        exchange = np.array([colour.redF() - 1, colour.greenF(), colour.blueF() - 1])
        pixels[:, :3] = np.clip(np.round(colours + np.outer(share, exchange)), 0, 255)
    return image
