"""The pure step that each accepted command takes a show through."""

from collections.abc import Callable
from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import dollars
from studio.games.game import Game, Phase
from studio.show import console_reducer
from studio.show.commands import Action, AdjustOutputs, Press, Propose, SealedStart, Source, Take
from studio.show.game_history import REFILL, GameHistory
from studio.show.state import Pending, ShowState, Step


def apply(state: ShowState, action: Action, source: Source, earlier: Callable[[int], GameHistory]) -> Step:
    """The step that `action` takes, or `Refused`. `earlier` gives a game by its number."""
    step = _step(state.next(), action, source, earlier)
    before, after = state.history, step.state.history
    if before and after and before.number != after.number:
        step = step._replace(opens=(*step.opens, *before.seals))
    if after and after.closed and after.seals:
        step = Step(
            replace(step.state, history=replace(after, seals=())), step.text, step.cues, step.opens + after.seals
        )
    return step


def _step(state: ShowState, action: Action, source: Source, earlier: Callable[[int], GameHistory]) -> Step:
    match action:
        case Take():
            return _take(state, action)
        case Propose():
            return _propose(state, action, source)
        case SealedStart():
            return _deal(state, action)
        case AdjustOutputs():
            outputs, text = state.carried_over.outputs.adjusted(action)
            return Step(state.with_carried_over(outputs=outputs), text)
        case Press():
            return _press(state, action)
    return console_reducer.apply(state, action, earlier)


def _press(state: ShowState, press: Press) -> Step:
    match press:
        case Press.REJECT:
            if state.pending is None:
                raise Refused("Nothing is pending, so there is nothing to reject.")
            return Step(state.with_pending(None), f"Rejected {state.name_move(state.pending.move)}")
        case Press.DEMO:
            game = _in_play(state)
            if game.can_demonstrate and state.in_hand().closed:
                raise Refused("The game has been closed, so no demonstration can follow. Start the next one.")
            return _beat(state, game.demonstrate(), "Demonstration play began")
        case Press.HOLD | Press.RESUME:
            hold = press is Press.HOLD
            return Step(state.with_carried_over(hold=hold), "On hold" if hold else "Resumed")
        case Press.CLEAR | Press.SHOW:
            visible = press is Press.SHOW
            return Step(state.with_carried_over(visible=visible), "Graphics shown" if visible else "Graphics cleared")
    raise ValueError(f"{press} takes no step")


def _not_on_hold(state: ShowState) -> None:
    if state.carried_over.hold:
        raise Refused("The show is on hold. Resume first.")


def _in_play(state: ShowState) -> Game:
    _not_on_hold(state)
    if state.pickup:
        raise Refused("A pick-up is on the board. Go back to the game first.")
    if (game := state.game) is None:
        raise Refused("No game is running. Start one first.")
    return game


def _beat(state: ShowState, game: Game, text: str) -> Step:
    history = state.in_hand().then(state.seq, text, game)
    if found := game.pieces.opened_values():
        history = replace(history, exposed={**history.exposed, **found})
    return Step(ShowState(state.seq, state.beat_id + 1, history, carried_over=state.carried_over), text, game.beats)


def _deal(state: ShowState, deal: SealedStart) -> Step:
    if not deal.restart:
        _not_on_hold(state)
    carried_over, seal = state.carried_over, deal.seal
    history = GameHistory.begin(carried_over.games + 1, deal.booking, deal.rules, seal, state.seq)
    who = f" for {deal.booking.contestant}" if deal.booking.contestant else ""
    text = f"{deal.rules.title} {'restarted' if deal.restart else 'started'}{who}, rules {deal.rules.version}"
    carried_over = replace(
        carried_over,
        games=history.number,
        visible=True,
        outputs=replace(carried_over.outputs, lineup=False, audition=""),
        ahead=None if seal == carried_over.ahead else carried_over.ahead,
    )
    return Step(
        ShowState(
            state.seq, state.beat_id + 1, history, "ruling" if deal.restart else "play", carried_over=carried_over
        ),
        ("Unfinished game voided. " if state.unfinished else "") + text + (f". Seal {seal.digest}" if seal else ""),
        () if deal.restart else history.game.beats,
    )


def _propose(state: ShowState, proposal: Propose, source: Source) -> Step:
    game = _in_play(state)
    if proposal.kind not in (None, game.rules.move_name):
        raise Refused(f"{game.rules.title} is played with a {game.rules.move_name}, not a {proposal.kind}.")
    move = game.read_move(proposal.value)
    if state.pending and source.kind == "hardware":
        first = state.name_move(state.pending.move)
        raise Refused(f"The first press wins, and {first} is pending. TAKE it or reject it.")
    return Step(state.with_pending(Pending(move, source)), f"Proposed {state.name_move(move)}")


def _take(state: ShowState, take: Take) -> Step:
    game = _in_play(state)
    if game.phase is Phase.REVEAL:
        game = game.settle()
        offer = "; offer due" if game.phase is Phase.OFFER else ""
        return _beat(state, game, _marked(game, game.pieces.describe_settled() + offer))
    if state.pending is None:
        raise Refused(f"There is nothing to take. {game.waiting_for()}")
    move = state.pending.move
    if isinstance(move, int) and game.rules.placeholder_loading:
        if state.in_hand().needs_refilling:
            raise Refused(REFILL)
        game = replace(game, pieces=game.pieces.with_value_behind(move, take.found or 0))
    game = game.play(move)
    bank = dollars(game.pieces.bank)
    if isinstance(move, str):
        return _beat(state, game, f"Stopped with {bank}" if move == "stop" else f"Played on, risking {bank}")
    endings = {"win": f"won {bank}", "lose": "lost", "stop": f"keeps {bank}"}
    ending = endings.get(game.beats[-1].removeprefix("demo-"), f"bank {bank}")
    return _beat(state, game, _marked(game, f"{game.pieces.describe_played()}; {ending}"))


def _marked(game: Game, text: str) -> str:
    return f"Demonstration: {text}" if game.demo else text
