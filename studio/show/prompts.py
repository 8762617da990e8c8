"""What the operator needs beside the public view: which commands are available now, and what TAKE will do."""

from dataclasses import dataclass

from studio.common.text import dollars
from studio.games.game import Game, Phase
from studio.games.interface import Choice, Prospect
from studio.show.game_history import REFILL_ADVICE, GameHistory
from studio.show.state import ShowState


@dataclass(frozen=True, slots=True)
class OperatorPrompts:
    prompt: str
    take: str  # what TAKE will do. It is empty when there is nothing to take
    available_commands: frozenset[str]  # the commands that would be accepted, named as their OSC addresses are
    move_name: str = ""
    choices: tuple[Choice, ...] = ()
    prospects: tuple[Prospect, ...] = ()
    warning: str = ""  # It stays up for as long as it is true.


def prompts_for(state: ShowState, live: bool) -> OperatorPrompts:
    game = state.game
    commands = frozenset(_available_commands(state, live))
    if game is None:
        return OperatorPrompts(
            "On hold. Resume to go on." if state.carried_over.hold else "Start a game.", "", commands
        )
    return OperatorPrompts(
        prompt=_prompt(state, game),
        take=_take_label(state, game),
        available_commands=commands,
        move_name=game.rules.move_name,
        choices=tuple(game.pieces.choices()),
        prospects=() if game.phase is Phase.OVER else tuple(game.pieces_for_next_move.prospects()),
        warning=_warning(state.in_hand()),
    )


def _warning(history: GameHistory) -> str:
    seen = history.seen_but_closed
    if seen:
        chests = f"chest {seen[0]} holds" if len(seen) == 1 else f"chests {', '.join(seen)} hold"
        return f"Everyone has seen what {chests}. The producer can have the unopened chests drawn afresh."
    return REFILL_ADVICE if history.needs_refilling else ""


def _available_commands(state: ShowState, live: bool) -> set[str]:
    commands = {"resume" if state.carried_over.hold else "hold", "clear" if state.carried_over.visible else "show"}
    if state.pending:
        commands.add("reject")
    if not (live and state.unfinished):
        commands.add("lineup")
    if state.history and state.history.current:
        commands.add("undo")
    if state.carried_over.hold:
        return commands
    if not (live and state.unfinished):
        commands.add("start")
    if not state.unfinished:
        commands.add("next")
    game = state.game
    if game and not state.pickup:
        if game.phase is Phase.INPUT:
            commands.add(game.rules.move_name)
        if game.phase is Phase.OFFER:
            commands |= {"stop", "continue"}
        if game.phase is Phase.REVEAL or state.pending:
            commands.add("take")
        if game.can_demonstrate and not state.in_hand().closed:
            commands.add("demo")
    return commands


def _take_label(state: ShowState, game: Game) -> str:
    if state.pickup:
        return ""
    if game.phase is Phase.REVEAL:
        return game.pieces.describe_settle()
    if state.pending is None:
        return ""
    move = state.pending.move
    bank = dollars(game.pieces.bank)
    if isinstance(move, int):
        return game.pieces.describe_move(move)
    return f"stop with {bank}" if move == "stop" else f"play on, risking {bank}"


def _prompt(state: ShowState, game: Game) -> str:
    if state.pickup:
        return "A pick-up is on the board, and the game is unchanged. Go back to it when the director has the shot."
    if state.carried_over.hold:
        return "On hold. Resume to go on."
    pending = state.pending
    if pending:
        move = state.name_move(pending.move)
        origin = "entered" if pending.source.kind == "console" else f"from {pending.source}"
        return f"{move[0].upper()}{move[1:]} {origin}. TAKE it, or reject it."
    if game.phase is Phase.INPUT:
        return f"Waiting for a {game.rules.move_name}. It comes from the floor, or you can enter it below."
    if game.phase is Phase.REVEAL:
        return f"{game.pieces.describe_played()}. TAKE on the director's call."
    if game.phase is Phase.OFFER:
        return f"The host offers {dollars(game.pieces.bank)}. Stop or continue?"
    can_demonstrate = game.can_demonstrate and not state.in_hand().closed
    ending = game.outcome.describe(game.winnings or 0)
    return f"{ending}. {'Demonstrate, or start' if can_demonstrate else 'Start'} the next game."
