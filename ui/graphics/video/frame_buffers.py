"""Lends out the memory for a video's frames, and takes each piece back when nothing refers to it any more.

Frames are large and short-lived. Freed one by one, they would leave 50 MB of gaps between the sprites.
This module loads NumPy, so import it only when it is needed.
"""

import functools
import weakref
from collections import deque

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]

_MOST_FREE_BUFFERS = 6


def borrow_pixels(width: int, height: int) -> Pixels:
    """Lends an array for one frame, which still holds an earlier frame's pixels. Any thread may call this."""
    free = _free_buffers(width * height)
    try:
        buffer = free.pop()
    except IndexError:
        buffer = np.empty(width * height, np.uint32).data
    pixels = np.frombuffer(buffer, np.uint32)
    weakref.finalize(pixels, free.append, buffer)
    return pixels.reshape(height, width)


@functools.lru_cache(maxsize=2)
def _free_buffers(pixel_count: int) -> deque[memoryview]:
    return deque(maxlen=_MOST_FREE_BUFFERS)
