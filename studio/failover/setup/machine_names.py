"""Translates equipment between the main console's terms and this machine's.

The two have the same boards and devices, but call their monitors, ports and the like by other names. `Instead` holds
those: the answers to a kit, and whatever has been learnt since from changes that were made on this machine.
"""

import copy
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from studio.failover.setup.shared_setup import SharedSetup, Values, equipment_in, flat
from studio.osc.transport.network import BOARD_ADDRESS, CONSOLE_ADDRESS, is_loopback, read_address
from studio.settings.sections import NamedThing, named_things
from studio.settings.show_settings import Settings

Instead = dict[str, dict[str, str]]
"""This machine's values, by the kind of setting and then by the main console's value that each replaces."""

LISTEN = "osc.listen"
WEB = "web"
_OF_ONE_MACHINE = ("monitor", "sound", "input", "port", "listen", "interface")


def for_this_machine(equipment: Mapping[str, Any], instead: Instead) -> dict[str, Any]:
    ours = with_defaults(equipment)
    for thing in named_things(ours):
        thing.rename(_here(thing, instead))
    return ours


def for_the_main_console(key: str, value: Any, before: Any, instead: Instead) -> Any:
    """Undoes `for_this_machine` on one value of a set-up. `before` is what the main console last had for it."""
    data = equipment_in({key: value})
    on_main = {(kind, here): name for kind, answers in instead.items() for name, here in answers.items()}
    for here, there in _pairs(key, data, before, instead):
        is_unchanged = there and _here(there, instead) == here.value
        here.rename(there.value if there and is_unchanged else on_main.get((here.kind, here.value), here.value))
    return flat(data).get(key)


def answers_in(key: str, value: Any, on_main: Any, instead: Instead) -> Instead:
    """Finds the monitors, ports and the like that this machine's value has where the main console's has others."""
    pairs = [(here, there) for here, there in _pairs(key, equipment_in({key: value}), on_main, instead) if there]
    answers: Instead = {}
    for here, there in pairs:
        # An answer applies wherever the main console has that value, so it must be right for all of those places.
        alike = {other.value for other, its in pairs if (its.kind, its.value) == (there.kind, there.value)}
        if here.kind in _OF_ONE_MACHINE and _here(there, instead) != here.value and len(alike) == 1:
            answers.setdefault(here.kind, {})[there.value] = here.value
    return answers


def listening_here(equipment: Values, setup: SharedSetup, settings: Settings) -> dict[str, str]:
    """Gives where this console should listen, if the other's address cannot do and nobody has said."""
    address = read_address(equipment.get(LISTEN) or CONSOLE_ADDRESS)
    if settings.spare is None or (setup.is_from_this_machine() and address.port):
        return {str(address): str(settings.osc.listen)}
    return {} if is_loopback(address.host) else {str(address): f"0.0.0.0:{address.port}"}


def serving_here(equipment: Values, setup: SharedSetup, settings: Settings) -> dict[str, str]:
    """Gives where this console should serve the gallery's page, if the other's address is one of its own machine's."""
    if not equipment.get(WEB) or setup.is_from_this_machine():
        return {}
    address = read_address(equipment[WEB])
    return {} if is_loopback(address.host) or address == settings.web else {str(address): f"0.0.0.0:{address.port}"}


def with_defaults(equipment: Mapping[str, Any]) -> dict[str, Any]:
    """Copies the equipment with the default addresses spelt out, since those may not do here either."""
    whole = copy.deepcopy(dict(equipment))
    whole["osc"] = {"listen": str(CONSOLE_ADDRESS), "send": [str(BOARD_ADDRESS)]} | whole.get("osc", {})
    return whole


def _here(thing: NamedThing, instead: Instead) -> str:
    return instead.get(thing.kind, {}).get(thing.value, thing.value)


def _pairs(
    key: str, here: dict[str, Any], on_main: Any, instead: Instead
) -> Iterator[tuple[NamedThing, NamedThing | None]]:
    """Pairs each thing that `here` names with the main console's for the same purpose, if that is plain.

    It goes by the name of its board or device, then by its value, and then by being the only one of its kind left.
    """
    on_main = on_main or (str(CONSOLE_ADDRESS) if key == LISTEN else None)
    ours, theirs = _things_in(here), _things_in(equipment_in({key: on_main}))
    marks: tuple[Callable[[NamedThing, str], object], ...] = (
        lambda thing, value: (thing.kind, thing.whose, thing.key if isinstance(thing.key, str) else value),
        lambda thing, value: (thing.kind, value),
        lambda thing, value: thing.kind,
    )
    for mark_of in marks:
        our_marks = [mark_of(thing, thing.value) for thing in ours]
        their_marks = [mark_of(thing, _here(thing, instead)) for thing in theirs]
        their_counts = Counter(their_marks)
        plain = {mark for mark, count in Counter(our_marks).items() if count == their_counts[mark] == 1}
        yield from [(ours[our_marks.index(mark)], theirs[their_marks.index(mark)]) for mark in plain]
        ours = [thing for thing, mark in zip(ours, our_marks, strict=True) if mark not in plain]
        theirs = [thing for thing, mark in zip(theirs, their_marks, strict=True) if mark not in plain]
    yield from ((thing, None) for thing in ours)


def _things_in(data: dict[str, Any]) -> list[NamedThing]:
    """Lists what the data really names. `named_things` also gives the defaults of keys that it lacks."""
    return [thing for thing in named_things(data) if isinstance(thing.holder, list) or thing.key in thing.holder]
