"""The pure step from one state of a show to the next.

`reduce` takes a state and an action, and gives a `Step` or raises `Refused`. It has no clock, no randomness and no I/O,
so replaying a journal through it gives the same states again. This file has the steps of play; those that only the
console may ask for are in console_reducer.py, and the other reducers have asides, cards, throws and people.
"""

from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.games.game import DEMO_PREFIX, Game, Phase
from studio.games.registry import title_of
from studio.show.asides import Aside
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.commands import Action, AdjustOutputs, LoadNextGame, Press, Propose, SealedStart, Take
from studio.show.game_history import REFILL_ADVICE, GameHistory
from studio.show.people.commands import PeopleCommand
from studio.show.reducers.aside_reducer import reduce_aside
from studio.show.reducers.card_reducer import reduce_card, take_card_out_if_due
from studio.show.reducers.console_reducer import FindGame, reduce_console_command
from studio.show.reducers.people_reducer import reduce_people_command
from studio.show.reducers.throw_reducer import reduce_throw
from studio.show.sources import Source
from studio.show.state import MAX_HOST_BYTES, MAX_HOST_TEXT, QUIETEST, LoadedGame, Pending, ShowState, Step
from studio.show.throws import ThrowCommand
from studio.show.view_fields import Cause

_MAX_SOUND_NAME = 12


def reduce(state: ShowState, action: Action, source: Source, find_game: FindGame) -> Step:
    numbered = replace(state, seq=state.seq + 1)
    match action:
        case Take():
            step = _take(numbered, action)
        case Propose():
            step = _propose(numbered, action, source)
        case SealedStart():
            step = _start(numbered, action)
        case LoadNextGame():
            step = _stand_by(numbered, action, source)
        case _ if isinstance(action, Aside):
            step = reduce_aside(numbered, action)
        case _ if isinstance(action, ThrowCommand):
            step = reduce_throw(numbered, action)
        case _ if isinstance(action, PeopleCommand):
            step = reduce_people_command(numbered, action)
        case AdjustOutputs():
            step = _adjust_outputs(numbered, action)
        case ShowGraphic() | HideGraphic():
            step = reduce_card(numbered, action)
        case Press():
            step = _press(numbered, action)
        case _:
            step = reduce_console_command(numbered, action, find_game)
    return _release_seals(state.history, take_card_out_if_due(state, step))


def _release_seals(before: GameHistory | None, step: Step) -> Step:
    """Adds to a step the seals that it leaves due to be opened.

    A game's seals are due once it is closed, or once another game takes its place for longer than a visit.
    """
    after = step.state.history
    if before and after and before.number != after.number and not step.state.away_from:
        step = replace(step, seals_to_open=step.seals_to_open + before.seals)
    if after and after.closed and after.seals:
        state = replace(step.state, history=replace(after, seals=()))
        step = replace(step, state=state, seals_to_open=step.seals_to_open + after.seals)
    return step


def _stand_by(state: ShowState, stand_by: LoadNextGame, source: Source) -> Step:
    """Loads the next game, with nothing on air.

    The last contestant's line leaves the host's monitor now, so that the next one's can be sent before TAKE.
    """
    state.refuse_if_on_hold()
    booking = stand_by.booking
    if booking is None or state.unfinished:
        raise Refused("A game is being played. Finish it, or throw it out, before the next contestant.")
    loaded = state.standing_by
    is_another = not loaded.booking.is_same_line(booking) if loaded else state.history is not None
    if is_another:
        state = state.without_host_text()
    throws = loaded.throws if loaded and not is_another and loaded.booking.game == booking.game else ()
    state = replace(state, standing_by=LoadedGame(booking, source, throws), pending=None)
    return Step(state, f"Standing by: {booking.contestant or 'no name'}, {title_of(booking.game)}")


def _start(state: ShowState, start: SealedStart) -> Step:
    if not start.restart:
        state.refuse_if_on_hold()
    if start.clears_host_text:
        state = state.without_host_text()
    if start.seal == state.carried_over.ahead:
        state = state.without_printed_loading()
    before = state.carried_over
    history = GameHistory.begin(before.games + 1, start.booking, start.rules, start.seal, state.seq)
    carried_over = replace(
        before,
        games=history.number,
        visible=True,
        outputs=replace(before.outputs, lineup=False, audition=""),
    )
    cause: Cause = "ruling" if start.restart else "play"
    started = ShowState(state.seq, state.beat_id + 1, history, cause, carried_over=carried_over)

    whose = f" for {start.booking.contestant}" if start.booking.contestant else ""
    summary = f"{start.rules.title} {'restarted' if start.restart else 'started'}{whose}, rules {start.rules.version}"
    if start.question:
        summary += f". {start.question}"
    if state.unfinished:
        summary = f"Unfinished game voided. {summary}"
    return Step(started, summary, cues=() if start.restart else history.game.beats, seal=start.seal)


def _propose(state: ShowState, proposal: Propose, source: Source) -> Step:
    if state.standing_by:
        raise Refused("The next game is standing by. TAKE starts it, and Reject puts it away.")
    game = state.playable_game()
    if proposal.kind not in (None, game.rules.move_name):
        raise Refused(f"{game.rules.title} is played with a {game.rules.move_name}, not a {proposal.kind}.")
    move = game.read_move(proposal.value)
    if state.pending and source.kind == "hardware":
        first = state.name_move(state.pending.move)
        raise Refused(f"The first press wins, and {first} is pending. TAKE it or reject it.")
    summary = f"Proposed {state.name_move(move)}"
    if state.pending and state.pending.source.kind == "hardware" and state.pending.move == move:
        return Step(state, summary)  # It is still the floor's move.
    typed_over = None
    if state.pending and source.kind == "console":
        typed_over = state.pending.typed_over if state.pending.is_typed else state.pending
    return Step(replace(state, pending=Pending(move, source, state.seq, typed_over)), summary)


def _take(state: ShowState, take: Take) -> Step:
    """Commits the pending move, or settles the last one.

    A double press, or a TAKE of something unseen, has been refused before this, in control/take_guard.py.
    """
    game = state.playable_game()
    if game.phase is Phase.REVEAL:
        game = game.settle()
        offer = "; offer due" if game.phase is Phase.OFFER else ""
        return _new_beat(state, game, _mark_demonstration(game, game.pieces.describe_settled() + offer))
    if state.pending is None:
        raise Refused(f"There is nothing to take. {game.waiting_for()}")

    move = state.pending.move
    if isinstance(move, str):
        bank = game.currency.write(game.pieces.bank)
        summary = f"Stopped with {bank}" if move == "stop" else f"Played on, risking {bank}"
        return _new_beat(state, game.play(move), summary)

    if game.rules.has_loading:
        if state.in_hand().needs_refilling:
            raise Refused(REFILL_ADVICE)
        game = replace(game, pieces=game.pieces.with_value_behind(move, take.found or 0))
    game = game.play(move)
    bank = game.currency.write(game.pieces.bank)
    endings = {"win": f"won {bank}", "lose": "lost", "stop": f"keeps {bank}"}
    ending = endings.get(game.beats[-1].removeprefix(DEMO_PREFIX), f"bank {bank}")
    return _new_beat(state, game, _mark_demonstration(game, f"{game.pieces.describe_played()}; {ending}"))


def _press(state: ShowState, press: Press) -> Step:
    match press:
        case Press.REJECT:
            if state.standing_by:
                return Step(replace(state, standing_by=None).without_host_text(), "No longer standing by")
            if state.pending is None:
                raise Refused("Nothing is pending, so there is nothing to reject.")
            return Step(replace(state, pending=None), f"Rejected {state.name_move(state.pending.move)}")
        case Press.DEMO:
            game = state.playable_game()
            if game.can_demonstrate and state.in_hand().closed:
                raise Refused("The game has been closed, so no demonstration can follow. Start the next one.")
            return _new_beat(state, game.demonstrate(), "Demonstration play began")
        case Press.HOLD | Press.RESUME:
            hold = press is Press.HOLD
            return Step(state.with_carried_over(hold=hold), "On hold" if hold else "Resumed")
        case Press.CLEAR:
            return Step(state.with_carried_over(visible=False, card=None), "Graphics cleared")
        case Press.SHOW:
            return Step(state.with_carried_over(visible=True), "Graphics shown")
    raise Refused(f"{press} is never a step of a show.")  # NEXT has become a start by now, and PING changes nothing.


def _adjust_outputs(state: ShowState, change: AdjustOutputs) -> Step:
    outputs = state.carried_over.outputs
    match change.what:
        case "host_text":
            text = one_line(str(change.value), "The host's line", MAX_HOST_TEXT)
            if len(text.encode()) > MAX_HOST_BYTES:
                raise Refused(f"The host's line is over {MAX_HOST_BYTES} bytes. Shorten it.")
            outputs = replace(outputs, host_text=text)
            summary = f"To the host: {text}" if text else "Host's line cleared"
        case "level":
            if not isinstance(change.value, int) or not QUIETEST <= change.value <= 0:
                raise Refused(f"That is not a level. Give whole decibels from {QUIETEST} to 0.")
            outputs = replace(outputs, level=change.value)
            summary = f"Sound at {change.value} dB"
        case "audition":
            outputs = replace(outputs, audition=str(change.value)[:_MAX_SOUND_NAME])
            summary = f"Sound check: {change.value or 'ready'}"
        case "mute":
            outputs = replace(outputs, mute=bool(change.value))
            summary = "Sound muted" if change.value else "Sound unmuted"
        case "lineup":
            outputs = replace(outputs, lineup=bool(change.value))
            summary = f"Line-up pattern {'on' if change.value else 'off'}"
    return Step(state.with_carried_over(outputs=outputs), summary)


def _new_beat(state: ShowState, game: Game, summary: str) -> Step:
    history = state.in_hand().with_beat(state.seq, summary, game)
    opened = game.pieces.opened_values()
    if opened:
        history = replace(history, seen_values={**history.seen_values, **opened})
    after = ShowState(state.seq, state.beat_id + 1, history, carried_over=state.carried_over)
    return Step(after, summary, cues=game.beats)


def _mark_demonstration(game: Game, summary: str) -> str:
    return f"Demonstration: {summary}" if game.demo else summary
