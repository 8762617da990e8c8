"""The state of a show, and the pure step that each accepted command takes it through."""

from dataclasses import dataclass, field, replace

from studio.errors import Refused
from studio.games.game import Game, Move, Outcome, Phase
from studio.show.commands import Action, Adjust, Deal, Press, Propose, Source, Take
from studio.show.outputs import Outputs
from studio.words import dollars


@dataclass(frozen=True, slots=True)
class Pending:
    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class ShowState:
    seq: int = 0
    beat_id: int = 0
    game: Game | None = None
    contestant: str = ""
    pending: Pending | None = None
    hold: bool = False
    visible: bool = True
    outputs: Outputs = field(default_factory=Outputs)

    @property
    def unfinished(self) -> bool:
        """A prize is still at stake."""
        return self.game is not None and self.game.outcome is Outcome.PLAYING


@dataclass(frozen=True, slots=True)
class Step:
    state: ShowState
    text: str  # for the log
    cues: tuple[str, ...] = ()


def apply(state: ShowState, action: Action, source: Source) -> Step:
    """The step that `action` takes, or `Refused`."""
    state = replace(state, seq=state.seq + 1)
    match action:
        case Deal():
            return _deal(state, action)
        case Propose():
            return _propose(state, action, source)
        case Take():
            return _take(state)
        case Adjust():
            outputs, text = state.outputs.adjusted(action)
            return Step(replace(state, outputs=outputs), text)
        case Press.REJECT:
            if state.pending is None:
                raise Refused("Nothing is pending, so there is nothing to reject.")
            return Step(replace(state, pending=None), f"Rejected {name_move(state, state.pending.move)}")
        case Press.DEMO:
            return _beat(state, _in_play(state).demonstrate(), "Demonstration play began")
        case Press.HOLD | Press.RESUME:
            hold = action is Press.HOLD
            return Step(replace(state, hold=hold), "On hold" if hold else "Resumed")
        case Press.CLEAR | Press.SHOW:
            visible = action is Press.SHOW
            return Step(replace(state, visible=visible), "Graphics shown" if visible else "Graphics cleared")
    raise ValueError(f"{action} takes no step")


def name_move(state: ShowState, move: Move) -> str:
    if isinstance(move, str) or state.game is None:
        return str(move)
    return f"{state.game.rules.move_name} {state.game.pieces.choices()[move - 1].label}"


def _not_on_hold(state: ShowState) -> None:
    if state.hold:
        raise Refused("The show is on hold. Resume first.")


def _in_play(state: ShowState) -> Game:
    _not_on_hold(state)
    if state.game is None:
        raise Refused("No game is running. Start one first.")
    return state.game


def _beat(state: ShowState, game: Game, text: str) -> Step:
    return Step(replace(state, game=game, pending=None, beat_id=state.beat_id + 1), text, game.beats)


def _deal(state: ShowState, deal: Deal) -> Step:
    _not_on_hold(state)
    game = Game.start(deal.rules, deal.loading)
    who = f" for {deal.contestant}" if deal.contestant else ""
    voided = "Unfinished game voided. " if state.unfinished else ""
    text = f"{voided}{deal.rules.title} started{who}, rules {deal.rules.version}"
    outputs = replace(state.outputs, lineup=False, audition="")
    return _beat(replace(state, contestant=deal.contestant, visible=True, outputs=outputs), game, text)


def _propose(state: ShowState, proposal: Propose, source: Source) -> Step:
    game = _in_play(state)
    if proposal.kind not in (None, game.rules.move_name):
        raise Refused(f"{game.rules.title} is played with a {game.rules.move_name}, not a {proposal.kind}.")
    move = game.read(proposal.value)
    if state.pending and source.kind == "hardware":
        first = name_move(state, state.pending.move)
        raise Refused(f"The first press wins, and {first} is pending. TAKE it or reject it.")
    return Step(replace(state, pending=Pending(move, source)), f"Proposed {name_move(state, move)}")


def _take(state: ShowState) -> Step:
    game = _in_play(state)
    if game.phase is Phase.REVEAL:
        game = game.settle()
        offer = "; offer due" if game.phase is Phase.OFFER else ""
        return _beat(state, game, _marked(game, game.pieces.describe_settled() + offer))
    if state.pending is None:
        raise Refused(f"There is nothing to take. {game.waiting_for()}")
    move = state.pending.move
    game = game.play(move)
    bank = dollars(game.pieces.bank)
    if isinstance(move, str):
        return _beat(state, game, f"Stopped with {bank}" if move == "stop" else f"Played on, risking {bank}")
    endings = {"win": f"won {bank}", "lose": "lost", "stop": f"keeps {bank}"}
    ending = endings.get(game.beats[-1].removeprefix("demo-"), f"bank {bank}")
    return _beat(state, game, _marked(game, f"{game.pieces.describe_played()}; {ending}"))


def _marked(game: Game, text: str) -> str:
    return f"Demonstration: {text}" if game.demo else text
