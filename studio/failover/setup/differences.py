"""Finds which of the main console's settings will not do on the spare's machine, as questions for its operator."""

import contextlib
import socket
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from studio.common.errors import Refused
from studio.failover.setup.machine_names import WEB, Instead, with_defaults
from studio.failover.setup.shared_setup import SharedSetup
from studio.hardware.ports import ports_present
from studio.osc.transport.network import BOARD_ADDRESS, is_loopback, read_address, read_sender
from studio.osc.transport.port import listen_on
from studio.settings.board_settings import NONE, WINDOW
from studio.settings.plain_data import plain_table
from studio.settings.sections import NamedThing, named_things
from studio.settings.show_settings import Settings, load_settings


class ThisMachine(NamedTuple):
    monitors: Collection[str]
    sound_devices: Collection[str]
    ports: Collection[str]
    audio_inputs: Collection[str] = ()


class Difference(NamedTuple):
    kind: str
    on_main: str
    question: str
    choices: tuple[str, ...]  # the likeliest first


def differences(setup: Mapping[str, Any], mirror: Path, machine: ThisMachine) -> list[Difference]:
    """Lists the main console's settings that will not do on this machine, each with a question for the operator.

    `setup` is what shared_setup.py has packed.
    """
    found = []
    if not mirror.parent.is_dir():
        question = f"The main console writes its mirror to {mirror}. Where is that file from this machine?"
        found.append(Difference("mirror", str(mirror), question, ()))
    equipment = with_defaults(setup.get("equipment", {}))
    for thing in named_things(equipment):
        difference = _difference_in(thing, equipment, setup.get("machine") == socket.gethostname(), machine)
        if difference and all(other[:2] != difference[:2] for other in found):
            found.append(difference)
    return found


def unanswered(setup: SharedSetup, settings: Settings) -> list[str]:
    """Lists the questions about ports and addresses that a kit would ask here, and that nobody has answered.

    A board reports a missing monitor or sound device for itself.
    """
    if settings.spare is None or setup.is_from_this_machine():
        return []
    equipment = with_defaults(setup.equipment)
    in_use = {(thing.kind, thing.value) for thing in named_things(with_defaults(plain_table(settings)))}
    things = [
        thing
        for thing in named_things(equipment)
        if thing.kind in ("port", "interface", "address")
        and (thing.kind, thing.value) in in_use
        and thing.value not in settings.spare.instead.get(thing.kind, {})
    ]
    machine = ThisMachine((), (), list(ports_present()) if things else ())
    return [found.question for thing in things if (found := _difference_in(thing, equipment, False, machine))]


def earlier_answers(shows: Iterable[Path]) -> Instead:
    """Gives the answers stored in the first of these shows that is a spare's. Tomorrow's will mostly be the same."""
    for folder in shows:
        with contextlib.suppress(Refused):
            spare = load_settings(folder).spare
            if spare:
                return spare.instead
    return {}


def _difference_in(thing: NamedThing, equipment: Any, is_same_machine: bool, machine: ThisMachine) -> Difference | None:
    value = thing.value
    whose = thing.whose
    choices: tuple[str, ...]
    if thing.kind == "monitor" and value not in (WINDOW, NONE) and not _is_among(value, machine.monitors):
        question, choices = f"{whose} is on the monitor {value}. Which is it here?", (*machine.monitors, WINDOW)
    elif thing.kind == "sound" and value != "default" and not _is_among(value, machine.sound_devices):
        question, choices = f"{whose} plays through {value}. Which is it here?", ("default", *machine.sound_devices)
    elif thing.kind == "input" and value not in machine.audio_inputs:
        question, choices = (
            f"{whose} comes in on {value}. Which input will it use here?",
            (*machine.audio_inputs, value),
        )
    elif thing.kind == "port" and ":" not in value and not _is_among(value, machine.ports) and not Path(value).exists():
        question, choices = f"{whose} is plugged into {value}. Which port will it use here?", (*machine.ports, value)
    elif thing.kind == "listen" and not _can_listen_on(value):
        address = read_address(value)
        later = (f"{address.host}:{port}" for port in range(address.port + 10, min(address.port + 100, 2**16), 10))
        other = next(filter(_can_listen_on, later), "") if is_same_machine else f"0.0.0.0:{address.port}"
        question, choices = f"Commands cannot arrive at {value} here. Where should they?", (other,)
        if thing.key == WEB:
            question = f"{whose} cannot be served at {value} here. Where should it be?"
    elif thing.kind == "interface" and not _can_listen_on(f"{value}:0"):
        question, choices = f"{whose} is reached from the main console's {value}. What is this machine's address?", ()
    elif thing.kind == "address" and not is_same_machine and _is_on_the_main_machine(value, equipment):
        question, choices = (
            f"{whose} is on the main console's own machine, at {value}. Where is it from here?",
            (value,),
        )
    else:
        return None
    return Difference(thing.kind, value, question, choices)


def _is_among(name: str, names: Collection[str]) -> bool:
    return any(name.casefold() in other.casefold() for other in names)


def _can_listen_on(address: str) -> bool:
    """Says whether this machine has the address, and it is free. The port is closed before anybody is heard."""
    try:
        listen_on(read_address(address), [read_sender("127.0.0.1")], tcp=True).close()
    except Refused:
        return False
    return True


def _is_on_the_main_machine(address: str, equipment: Any) -> bool:
    """Says whether an address is of gear on the main console's own machine.

    A board that the console starts does not count, because the spare starts its own.
    """
    own_boards = [board.get("listen", str(BOARD_ADDRESS)) for board in equipment.get("board", ())]
    host = read_address(address).host
    return (is_loopback(host) or host == "localhost") and address not in own_boards
