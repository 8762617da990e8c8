"""What each button of a device does, and so when its lamp is lit."""

import re
from collections.abc import Mapping

from studio.common.errors import Refused, quoted
from studio.games.chest import MAX_CHESTS
from studio.games.interface import DIE_FACES
from studio.show.commands import Command, Press, Propose, Take
from studio.show.prompts import OperatorPrompts

ButtonMap = Mapping[int, Command]

DEFAULT_BUTTONS: ButtonMap = {
    **{index: Propose(index, "pick") for index in range(1, 11)},
    11: Propose("stop"),
    12: Propose("continue"),
}

_BY_WORD: dict[str, Command] = {
    "stop": Propose("stop"),
    "continue": Propose("continue"),
    "take": Take(),
    **{press.value: press for press in Press if press is not Press.PING},
}


ACTIONS = (*_BY_WORD, *(f"pick {n}" for n in range(1, MAX_CHESTS + 1)), *(f"roll {face}" for face in DIE_FACES))


def words_for(command: Command | None) -> str:
    return next((words for words in ACTIONS if read_button_action(words) == command), "nothing")


def read_button_action(typed: object) -> Command:
    words = " ".join(str(typed).lower().split())
    if words in ACTIONS and (found := re.fullmatch(r"(roll|pick) (\d+)", words)):
        return Propose(int(found[2]), "roll" if found[1] == "roll" else "pick")
    if words not in _BY_WORD:
        raise Refused(f"{quoted(typed)} is not an action. Use 'pick N', 'roll N' or: {', '.join(_BY_WORD)}.")
    return _BY_WORD[words]


def lit_buttons(buttons: ButtonMap, prompts: OperatorPrompts) -> frozenset[int]:
    """The buttons whose press would count now."""
    return frozenset(index for index, command in buttons.items() if _counts(command, prompts))


def _counts(command: Command, prompts: OperatorPrompts) -> bool:
    if not isinstance(command, Propose):
        return ("take" if isinstance(command, Take) else str(command)) in prompts.available_commands
    if "reject" in prompts.available_commands:  # something is pending, and the first press wins
        return False
    if command.kind is None:
        return command.value in prompts.available_commands
    return command.kind in prompts.available_commands and any(
        c.available and c.move == command.value for c in prompts.choices
    )
