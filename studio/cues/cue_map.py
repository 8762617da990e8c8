"""The cue map of show.toml: what other gear is sent at each beat."""

import re
from typing import Annotated, Literal

from pydantic import Field

from studio.common.errors import Refused, quoted, suggest
from studio.common.user_files import ANY_CASE, ONE_OR_MORE, FileModel, read_with
from studio.games.registry import GAMES, read_game_name
from studio.osc.console.feedback import Facts, example_facts, pattern_of
from studio.osc.transport.network import Address, read_destination
from studio.osc.transport.packets import build
from studio.show.public_view import View

_MOVES = tuple(rules.move_beat for rules in GAMES.values())
_PLAYED = (
    "start",
    *_MOVES,
    *(rules.settle_beat for rules in GAMES.values()),
    "offer",
    "continue",
    "stop",
    "win",
    "lose",
)
BEATS = (*_PLAYED, *(f"demo-{beat}" for beat in _PLAYED))
MAX_TEXT = 200
_VALUE = re.compile(r"\{([^{}]*)\}")
_NOT_IN_AN_ADDRESS = re.compile(r"[^!-~]|[#*,?\[\]{}]")


def reveal_seconds(view: View, cues: tuple[str, ...]) -> float:
    """How long the board holds back the result of the TAKE that gave these cues."""
    return float(view["reveal_ms"]) / 1000 if cues and cues[0].removeprefix("demo-") in _MOVES else 0.0


def _read_beat(typed: object) -> str:
    if (beat := str(typed).strip().lower()) not in BEATS:
        raise Refused(f"There is no beat called {quoted(typed)}. {suggest(beat, BEATS)}")
    return beat


def _read_template(text: str) -> str:
    if len(text) > MAX_TEXT or "\0" in text:
        raise Refused(f"{quoted(text)} is too long or holds a null. Keep it to {MAX_TEXT} plain characters.")
    for name in _VALUE.findall(text):
        if pattern_of(name) not in map(pattern_of, example_facts()):
            near = suggest(name, example_facts())
            raise Refused(f"There is no value called {quoted(name)}. {near if 'mean' in near else 'See docs/osc.md.'}")
    return text


def _read_address(typed: object) -> str:
    address = _read_template(str(typed).strip())
    if not re.fullmatch(r"/[!-~]*", address):
        raise Refused(
            f"{quoted(typed)} is not an OSC address. Begin it with /, and put what follows a space in `args`."
        )
    if address.startswith("/studio/"):
        raise Refused("A cue cannot command a console, or a rehearsal could reach a live game. Use another address.")
    return address


def _read_argument(typed: object) -> int | str:
    if isinstance(typed, str):
        return _read_template(typed)
    if isinstance(typed, int | float) and abs(typed) < 2**31 and typed == int(typed):
        return int(typed)
    raise Refused(f"{quoted(typed)} cannot be sent. Give a whole number of up to 9 digits, or text in quotes.")


class CueDestination(FileModel):
    address: Annotated[Address, read_with(read_destination)]
    rehearsal: bool = False


class Cue(FileModel):
    on: Annotated[tuple[Annotated[str, read_with(_read_beat)], ...], ONE_OR_MORE, Field(min_length=1)]
    game: Annotated[str, read_with(read_game_name)] | None = None
    to: str
    send: Annotated[str, read_with(_read_address)]
    args: Annotated[tuple[Annotated[int | str, read_with(_read_argument)], ...], ONE_OR_MORE, Field(max_length=16)] = ()
    at: Annotated[Literal["take", "reveal"], ANY_CASE] = "reveal"  # which is the TAKE, for a beat with no result
    delay_ms: int = Field(0, ge=0, le=600_000)

    def packet(self, facts: Facts) -> bytes:
        """A value is put in once, and never read again, so a contestant's name stays text."""

        def argument(template: int | str) -> int | str:
            if isinstance(template, int):
                return template
            whole = _VALUE.fullmatch(template)
            return facts.get(whole[1], "") if whole else _VALUE.sub(lambda name: str(facts.get(name[1], "")), template)

        def part(name: re.Match[str]) -> str:
            return _NOT_IN_AN_ADDRESS.sub("_", str(facts.get(name[1], ""))).replace("/", "_") or "_"

        return build(_VALUE.sub(part, self.send), *map(argument, self.args))
