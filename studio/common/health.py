"""How a board, a device or the journal is doing, for the line check."""

from dataclasses import dataclass
from typing import Literal

Light = Literal["good", "unknown", "warning", "bad"]
"""`good` means that the other end answered. `unknown` means that it never has, and may not be able to."""


@dataclass(frozen=True, slots=True)
class Health:
    name: str
    light: Light
    detail: str
    advice: str = ""  # what happened and what to do, when the operator should act
