"""All that the gallery's page is ever sent. A fact that has no key here cannot reach it.

The other end is assets/gallery/. A `meaning` names a colour in assets/colours.json, and is empty for none.
"""

from typing import Literal, TypedDict

Meaning = Literal["", "on-air", "next", "good", "win", "bad", "attention", "held", "practice"]


class Label(TypedDict):
    text: str
    meaning: Meaning


class GameInHand(TypedDict):
    heading: Label
    name: str
    about: str  # the hometown, the game and the episode
    standing: str  # what the game is waiting for, or how it ended
    amount_title: str
    amount: Label


class UpNext(TypedDict):
    heading: Label
    name: str
    about: str


class NextTake(TypedDict):
    action: Label
    stakes: str


class Chance(TypedDict):
    when: str  # a face of the die, or "3 of 8"
    effect: Label


class Line(TypedDict):
    name: str
    game: str
    result: Label  # its prize or its ending, or else where it stands in the order
    is_playing: bool
    is_next: bool
    is_in_question: bool


class Episode(TypedDict):
    title: str
    total: Label
    lines: list[Line]


class GalleryView(TypedDict):
    """What the page draws. It is sent whenever it changes."""

    show: str
    mode: Label
    notices: list[Label]  # holds, and whatever makes the picture practice
    game: GameInHand | None
    next: UpNext | None
    take: NextTake
    chances: list[Chance]
    episodes: list[Episode]
    questions: list[str]
    seal: str  # its digest


class Rank(TypedDict):
    """What a page compares, to choose between two consoles that are each in charge."""

    show: str
    epoch: int
    is_on_air: bool


class Tick(TypedDict):
    """What changes by itself. It is sent four times a second, and a page that misses it has lost the console."""

    rank: Rank | None  # None unless this console is in charge
    other_pages: list[str]  # where the other console serves this page, as HOST:PORT
    timecode: str
    frames_a_second: float
    running_time: str
