"""The kinds of sprite that a draw list can hold.

A sprite is only a description, such as "the art named token, 80 by 100". Turning it into an image is called baking, and
`sprites.py` does that. Each kind is a plain tuple, so that a sprite is its own key in the cache.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

CurrencyKey = tuple[str, str]
"""A currency's pattern and its mark for thousands. Every frame hashes many, and a tuple does that without Python."""


class Art(NamedTuple):
    name: str  # In a draw list it is a key, such as "wall/logo" in a layout that has its own logo.
    width: int
    height: int
    tint: str = ""


class Cover(NamedTuple):
    """Art that is cropped to fill the whole picture. Unlike all else, its size is in the output's own pixels."""

    name: str
    width: int
    height: int


class VideoFrame(NamedTuple):
    """One frame of the theme's moving art, cropped to fill the whole picture. Its size is as for a `Cover`."""

    name: str
    number: int
    width: int
    height: int

    @property
    def stream(self) -> Hashable:
        """What all the frames that come from one decoder have in common."""
        return self.name, self.width, self.height


class Fit(NamedTuple):
    """How a moving picture's frames are made to fit its box, in the output's pixels."""

    decoded_size: tuple[int, int]
    crop: bool  # or else it is stretched to that size
    left: int  # from the point at which it is drawn
    top: int
    width: int  # If that is not its decoded size, it is a frame, and is stretched between its corners.
    height: int
    corner: float = 0


class MovingPicture(NamedTuple):
    """One frame of the video that takes the place of some art. `moving_pictures.py` makes these, and no scene does."""

    name: str
    number: int
    fit: Fit
    still: "Sprite"  # that art or its silhouette, which is shown whenever the frame cannot be

    @property
    def stream(self) -> Hashable:
        return self.name, self.fit


class Photo(NamedTuple):
    """A contestant's photo, cropped to a circle."""

    id: str
    size: int


class Text(NamedTuple):
    text: str
    style: str
    size: int
    max_width: int  # longer text is shrunk to fit
    is_amount: bool


class Composite(NamedTuple):
    """All that `draw(canvas, *arguments)` draws, baked into one sprite. It is quicker to paint and fades as a whole."""

    draw: Callable[..., None]
    arguments: tuple[Hashable, ...]
    currency: CurrencyKey | None = None  # of any amounts in it, unless that is the theme's usual one
    layout: str = ""  # in which it is drawn, if that has art of its own


class Silhouette(NamedTuple):
    """Another sprite's shape in one flat colour. Laid over that sprite, it darkens or lights it and nothing else."""

    colour: str
    of: "Sprite"
    share: float = 1.0  # of its height, from the top


Decoded = VideoFrame | MovingPicture
Sprite = Art | Cover | Decoded | Photo | Text | Composite | Silhouette
