"""The steps that are not play: rulings, pick-ups, the clock, printed loadings and take-overs. None sends a cue."""

from collections.abc import Callable
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.commands import (
    AppointOfficer,
    CloseGame,
    ConsoleCommand,
    EndPickUp,
    GiveReason,
    LockRemotes,
    PickUp,
    PrintLoading,
    RecallGame,
    Remark,
    SetClock,
    TakeOver,
)
from studio.show.game_history import GameHistory
from studio.show.rulings import Redraw, Ruling
from studio.show.state import ShowState, Step


def apply(state: ShowState, action: ConsoleCommand, earlier: Callable[[int], GameHistory]) -> Step:
    match action:
        case Ruling():
            history, text = action.on(state.in_hand(), state.seq)
            # A fresh draw changes nothing that can be seen.
            return Step(
                replace(state, history=history) if isinstance(action, Redraw) else _cut(state, history),
                f"Ruling: {text}",
            )
        case RecallGame(number):
            if state.unfinished:
                raise Refused("A game is being played. Finish it before ruling on an earlier one.")
            history = replace(earlier(number), closed=True, seals=())
            return Step(_cut(state, history), f"Game {number} taken in hand again")
        case CloseGame():
            history = state.in_hand()
            if state.unfinished or history.closed:
                raise Refused("Only a game that was stopped needs closing, and this one was not or is closed.")
            return Step(replace(state, history=replace(history, closed=True), pending=None), "Game closed")
        case PickUp(beat, picture=picture):
            shown = replace(state, pickup=picture, cause="pickup", beat_id=state.beat_id + 1)
            return Step(shown, f"Pick-up of entry {beat}")
        case EndPickUp():
            if not state.pickup:
                raise Refused("No pick-up is on the board.")
            return Step(_off_pickup(state), "Back to the game")
        case GiveReason(ruling, by, why):
            return Step(state, f"Entry {ruling} was ruled by {by or 'nobody named'}: {why}")
        case SetClock(jam):
            return Step(
                state.with_carried_over(jam=jam), f"Timecode set to {jam.timecode if jam else 'the time of day'}"
            )
        case AppointOfficer(name):
            if state.unfinished:
                raise Refused("A game is being played. Name the officer between games.")
            return Step(state.with_carried_over(officer=action), f"{name} set a passphrase as compliance officer")
        case PrintLoading():
            return _disclose(state, action)
        case LockRemotes(on):
            return Step(state.with_carried_over(locked=on), "Remotes locked out" if on else "Remotes let in")
        case Remark(text):
            return Step(state, text)
        case TakeOver(heard, behind):
            epoch = max(state.carried_over.epoch, heard) + 1
            lacks = f", {counted(behind, 'entry', 'entries')} behind the boards" if behind else ""
            state = state.with_carried_over(epoch=epoch, hold=state.carried_over.hold or state.unfinished)
            return Step(state, f"This console took the show over{lacks} (epoch {epoch})")


def _off_pickup(state: ShowState) -> ShowState:
    return replace(state, pickup=None, cause="ruling", beat_id=state.beat_id + 1)


def _cut(state: ShowState, history: GameHistory) -> ShowState:
    return replace(_off_pickup(state), history=history, pending=None)


def _disclose(state: ShowState, disclose: PrintLoading) -> Step:
    officer, seal, before = state.carried_over.officer, disclose.seal, state.carried_over.ahead
    if officer is None or seal is None:
        raise Refused("Only a compliance officer prints a loading. Have one set a passphrase first.")
    if disclose.ahead:
        discarded = (before,) if before and before != seal else ()
        text = f"{officer.name} printed the next game's loading. Seal {seal.digest}"
        return Step(state.with_carried_over(ahead=seal), text, opens=discarded)
    history = state.in_hand()
    text = f"{officer.name} printed the loading in play. Seal {seal.digest}"
    return Step(replace(state, history=replace(history, seals=(*history.seals[:-1], seal))), text)
