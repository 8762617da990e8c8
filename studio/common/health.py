"""How one part of the studio is doing, as a row of the line check."""

from dataclasses import dataclass
from typing import Literal

Light = Literal["good", "unknown", "warning", "bad"]
"""The colour of a row's light.

`good` means that the other end answered. `unknown` means that it never has, and may not be able to.
"""


@dataclass(frozen=True, slots=True)
class Health:
    name: str
    light: Light
    detail: str
    advice: str = ""  # what happened and what to do, when the operator should act
    stops_play: bool = False  # no move can be taken until this is mended
    key: str = ""  # which part it is, for programs. Two parts may have one name.
