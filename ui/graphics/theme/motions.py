"""An element's way in or out, as its `enter` or `leave` gives it. docs/themes.md describes the keys."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from studio.common.errors import quoted
from studio.common.files.user_files import FileModel
from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.engine.motion import EASES

MAX_MOTION_SECONDS = 20  # for a delay, and for a length
LONGEST_LEAVE_SECONDS = 5.0  # with its delay. A longer one is sped up to fit.
MAX_SCALE = 10
MAX_TURN = 1080

Way = Literal["enter", "leave"]
WAYS: tuple[Way, ...] = ("enter", "leave")

# Names are compared by their letters alone, and without the word "ease".
_EASES_BY_LETTERS = {name.replace("-", ""): name for name in EASES} | {
    "": "in-out",
    "smooth": "in-out",
    "none": "linear",
    "back": "overshoot",
    "backout": "overshoot",
    "outback": "overshoot",
    "backin": "anticipate",
    "inback": "anticipate",
    "bounceout": "bounce",
    "outbounce": "bounce",
}


def _read_ease(typed: object) -> str:
    letters = re.sub(r"[\s_-]", "", str(typed).lower())
    if letters and (name := _EASES_BY_LETTERS.get(letters.replace("ease", ""))):
        return name
    raise ValueError(f"there is no ease called {quoted(typed)}. Choose from {', '.join(EASES)}.")


def _read_move(typed: object) -> object:
    if not isinstance(typed, list | tuple) or len(typed) != 2:
        raise ValueError("give two numbers of pixels, as [right, down].")
    return typed


_Distance = Annotated[float, Field(ge=-2 * MAX_CANVAS_SIDE, le=2 * MAX_CANVAS_SIDE)]


class Motion(FileModel):
    """The pose that an element comes from or goes to, and the timing."""

    opacity: float = Field(1, ge=0, le=1)
    move: Annotated[tuple[_Distance, _Distance], BeforeValidator(_read_move)] = (0, 0)
    scale: float = Field(1, ge=0, le=MAX_SCALE)
    turn: float = Field(0, ge=-MAX_TURN, le=MAX_TURN)  # degrees, clockwise
    seconds: float = Field(0.4, ge=0, le=MAX_MOTION_SECONDS)
    delay: float = Field(0, ge=0, le=MAX_MOTION_SECONDS)
    ease: Annotated[str, BeforeValidator(_read_ease)] = "out"

    @model_validator(mode="before")
    @classmethod
    def _must_be_a_table(cls, typed: Any) -> Any:
        if not isinstance(typed, dict | Motion):
            raise ValueError("write it as a table, such as { opacity = 0, move = [0, 40], seconds = 0.5 }.")
        return typed

    @property
    def end(self) -> float:
        """Seconds from its cue until it is over."""
        return self.delay + self.seconds
