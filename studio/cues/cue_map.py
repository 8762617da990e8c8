"""The cue map of show.toml: what other gear is sent at each beat."""

import difflib
import re
from typing import Annotated, Literal

from studio.common.errors import Refused, quoted, suggest
from studio.common.user_files import ANY_CASE, ONE_OR_MORE, FileModel, read_with, setting
from studio.games.registry import beat_names, read_game_name
from studio.osc.console.feedback import Facts, example_facts, pattern_of
from studio.osc.transport.packets import build

MAX_TEXT = 200
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_NOT_IN_AN_ADDRESS_PART = re.compile(r"[^!-~]|[/#*,?\[\]{}]")


def _read_beat(typed: object) -> str:
    beat = str(typed).strip().lower()
    if beat not in beat_names():
        raise Refused(f"There is no beat called {quoted(typed)}. {suggest(beat, beat_names())}")
    return beat


def _read_template(text: str) -> str:
    """Text in which {bank} or the like stands for a fact."""
    if len(text) > MAX_TEXT or "\0" in text:
        raise Refused(f"{quoted(text)} is too long or holds a null. Keep it to {MAX_TEXT} plain characters.")
    for name in _PLACEHOLDER.findall(text):
        if pattern_of(name) not in map(pattern_of, example_facts()):
            near = difflib.get_close_matches(name.lower(), example_facts(), n=1)
            cure = suggest(name, near) if near else "See docs/osc.md."
            raise Refused(f"There is no value called {quoted(name)}. {cure}")
    return text


def _read_address(typed: object) -> str:
    address = _read_template(str(typed).strip())
    if not re.fullmatch(r"/[!-~]*", address):
        raise Refused(
            f"{quoted(typed)} is not an OSC address. Begin it with /, and give the rest as its values (`args`)."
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


class Cue(FileModel):
    on: Annotated[tuple[Annotated[str, read_with(_read_beat)], ...], ONE_OR_MORE] = setting(
        ..., "On these beats", offer="beats", min_length=1
    )
    game: Annotated[str, read_with(read_game_name)] | None = setting(None, "Only in", "Every game", offer="games")
    to: str = setting(..., "To", offer="destinations")
    send: Annotated[str, read_with(_read_address)] = setting(..., "Send", "Such as /cue/10/start")
    args: Annotated[tuple[Annotated[int | str, read_with(_read_argument)], ...], ONE_OR_MORE] = setting(
        (), "With these values", offer="values", max_length=16
    )
    # With no result to hold back, the two are the same.
    at: Annotated[Literal["take", "reveal"], ANY_CASE] = setting("reveal", "Timed from the")
    delay_ms: int = setting(0, "Delay, ms", ge=0, le=600_000)

    def packet(self, facts: Facts) -> bytes:
        """Each value is put in once and never read again, so braces in a contestant's name stay as they are."""

        def text_of(placeholder: re.Match[str]) -> str:
            return str(facts.get(placeholder[1], ""))

        def address_part_of(placeholder: re.Match[str]) -> str:
            return _NOT_IN_AN_ADDRESS_PART.sub("_", text_of(placeholder)) or "_"

        def argument_of(template: int | str) -> int | str:
            if isinstance(template, int):
                return template
            alone = _PLACEHOLDER.fullmatch(template)
            if alone:  # A value that is the whole argument keeps its type, so {bank} is an int.
                return facts.get(alone[1], "")
            return _PLACEHOLDER.sub(text_of, template)

        return build(_PLACEHOLDER.sub(address_part_of, self.send), *map(argument_of, self.args))
