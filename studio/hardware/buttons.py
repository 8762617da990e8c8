"""What each button of a device does, and when its lamp is lit.

The settings give a button its action in words, such as "stop" or "pick 3".
"""

from collections.abc import Mapping

from studio.common.errors import Refused, quoted
from studio.games.interface import DIE_MOVE
from studio.games.registry import move_names
from studio.show.cards import CARD_COMMANDS
from studio.show.commands import Command, Press, Propose, Take
from studio.show.for_operator.prompts import OperatorPrompts

ButtonMap = Mapping[int, Command]

DEFAULT_BUTTONS: ButtonMap = {
    **{index: Propose(index, "pick") for index in range(1, 11)},
    11: Propose("stop"),
    12: Propose("continue"),
}

_ONE_WORD_ACTIONS: dict[str, Command] = {
    "stop": Propose("stop"),
    "continue": Propose("continue"),
    "take": Take(),
    **{press.value: press for press in Press if press is not Press.PING},
    **{name.replace("/", "-"): command for name, command in CARD_COMMANDS.items()},
}


def button_actions() -> tuple[str, ...]:
    """Lists the words for every action that a button can be given."""
    return tuple(_commands_by_action())


def words_for(command: Command | None) -> str:
    for words, candidate in _commands_by_action().items():
        if candidate == command:
            return words
    return "nothing"


def read_button_action(typed: object) -> Command:
    words = " ".join(str(typed).lower().split())
    commands = _commands_by_action()
    if words not in commands:
        moves = ", ".join(f"'{move_name} N'" for move_name in _move_names_with_die_last())
        raise Refused(f"{quoted(typed)} is not an action. Use {moves} or: {', '.join(_ONE_WORD_ACTIONS)}.")
    return commands[words]


def lit_buttons(buttons: ButtonMap, prompts: OperatorPrompts) -> frozenset[int]:
    """Gives the buttons whose press would be accepted now."""
    return frozenset(index for index, command in buttons.items() if _would_be_accepted(command, prompts))


def _move_names_with_die_last() -> list[str]:
    """Lists the kinds of move for menus and messages. The die's comes last, since buttons seldom take its place."""
    return sorted(move_names(), key=lambda move_name: move_name == DIE_MOVE)


def _commands_by_action() -> dict[str, Command]:
    commands = dict(_ONE_WORD_ACTIONS)
    highest_move = move_names()
    for move_name in _move_names_with_die_last():
        for move in range(1, highest_move[move_name] + 1):
            commands[f"{move_name} {move}"] = Propose(move, move_name)
    return commands


def _would_be_accepted(command: Command, prompts: OperatorPrompts) -> bool:
    available = prompts.available_commands
    if isinstance(command, Take):
        return "take" in available
    if isinstance(command, Press):
        return command.value in available
    if not isinstance(command, Propose):
        return any(command == CARD_COMMANDS.get(name) for name in available)
    if "reject" in available:  # A move is already pending, and the first press wins.
        return False
    if command.kind is None:  # It is "stop" or "continue".
        return command.value in available
    available_moves = [choice.move for choice in prompts.choices if choice.available]
    return command.kind in available and command.value in available_moves
