"""The steps that are not play: rulings, pick-ups, the clock, printed loadings and take-overs. None sends a cue."""

from collections.abc import Callable
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.commands import (
    Business,
    Close,
    Disclose,
    EndPickUp,
    Explain,
    Lock,
    Officer,
    PickUp,
    Recall,
    Remark,
    SetClock,
    TakeOver,
)
from studio.show.game_history import Play
from studio.show.rulings import Redraw, Ruling
from studio.show.state import ShowState, Step


def apply(state: ShowState, action: Business, earlier: Callable[[int], Play]) -> Step:
    match action:
        case Ruling():
            play, text = action.on(state.in_hand(), state.seq)
            # A fresh draw changes nothing that can be seen.
            return Step(
                replace(state, play=play) if isinstance(action, Redraw) else _cut(state, play), f"Ruling: {text}"
            )
        case Recall(number):
            if state.unfinished:
                raise Refused("A game is being played. Finish it before ruling on an earlier one.")
            play = replace(earlier(number), closed=True, seals=())
            return Step(_cut(state, play), f"Game {number} taken in hand again")
        case Close():
            play = state.in_hand()
            if state.unfinished or play.closed:
                raise Refused("Only a game that was stopped needs closing, and this one was not or is closed.")
            return Step(replace(state, play=replace(play, closed=True), pending=None), "Game closed")
        case PickUp(beat, picture=picture):
            shown = replace(state, pickup=picture, cause="pickup", beat_id=state.beat_id + 1)
            return Step(shown, f"Pick-up of entry {beat}")
        case EndPickUp():
            if not state.pickup:
                raise Refused("No pick-up is on the board.")
            return Step(_off_pickup(state), "Back to the game")
        case Explain(ruling, by, why):
            return Step(state, f"Entry {ruling} was ruled by {by or 'nobody named'}: {why}")
        case SetClock(jam):
            return Step(state.with_standing(jam=jam), f"Timecode set to {jam.timecode if jam else 'the time of day'}")
        case Officer(name):
            if state.unfinished:
                raise Refused("A game is being played. Name the officer between games.")
            return Step(state.with_standing(officer=action), f"{name} set a passphrase as compliance officer")
        case Disclose():
            return _disclose(state, action)
        case Lock(on):
            return Step(state.with_standing(locked=on), "Remotes locked out" if on else "Remotes let in")
        case Remark(text):
            return Step(state, text)
        case TakeOver(heard, behind):
            epoch = max(state.standing.epoch, heard) + 1
            lacks = f", {counted(behind, 'entry', 'entries')} behind the boards" if behind else ""
            state = state.with_standing(epoch=epoch, hold=state.standing.hold or state.unfinished)
            return Step(state, f"This console took the show over{lacks} (epoch {epoch})")


def _off_pickup(state: ShowState) -> ShowState:
    return replace(state, pickup=None, cause="ruling", beat_id=state.beat_id + 1)


def _cut(state: ShowState, play: Play) -> ShowState:
    return replace(_off_pickup(state), play=play, pending=None)


def _disclose(state: ShowState, disclose: Disclose) -> Step:
    officer, seal, before = state.standing.officer, disclose.seal, state.standing.ahead
    if officer is None or seal is None:
        raise Refused("Only a compliance officer prints a loading. Have one set a passphrase first.")
    if disclose.ahead:
        discarded = (before,) if before and before != seal else ()
        text = f"{officer.name} printed the next game's loading. Seal {seal.digest}"
        return Step(state.with_standing(ahead=seal), text, opens=discarded)
    play = state.in_hand()
    text = f"{officer.name} printed the loading in play. Seal {seal.digest}"
    return Step(replace(state, play=replace(play, seals=(*play.seals[:-1], seal))), text)
