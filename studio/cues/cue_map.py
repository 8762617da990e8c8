"""The cue map of show.toml: what other gear is sent at each beat."""

import difflib
import re
from typing import Annotated, Literal

from studio.common.errors import Refused, quoted, suggest
from studio.common.files.user_files import ANY_CASE, ONE_OR_MORE, FileModel, KeyProblem, read_with, setting
from studio.cues.destinations import CueDestination, Escape
from studio.cues.text_lines import escaped
from studio.games.registry import beat_names, read_game_name
from studio.osc.console.feedback import Facts, example_facts, pattern_of
from studio.osc.transport.packets import build

Argument = int | float | str

MAX_TEXT = 200
MAX_LINE = 1000
_PLACEHOLDER = re.compile(r'\{([^{}"]*)\}')  # Braces around a quotation mark are JSON, and are left alone.
_NOT_IN_AN_ADDRESS_PART = re.compile(r"[^!-~]|[/#*,?\[\]{}]")


def _read_beat(typed: object) -> str:
    beat = str(typed).strip().lower()
    if beat not in beat_names():
        raise Refused(f"There is no beat called {quoted(typed)}. {suggest(beat, beat_names())}")
    return beat


def _read_template(text: str, limit: int = MAX_TEXT) -> str:
    """Checks a text in which {bank} or the like stands for a fact."""
    if len(text) > limit or "\0" in text:
        raise Refused(f"{quoted(text)} is too long or holds a null. Keep it to {limit} plain characters.")
    for name in _PLACEHOLDER.findall(text):
        if pattern_of(name) not in map(pattern_of, example_facts()):
            near = difflib.get_close_matches(name.lower(), example_facts(), n=1)
            cure = suggest(name, near) if near else "See docs/osc.md."
            raise Refused(f"There is no value called {quoted(name)}. {cure}")
    return text


def _read_send(typed: object) -> str:
    return _read_template(str(typed).strip(), MAX_LINE)


def _read_argument(typed: object) -> Argument:
    """Reads one value of a cue's message.

    A whole number is sent as an int, even if it is written as 1.0. `{ float = 1 }` makes it a float.
    """
    match typed:
        case str():
            return _read_template(typed)
        case int() | float() if abs(typed) < 2**31:
            return int(typed) if typed == int(typed) else typed
        case {"float": int() | float() as number, **others} if abs(number) < 2**31 and not others:
            return float(number)
    raise Refused(
        f"{quoted(typed)} cannot be sent. Give a number of up to 9 whole digits, {{ float = 1 }}, or text in quotes."
    )


class Cue(FileModel):
    on: Annotated[tuple[Annotated[str, read_with(_read_beat)], ...], ONE_OR_MORE] = setting(
        ..., "On these beats", offer="beats", min_length=1
    )
    game: Annotated[str, read_with(read_game_name)] | None = setting(
        None, "Only in", "Every game", offer="games", is_rare=True
    )
    to: str = setting(..., "To", offer="destinations")
    send: Annotated[str, read_with(_read_send)] = setting(..., "Send", "Such as /cue/10/start, or a line of text")
    args: Annotated[tuple[Annotated[Argument, read_with(_read_argument)], ...], ONE_OR_MORE] = setting(
        (), "With these values", offer="values", max_length=16
    )
    # At a beat with no result to hold back, "take" and "reveal" are the same moment.
    at: Annotated[Literal["take", "reveal"], ANY_CASE] = setting("reveal", "Timed from the", is_rare=True)
    delay_ms: int = setting(0, "Delay, ms", ge=0, le=600_000, is_rare=True)

    def problem_with(self, destination: CueDestination) -> KeyProblem | None:
        """Says what is wrong with sending this cue by the destination's protocol, or gives None."""
        if not destination.takes_cues:
            cure = "Send the cue to a destination whose protocol is osc, osc-tcp or text."
            return KeyProblem("to", f"{destination.protocol} carries only the levels of fixtures. {cure}")
        if destination.protocol == "text":
            if not self.send or not self.send.isprintable():
                return KeyProblem("send", "give one line of plain text. Its CR LF is added for you.")
            if self.args:
                return KeyProblem("args", "a line of text takes none. Put each value in the line, as {bank}.")
        elif not re.fullmatch(r"/[!-~]*", self.send):
            cure = "Begin it with /, and give the rest as its values (`args`)."
            return KeyProblem("send", f"{quoted(self.send)} is not an OSC address. {cure}")
        elif self.send.startswith("/studio/"):
            cure = "Use another address."
            return KeyProblem("send", f"a cue cannot command a console, or a rehearsal could reach a live game. {cure}")
        return None

    def message(self, facts: Facts, destination: CueDestination) -> bytes:
        """Builds the OSC packet or the line of text, with the facts filled in.

        Each value is put in once and never read again, so braces in a contestant's name stay as they are.
        """
        return self._line(facts, destination.escape) if destination.protocol == "text" else self._packet(facts)

    def _line(self, facts: Facts, escape: Escape) -> bytes:
        def text_of(placeholder: re.Match[str]) -> str:
            return escaped(str(facts.get(placeholder[1], "")), escape, self.send[: placeholder.start()])

        return _PLACEHOLDER.sub(text_of, self.send).encode()

    def _packet(self, facts: Facts) -> bytes:
        def text_of(placeholder: re.Match[str]) -> str:
            return str(facts.get(placeholder[1], ""))

        def address_part_of(placeholder: re.Match[str]) -> str:
            return _NOT_IN_AN_ADDRESS_PART.sub("_", text_of(placeholder)) or "_"

        def argument_of(template: Argument) -> Argument:
            if not isinstance(template, str):
                return template
            alone = _PLACEHOLDER.fullmatch(template)
            if alone:  # A value that is the whole argument keeps its type, so {bank} is an int.
                return facts.get(alone[1], "")
            return _PLACEHOLDER.sub(text_of, template)

        return build(_PLACEHOLDER.sub(address_part_of, self.send), *map(argument_of, self.args))
