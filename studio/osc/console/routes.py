"""Turns an OSC message into a command. Addresses match exactly, so a pattern never fires one."""

from typing import Literal

from studio.common.errors import Refused, quoted
from studio.games.registry import GAMES
from studio.games.rule_files import read_loading
from studio.osc.addresses import ACK, CUE, MONITOR, NOW, QUERY, REPLY, START, STATE, SUBSCRIBE, TAKE_AT, TRAFFIC
from studio.osc.transport.packets import Message
from studio.show.commands import AdjustOutputs, Command, Press, Propose, Start, Take

TRIGGERS: dict[str, Command] = {
    "/studio/stop": Propose("stop"),
    "/studio/continue": Propose("continue"),
    "/studio/take": Take(),
    "/studio/mute": AdjustOutputs("mute", True),
    "/studio/unmute": AdjustOutputs("mute", False),
    **{f"/studio/{press}": press for press in Press},
}
_SETTINGS: dict[str, Literal["host_text", "level"]] = {"/studio/host-text": "host_text", "/studio/level": "level"}
_STARTS = {START + game: game for game in GAMES}
_MOVES: tuple[Literal["roll", "pick"], ...] = ("roll", "pick")
COMMANDS = (
    *(*TRIGGERS, *_STARTS, *_SETTINGS, TAKE_AT, SUBSCRIBE, MONITOR),
    *(f"/studio/{kind}{value}" for kind in _MOVES for value in ("", "/N")),
)
"""Every address that a console obeys. N stands for a value."""


def wants_reply(address: str) -> bool:
    """Other programs' addresses and our own outgoing ones get no answer, so that no loop can form."""
    ours = address in (STATE, ACK, QUERY, REPLY, TRAFFIC) or address.startswith((CUE, NOW))
    return address.startswith("/studio/") and not ours


def is_pressed(arguments: tuple[object, ...]) -> bool:
    """Control surfaces send 1 on press and 0 on release."""
    if arguments not in ((), (0,), (1,)):  # which takes in 0.0, 1.0, false and true
        raise Refused("This address is a trigger. Send it with no argument, or with 1.")
    return arguments != (0,)


def wants_repeats(arguments: tuple[object, ...]) -> bool:
    if arguments not in ((), ("all",)):
        raise Refused('This address takes no argument, or "all".')
    return bool(arguments)


def command_for(message: Message) -> Command | None:
    """None is a button's release."""
    address, arguments = message.address, message.arguments
    if address in TRIGGERS:
        return TRIGGERS[address] if is_pressed(arguments) else None
    if address in _STARTS:
        return _start(_STARTS[address], arguments)
    if address in _SETTINGS:
        return AdjustOutputs(_SETTINGS[address], _value(arguments))
    if address == TAKE_AT:
        seq = _value(arguments)
        if isinstance(seq, str) and not (seq.isdecimal() and len(seq) < 16):
            raise Refused(f"{quoted(seq)} is not a seq. Send the number from the latest state.")
        return Take(int(seq))
    for kind in _MOVES:
        if address == f"/studio/{kind}":
            return Propose(_move(_value(arguments)), kind)
        value = address.removeprefix(f"/studio/{kind}/")
        if value.isalnum():
            return Propose(_move(value), kind) if is_pressed(arguments) else None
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


def _value(arguments: tuple[object, ...]) -> int | str:
    match arguments:
        case (int(value) | str(value),) if not isinstance(value, bool):
            return value
        case (float(number),) if number.is_integer():
            return int(number)
    raise Refused("This address needs one value: an int, a whole float or a string.")


def _move(value: int | str) -> int | str:
    if str(value).strip().lower() in ("stop", "continue"):
        raise Refused("That is not a roll or a pick. Send /studio/stop or /studio/continue.")
    return value
