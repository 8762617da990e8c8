"""An element's way in or out, as its `enter` or `leave` gives it. docs/themes.md describes the keys."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from studio.common.errors import quoted
from studio.common.files.user_files import FileModel, fault_at
from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.engine.motion import EASES

MAX_MOTION_SECONDS = 20  # for a delay, and for a length
LONGEST_LEAVE_SECONDS = 5.0  # with its delay. A longer one is sped up to fit.
MAX_SCALE = 10
MAX_TURN = 1080
GAMES_OWN_MOVES = ("throw", "opening")  # These elements come and go in code, timed to the reveal.

Way = Literal["enter", "leave"]
WAYS: tuple[Way, ...] = ("enter", "leave")

# Names are compared by their letters alone, and without the word "ease".
_EASES_BY_LETTERS = {name.replace("-", ""): name for name in EASES} | {
    "": "in-out",
    "easy": "in-out",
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

# What other tools call our keys. The nearest spelling would be the wrong cure: "exit" is nearest to "text".
_OTHER_WORDS_FOR_WAYS = {"enter": ("in", "intro", "entrance"), "leave": ("out", "outro", "exit")}
_OTHER_WORDS_FOR_KEYS = {
    "opacity": ("alpha", "fade"),
    "move": ("position", "offset", "x", "y"),
    "scale": ("size", "zoom"),
    "turn": ("rotation", "rotate", "angle"),
    "seconds": ("duration", "length", "time", "frames"),
    "delay": ("start", "wait"),
    "ease": ("curve",),
}


def refuse_misplaced_motion(unknown_keys: Iterable[str]) -> None:
    """Refuses a key of an element that was meant as its `enter` or `leave`, or as a part of one."""
    keys = sorted(unknown_keys)
    _refuse_other_words(keys, _OTHER_WORDS_FOR_WAYS)
    for key in keys:
        if key in Motion.model_fields:
            raise fault_at((key,), f"put it inside enter or leave, as enter = {{ {key} = … }}.")


def _refuse_other_words(keys: Iterable[str], other_words: Mapping[str, tuple[str, ...]]) -> None:
    for key in keys:
        for ours, theirs in other_words.items():
            if key.lower() in theirs:
                raise fault_at((key,), f"no such key. Did you mean '{ours}'?")


def _without_unit(unit: str) -> BeforeValidator:
    def check(typed: object) -> object:
        if isinstance(typed, str) and not re.fullmatch(r"[-+\d.\s]+", typed):
            raise ValueError(f"{quoted(typed)} will not do: give a plain number of {unit}, with no quotes or unit.")
        return typed

    return BeforeValidator(check)


def _not_a_percentage(most: float) -> BeforeValidator:
    def check(typed: object) -> object:
        if "%" in str(typed) or (isinstance(typed, int | float) and typed > most):
            raise ValueError(
                f"{quoted(typed)} will not do: it is from 0 to {most}, not a percentage: write 0.5 for 50%."
            )
        return typed

    return BeforeValidator(check)


def _read_ease(typed: object) -> str:
    letters = re.sub(r"[\s_-]", "", str(typed).lower())
    if letters and (name := _EASES_BY_LETTERS.get(letters.replace("ease", ""))):
        return name
    raise ValueError(f"there is no ease called {quoted(typed)}. Choose from {', '.join(EASES)}.")


def _read_move(typed: object) -> object:
    if not isinstance(typed, list | tuple) or len(typed) != 2:
        raise ValueError("give two numbers of pixels, as [right, down].")
    return typed


_Distance = Annotated[float, Field(ge=-2 * MAX_CANVAS_SIDE, le=2 * MAX_CANVAS_SIDE), _without_unit("pixels")]
_Seconds = Annotated[float, Field(ge=0, le=MAX_MOTION_SECONDS), _without_unit("seconds")]


class Motion(FileModel):
    """The pose that an element comes from or goes to, and the timing."""

    opacity: Annotated[float, Field(ge=0, le=1), _not_a_percentage(1)] = 1
    move: Annotated[tuple[_Distance, _Distance], BeforeValidator(_read_move)] = (0, 0)
    scale: Annotated[float, Field(ge=0, le=MAX_SCALE), _not_a_percentage(MAX_SCALE)] = 1
    turn: Annotated[float, Field(ge=-MAX_TURN, le=MAX_TURN), _without_unit("degrees")] = 0  # clockwise
    seconds: _Seconds = 0.4
    delay: _Seconds = 0
    ease: Annotated[str, BeforeValidator(_read_ease)] = "out"

    @model_validator(mode="before")
    @classmethod
    def _must_be_a_table_of_our_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, dict | Motion):
            raise ValueError("write it as a table, such as { opacity = 0, move = [0, 40], seconds = 0.5 }.")
        if isinstance(typed, dict):
            _refuse_other_words(typed, _OTHER_WORDS_FOR_KEYS)
        return typed

    @property
    def end(self) -> float:
        """Seconds from its cue until it is over."""
        return self.delay + self.seconds
