"""What a check finds."""

from dataclasses import dataclass

CHECKS = ("title-safe", "text size", "overflow", "flashes")


@dataclass(frozen=True)
class Fault:
    check: str  # one of `CHECKS`
    key: str  # what to change: a key of theme.toml, or a file
    problem: str  # with its cure
    where: str = ""  # the place below, in words
    moment: str = ""  # the name of an item of the gallery
    layout: str = ""
    time: float = 0.0  # seconds into that item
    scene: str = ""
    element: str = ""
