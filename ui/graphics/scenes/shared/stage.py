"""Where a scene is being drawn: on which output, in which layout, and on a picture of what size."""

from typing import NamedTuple

from ui.graphics.theme.layouts import Layout


class Framing(NamedTuple):
    """How one output presents the game."""

    layout: str = "full"
    transparent: bool = False
    name: str = ""  # the output's name, which the line-up pattern shows
    lineup: bool = False  # show the line-up pattern whenever there is no game
    rests: bool = False  # Nothing moves between beats, to save the CPU. The console's own monitor is like that.


class Stage(NamedTuple):
    framing: Framing
    layout: Layout
    size: tuple[int, int]  # of the whole picture, in the output's pixels
    left: int  # where the layout's canvas stands in that picture, in the layout's pixels
    top: int
