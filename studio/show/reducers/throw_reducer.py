"""The steps of a throw that waits, is used or is set aside. They are as pure as those in reducer.py."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.show.state import Pending, ShowState, Step
from studio.show.throws import KeepThrow, SetAside, Throw, ThrowCommand, UseThrow


def reduce_throw(state: ShowState, command: ThrowCommand) -> Step:
    throw = command.throw
    if throw is None:
        raise Refused("No throw is waiting.")
    others = [other for other in state.waiting_throws if other != throw]
    match command:
        case KeepThrow(because=because, is_before_start=True) if state.standing_by:
            loaded = replace(state.standing_by, throws=(*state.standing_by.throws, throw))
            return Step(replace(state, standing_by=loaded), f"{throw} {because}")
        case KeepThrow(because=because):
            if state.pending and state.pending.seq == throw.seq:
                state = replace(state, pending=None)
            return Step(_with_waiting(state, [*others, throw]), f"{throw} {because}")
        case UseThrow():
            if throw not in state.waiting_throws:
                raise Refused("That throw is no longer waiting. Look again.")
            state.playable_game().read_move(throw.move)  # This refuses one that is not due.
            used = replace(_with_waiting(state, others), pending=Pending(throw.move, throw.source, throw.seq))
            return Step(used, f"{throw}, of entry {throw.seq}, is pending")
        case SetAside(instead=instead):
            summary = f"{throw} was set aside" + (f", for {instead}" if instead else "")
            return Step(_with_waiting(state, others), summary)


def _with_waiting(state: ShowState, throws: list[Throw]) -> ShowState:
    in_order = tuple(sorted(throws, key=lambda throw: throw.seq))
    return replace(state, history=replace(state.in_hand(), waiting_throws=in_order))
