"""Where a picture stands in a window, and which of its signals is shown there.

A window has one pane, or two side by side for a fill and its key. The picture keeps its shape, and is centred in each.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QTransform

from ui.graphics.art.images import even
from ui.graphics.renderer import Renderer
from ui.outputs.frame_clock import SMALLEST_HEIGHT


class Feed(Enum):
    PICTURE = auto()  # Over a black background, this is also the shaped fill.
    STRAIGHT_FILL = auto()
    KEY = auto()


class Pane(NamedTuple):
    feed: Feed
    bounds: QRectF  # its share of the window
    frame_to_window: QTransform
    pixel_for_pixel: bool  # The frame fills it exactly, and is not scaled.


def fitted_height(window: QSize, ratio: float, count: int, aspect: float) -> int:
    """Gives the height, in device pixels, of the largest picture with even sides that fits each of `count` panes.

    `ratio` is the window's device pixel ratio, and `aspect` is the picture's width divided by its height.
    """
    width = _round_down_to_even(round(window.width() * ratio) // count)
    height = _round_down_to_even(round(window.height() * ratio))
    # The 0.9 allows for the picture's width being rounded, so that a monitor of almost that shape is filled.
    height_for_width = _round_down_to_even(int((width + 0.9) / aspect))
    return max(SMALLEST_HEIGHT, min(height, height_for_width))


def panes_of(window: QSize, ratio: float, feeds: Sequence[Feed], renderer: Renderer) -> list[Pane]:
    """Divides a window among its feeds, from left to right. The picture has the same place in each."""
    width = round(window.width() * ratio) // len(feeds) / ratio if len(feeds) > 1 else window.width()
    share = QSizeF(width, window.height())
    height = fitted_height(window, ratio, len(feeds), renderer.aspect)
    picture = QSizeF(even(height * renderer.aspect), height) / ratio
    if share == QSizeF(renderer.width, renderer.height):  # An LED wall may have odd sides.
        picture = share
    left = int(share.width() - picture.width()) // 2
    top = int(share.height() - picture.height()) // 2
    zoom = picture.height() / renderer.height
    return [
        Pane(
            feed,
            QRectF(index * width, 0, width, share.height()),
            QTransform(zoom, 0, 0, zoom, index * width + left, top),
            pixel_for_pixel=picture == share and zoom == ratio == 1,
        )
        for index, feed in enumerate(feeds)
    ]


def _round_down_to_even(pixels: int) -> int:
    return pixels // 2 * 2
