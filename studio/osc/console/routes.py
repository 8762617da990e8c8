"""Turns an OSC message into a command. Addresses match exactly, so a pattern never fires one."""

from typing import Literal

from studio.common.errors import Refused, quoted
from studio.games.registry import GAMES, move_names
from studio.games.rule_files import read_loading
from studio.osc.addresses import ACK, CUE, NOTE, NOW, PHOTO, QUERY, REPLY, START, STATE, TAKE_AT, TRAFFIC
from studio.osc.transport.packets import Message
from studio.show.asides import Note
from studio.show.cards import CARD_COMMANDS
from studio.show.commands import AdjustOutputs, Command, LoadNextGame, Press, Propose, Start, Take

TRIGGERS: dict[str, Command] = {
    "/studio/stop": Propose("stop"),
    "/studio/continue": Propose("continue"),
    "/studio/take": Take(),
    "/studio/standby": LoadNextGame(),
    "/studio/mute": AdjustOutputs("mute", True),
    "/studio/unmute": AdjustOutputs("mute", False),
    **{f"/studio/{press}": press for press in Press},
    **{f"/studio/{name}": command for name, command in CARD_COMMANDS.items()},
}
SETTINGS: dict[str, Literal["host_text", "level"]] = {"/studio/host-text": "host_text", "/studio/level": "level"}


def wants_reply(address: str) -> bool:
    """Says whether an address is one for a command, and so gets a reply.

    Other programs' addresses and our own outgoing ones get no answer, so that no loop can form.
    """
    ours = address in (STATE, PHOTO, ACK, QUERY, REPLY, TRAFFIC) or address.startswith((CUE, NOW))
    return address.startswith("/studio/") and not ours


def is_pressed(arguments: tuple[object, ...]) -> bool:
    """Says whether a trigger was pressed, and not released. Control surfaces send 1 on press and 0 on release."""
    if arguments not in ((), (0,), (1,)):  # Python counts 0.0, 1.0, false and true as equal to these.
        raise Refused("This address is a trigger. Send it with no argument, or with 1.")
    return arguments != (0,)


def wants_repeats(arguments: tuple[object, ...]) -> bool:
    """Says whether a monitor asks for the repeated states and feedback too."""
    if arguments not in ((), ("all",)):
        raise Refused('This address takes no argument, or "all".')
    return bool(arguments)


def command_for(message: Message) -> Command | None:
    """Gives the command that a message asks for, or None for a button's release, which is ignored."""
    address, arguments = message
    if address in TRIGGERS:
        return TRIGGERS[address] if is_pressed(arguments) else None
    game = address.removeprefix(START)
    if game in GAMES:
        return _start(game, arguments)
    if address in SETTINGS:
        return AdjustOutputs(SETTINGS[address], _one_value(arguments))
    if address == NOTE:
        return _note(arguments)
    if address == TAKE_AT:
        seq = _one_value(arguments)
        if isinstance(seq, str) and not (seq.isdecimal() and len(seq) < 16):
            raise Refused(f"{quoted(seq)} is not a seq. Send the number from the latest state.")
        return Take(int(seq))
    for kind in move_names():
        if address == f"/studio/{kind}":
            return Propose(_not_a_decision(_one_value(arguments), kind), kind)
        value = address.removeprefix(f"/studio/{kind}/")
        if value.isalnum():
            return Propose(_not_a_decision(value, kind), kind) if is_pressed(arguments) else None
    raise Refused("There is no such address. Addresses match exactly; docs/osc.md lists them.")


def _start(game: str, arguments: tuple[object, ...]) -> Start | None:
    match arguments:
        case (str(contestant),):
            return Start(game, contestant)
        case (str(contestant), str(loading)):
            return Start(game, contestant, read_loading(loading))
        case () | (0 | 1,):
            return Start(game) if is_pressed(arguments) else None
    raise Refused("A start takes no argument, or the contestant as a string, and then perhaps a loading.")


def _note(arguments: tuple[object, ...]) -> Note:
    match arguments:
        case (str(text),) if text.split():
            return Note(text)
    raise Refused("A note needs its text, as one string.")


def _one_value(arguments: tuple[object, ...]) -> int | str:
    match arguments:
        case (int(value) | str(value),) if not isinstance(value, bool):
            return value
        case (float(number),) if number.is_integer():
            return int(number)
    raise Refused("This address needs one value: an int, a whole float or a string.")


def _not_a_decision(value: int | str, kind: str) -> int | str:
    if str(value).strip().lower() in ("stop", "continue"):
        raise Refused(f"That is not a {kind}. Send /studio/stop or /studio/continue.")
    return value
