"""The steps that only the console may ask for: rulings, pick-ups, the clock, printed loadings and take-overs.

They are as pure as those in reducer.py. None sends a cue, except a pick-up that was asked to fire its cues.
"""

from collections.abc import Callable
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import counted
from studio.games.game import Game
from studio.show.console_commands import (
    AppointOfficer,
    CloseGame,
    ConsoleCommand,
    EndPickUp,
    GiveReason,
    HandOver,
    LockRemotes,
    OpenSeals,
    PickUp,
    PlayPickUp,
    PrintLoading,
    RecallGame,
    Remark,
    ReplaceOfficer,
    RestoreReading,
    ReturnToGame,
    SetClock,
    TakeOver,
    VisitGame,
)
from studio.show.doubts import AdoptGame, SettleDoubt
from studio.show.game_history import Beat, GameHistory
from studio.show.loadings import DiscardLoading
from studio.show.looks import AirLooks
from studio.show.rule_changes import ChangeRules
from studio.show.rulings import Redraw, Ruling, describe_cost
from studio.show.state import Pending, ShowState, Step

FINISH_FIRST = "A game is being played. Finish it before ruling on an earlier one."

FindGame = Callable[[int], ShowState]
"""The type of a function that gives the state in which a game was left, by its number, or raises `Refused`."""


def reduce_console_command(state: ShowState, action: ConsoleCommand, find_game: FindGame) -> Step:
    match action:
        case Ruling():
            return _rule(state, action)
        case RecallGame(number):
            return Step(_cut_to(state, _earlier_game(state, action, find_game)), f"Game {number} taken in hand again")
        case VisitGame(number, away_from):
            history = _earlier_game(state, action, find_game)
            visit = ShowState(state.seq, state.beat_id, history, "ruling", carried_over=state.carried_over)
            return Step(replace(visit, away_from=away_from), f"Turned to game {number}, off air")
        case ReturnToGame(number):
            as_left = replace(find_game(number), seq=state.seq, carried_over=state.carried_over)
            return Step(as_left, f"Turned back to game {number}")
        case CloseGame():
            history = state.in_hand()
            if state.unfinished or history.closed:
                raise Refused("Only a game that was stopped needs closing, and this one was not or is closed.")
            return Step(replace(state, history=replace(history, closed=True), pending=None), "Game closed")
        case PickUp(beat):
            shown = replace(state, pickup=action, cause="pickup", beat_id=state.beat_id + 1)
            return Step(shown, f"Pick-up of entry {beat}" + (f" ({action.beat_text})" if action.beat_text else ""))
        case PlayPickUp():
            if not state.pickup or not state.pickup.waits:
                raise Refused("No pick-up is waiting.")
            shown = replace(state, pickup=replace(state.pickup, waits=False), beat_id=state.beat_id + 1)
            summary = "Pick-up played, with its cues" if state.pickup.cues else "Pick-up played"
            return Step(shown, summary, cues=state.pickup.cues)
        case RestoreReading(move, source):
            if state.pending is None:
                raise Refused("Nothing is pending, so there is nothing to reject.")
            summary = f"Rejected {state.name_move(state.pending.move)}. Back to {state.name_move(move)} from {source}"
            return Step(replace(state, pending=Pending(move, source, state.seq)), summary)
        case EndPickUp():
            if not state.pickup:
                raise Refused("No pick-up is on the board.")
            return Step(_cut_to_game(state), "Back to the game")
        case GiveReason(ruling, by, why):
            if state.history and state.history.differing_card == ruling and by and why:
                state = replace(state, history=replace(state.history, differing_card=0))
            return Step(state, f"The reason for entry {ruling}, from {by or 'nobody named'}: {why}")
        case SetClock(jam):
            set_to = jam.timecode if jam else "the time of day"
            return Step(state.with_carried_over(jam=jam), f"Timecode set to {set_to}")
        case AppointOfficer(name):
            if state.unfinished:
                raise Refused("A game is being played. Name the officer between games.")
            return Step(state.with_carried_over(officer=action), f"{name} set a passphrase as compliance officer")
        case ReplaceOfficer():
            return _replace_officer(state, action)
        case HandOver():
            if state.unfinished:
                raise Refused("A game is being played. Hand the show over between games.")
            return Step(state, "The other console was asked to take the show")
        case PrintLoading():
            return _print_loading(state, action)
        case DiscardLoading():
            return _discard_loading(state, action)
        case ChangeRules():
            return Step(state, action.summary, is_ruling=True)
        case AirLooks(looks, because):
            if state.game_is_moving and because != "going live":  # That only freezes what was showing already.
                raise Refused("A game is being played. Change the look between games.")
            return Step(state.with_carried_over(looks=looks), action.summary)
        case LockRemotes(on):
            return Step(state.with_carried_over(locked=on), "Remotes locked out" if on else "Remotes let in")
        case Remark(text):
            return Step(state, text)
        case TakeOver():
            return _take_over(state, action)
        case OpenSeals(seals):
            if {seal.box for seal in seals} & {seal.box for seal in state.seals_still_guarding}:
                raise Refused("That seal still guards a game. Close the game first.")
            return Step(state, f"The key is back: {counted(len(seals), 'seal')} opened", seals_to_open=seals)
        case SettleDoubt(summary=summary):
            return Step(state, summary, is_ruling=True)
        case AdoptGame():
            return _adopt_game(state, action)


def _rule(state: ShowState, ruling: Ruling) -> Step:
    before = state.in_hand()
    history, summary = ruling.apply(before, state.seq)
    # A fresh draw changes nothing that can be seen, and a visited game is not on the board.
    is_unseen = isinstance(ruling, Redraw) or state.away_from
    ruled = replace(state, history=history) if is_unseen else _cut_to(state, history)
    seal = ruling.seal if isinstance(ruling, Redraw) else None
    return Step(ruled, summary, is_ruling=True, cost=describe_cost(before.game, history.game), seal=seal)


def _earlier_game(state: ShowState, wanted: RecallGame | VisitGame, find_game: FindGame) -> GameHistory:
    if state.unfinished:
        raise Refused(FINISH_FIRST)
    history = replace(
        find_game(wanted.number).in_hand(), closed=True, seals=()
    )  # Its seals were opened as it was left.
    return history if wanted.contestant is None else history.renamed(wanted.contestant)


def _cut_to_game(state: ShowState) -> ShowState:
    """Has the board show the game in hand at once, with no animation, in place of any pick-up."""
    return replace(state, pickup=None, cause="ruling", beat_id=state.beat_id + 1)


def _cut_to(state: ShowState, history: GameHistory) -> ShowState:
    return replace(_cut_to_game(state), history=history, pending=None, standing_by=None)


def _print_loading(state: ShowState, printing: PrintLoading) -> Step:
    officer = state.carried_over.officer
    seal = printing.seal
    if officer is None or seal is None:
        raise Refused("Only a compliance officer prints a loading. Have one set a passphrase first.")
    chest_cards = ", with cards" if printing.with_cards else ""
    if printing.ahead:
        # An earlier release discarded a loading with no entry of its own.
        earlier = state.carried_over.ahead
        discarded = (earlier,) if earlier and earlier != seal else ()
        game = printing.printed_for
        which = f"the loading for {game.name}, rules {game.rules.version}" if game else "the next game's loading"
        state = state.with_carried_over(ahead=seal, ahead_is_for=game)
        return Step(state, f"{officer.name} printed {which}{chest_cards}", seal=seal, seals_to_open=discarded)
    history = state.in_hand()
    printed = replace(history, seals=(*history.seals[:-1], seal))
    return Step(replace(state, history=printed), f"{officer.name} printed the loading in play{chest_cards}", seal=seal)


def _discard_loading(state: ShowState, discard: DiscardLoading) -> Step:
    seal = state.carried_over.ahead
    if seal is None:
        raise Refused("No loading has been printed ahead, so there is none to discard.")
    whose = f"for {discard.printed_for.name}" if discard.printed_for else "that was printed ahead"
    summary = f"The loading {whose}, with seal {seal.digest[:6]}, was discarded {discard.because}"
    return Step(state.without_printed_loading(), summary.strip(), seals_to_open=(seal,))


def _replace_officer(state: ShowState, ruling: ReplaceOfficer) -> Step:
    """Names a new officer, and voids any loading that was printed ahead.

    A stopped game is closed too, or the new officer could print the loading of its demonstration.
    """
    before = state.carried_over
    if state.unfinished:
        raise Refused("A game is being played. Replace the passphrase between games.")
    if before.officer is None:
        raise Refused("No officer has set a passphrase, so there is none to replace. Set one.")
    if state.history and state.history.seals:
        state = replace(state, history=replace(state.history, closed=True), pending=None)
    officer = AppointOfficer(ruling.name, ruling.proof)
    state = replace(state.without_printed_loading(), standing_by=None)
    state = state.with_carried_over(officer=officer, officer_was_replaced=True)
    voided = ". The loading that had been printed is void" if before.ahead else ""
    summary = f"{before.officer.name}'s passphrase was replaced by one that {ruling.name} set{voided}"
    return Step(state, summary, is_ruling=True, seals_to_open=(before.ahead,) if before.ahead else ())


def _adopt_game(state: ShowState, adoption: AdoptGame) -> Step:
    """Adds another copy's game to the record, as a finished one.

    The graphics are cleared, because the game was played long ago and its result must not go on air again.
    """
    if state.unfinished:
        raise Refused("A game is being played. Finish it before counting one from another copy.")
    rules = adoption.rules
    game = Game.start(rules, rules.placeholder_loading).ended_by_ruling(adoption.outcome, adoption.prize)
    whose = f" for {adoption.booking.contestant}" if adoption.booking.contestant else ""
    summary = f"{rules.title}{whose} counted from {adoption.copy}: {game.describe_standing()}"
    number = state.carried_over.games + 1
    history = GameHistory(number, adoption.booking, (Beat(state.seq, summary, game, None),), closed=True)
    return Step(_cut_to(state.with_carried_over(games=number, visible=False), history), summary, is_ruling=True)


def _take_over(state: ShowState, take_over: TakeOver) -> Step:
    """Raises the epoch, so that the boards follow this console, and holds a game in play for the operator to check."""
    epoch = max(state.carried_over.epoch, take_over.epoch_heard) + 1
    hold = state.carried_over.hold or state.unfinished
    behind = f", {counted(take_over.behind, 'entry', 'entries')} behind the boards" if take_over.behind else ""
    summary = f"A console took the show over{behind} (epoch {epoch})"
    if take_over.planned:
        summary = f"The show passed to another console, as planned (epoch {epoch})"
    return Step(state.with_carried_over(epoch=epoch, hold=hold), summary)
