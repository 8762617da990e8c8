"""What the operator needs beside the public view: which commands are available now, and what TAKE will do."""

from dataclasses import dataclass, replace
from typing import Literal

from studio.games.game import Game, Phase
from studio.games.interface import Choice, Prospect, Result
from studio.games.registry import title_of
from studio.show.booking import Booking
from studio.show.cards import CARD_KINDS
from studio.show.for_operator.physical_chests import call_for_cards, why_chests_are_not_theirs
from studio.show.game_history import REFILL_ADVICE, GameHistory
from studio.show.reducers.card_reducer import why_not_now
from studio.show.state import ShowState

READ_SECONDS = 0.6
"""How long a value from somebody else must have been in sight before a TAKE may commit it."""

Stakes = Literal["safe", "at risk", "win", "loss"]


@dataclass(frozen=True, slots=True)
class OperatorPrompts:
    prompt: str
    take: str  # what TAKE will do. It is empty when there is nothing to take
    available_commands: frozenset[str]  # the commands that would be accepted, named as their OSC addresses are
    move_name: str = ""
    choices: tuple[Choice, ...] = ()
    prospects: tuple[Prospect, ...] = ()
    warning: str = ""  # It stays up for as long as it is true.
    stakes: Stakes = "safe"  # of the TAKE, as far as public facts tell
    stakes_text: str = ""  # such as "LOSES EVERYTHING"


def prompts_for(
    state: ShowState,
    live: bool,
    standing_by: Booking | None = None,
    has_name: bool = False,
) -> OperatorPrompts:
    """Works out the operator's prompts for a state. `has_name` says that a name super has somebody to show."""
    game = state.game
    commands = frozenset(_available_commands(state, live) | _available_cards(state, has_name))
    prompts = OperatorPrompts(_prompt(state, standing_by), _take_label(state, standing_by), commands)
    not_theirs = why_chests_are_not_theirs(state, standing_by, live)
    if not_theirs and not (state.pickup or state.carried_over.hold):
        prompts = replace(prompts, prompt=not_theirs, available_commands=commands - {"take"})
    if game is None:
        return prompts
    stakes, stakes_text = _stakes(state, game)
    return replace(
        prompts,
        move_name=game.rules.move_name,
        choices=tuple(game.pieces.choices()),
        prospects=() if game.phase is Phase.OVER else tuple(game.pieces_for_next_move.prospects()),
        warning=_warning(state.in_hand()),
        stakes=stakes,
        stakes_text=stakes_text,
    )


def _stakes(state: ShowState, game: Game) -> tuple[Stakes, str]:
    if state.pickup or state.pending is None or isinstance(state.pending.move, str):
        return "safe", ""
    return stakes_of(state.pending.move, game)


def stakes_of(move: int, game: Game) -> tuple[Stakes, str]:
    """Gives what is at stake if this is the game's next move, and words for that.

    A chest is never looked into: it is a sure win or loss only if every closed chest is.
    """
    pieces = game.pieces_for_next_move
    results = [result for result, _ in pieces.chances()] if game.rules.has_loading else [pieces.play(move)[1]]
    wins, losses = results.count(Result.WON), results.count(Result.LOST)
    prize = game.currency.write(game.rules.top_prize)
    if wins == len(results):
        return "win", f"WOULD HAVE WON {prize}" if game.demo else f"WINS {prize}"
    if losses == len(results):
        return "loss", "WOULD HAVE LOST" if game.demo else "LOSES EVERYTHING"
    odds = [f"{count} of {len(results)} {verb}" for count, verb in ((wins, "win"), (losses, "lose")) if count]
    return ("at risk", " · ".join(odds)) if odds else ("safe", "")


def _warning(history: GameHistory) -> str:
    seen = history.seen_but_closed
    if seen:
        chests = f"chest {seen[0]} holds" if len(seen) == 1 else f"chests {', '.join(seen)} hold"
        return f"Everyone has seen what {chests}. The producer can have the unopened chests drawn afresh."
    return REFILL_ADVICE if history.needs_refilling else ""


def _available_cards(state: ShowState, has_name: bool) -> set[str]:
    commands = {f"card/{kind}" for kind in CARD_KINDS if not why_not_now(state, kind)}
    if not has_name:
        commands.discard("card/name")
    if state.carried_over.card:
        commands |= {"card/off", "clear"}
    return commands


def _available_commands(state: ShowState, live: bool) -> set[str]:
    commands = {"resume" if state.carried_over.hold else "hold", "clear" if state.carried_over.visible else "show"}
    if state.awaits_ruling_on_card:
        commands.discard("resume")
    if state.pending or state.standing_by:
        commands.add("reject")
    if state.pickup and state.pickup.waits:
        commands.add("take")
    if not (live and state.unfinished):
        commands.add("lineup")
    if state.history and state.history.current:
        commands.add("undo")
    if state.carried_over.hold:
        return commands
    if not (live and state.unfinished):
        commands.add("start")
    if not state.unfinished:
        commands |= {"next", "standby"}
    game = state.game
    if state.standing_by and not state.pickup:
        commands.add("take")
    elif game and not state.pickup:
        can_move = game.phase is Phase.INPUT and not state.awaits_refilling
        if can_move:
            commands.add(game.rules.move_name)
        if game.phase is Phase.OFFER:
            commands |= {"stop", "continue"}
        if game.phase is Phase.REVEAL or (state.pending and (can_move or game.phase is Phase.OFFER)):
            commands.add("take")
        if game.can_demonstrate and not state.in_hand().closed:
            commands.add("demo")
    return commands


def _take_label(state: ShowState, standing_by: Booking | None) -> str:
    game = state.game
    if state.pickup:
        return "play the pick-up" if state.pickup.waits else ""
    if standing_by:
        return f"start {standing_by.contestant or 'with no name'}"
    if game is None:
        return ""
    if game.phase is Phase.REVEAL:
        return game.pieces.describe_settle()
    if state.pending is None:
        return ""
    move = state.pending.move
    bank = game.currency.write(game.pieces.bank)
    if isinstance(move, int):
        return game.pieces.describe_move(move)
    return f"stop with {bank}" if move == "stop" else f"play on, risking {bank}"


def _prompt(state: ShowState, standing_by: Booking | None) -> str:
    if state.pickup and state.pickup.waits:
        cues = "with its cues" if state.pickup.cues else "with no cues"
        return f"Pick-up, on its first frame: {state.pickup.beat_text}. TAKE plays it, {cues}."
    if state.pickup:
        return "A pick-up is on the board, and the game is unchanged. Go back to it when the director has the shot."
    if state.awaits_ruling_on_card:
        return "On hold, because the card differs from the board. The producer must rule before play goes on."
    if state.carried_over.hold:
        return "On hold. Resume to go on."
    if state.standing_by and state.standing_by.throws:
        return f"{state.standing_by.throws[0]} came before the start. TAKE starts the game, and it will wait there."
    if standing_by:
        return f"Standing by for {title_of(standing_by.game)}. Check the name, and TAKE on the director's call."
    game = state.game
    if game is None:
        return "Start a game."
    if state.awaits_refilling and game.phase is Phase.INPUT:
        return "No chest may be picked until the officer has printed the fresh draw, on the Chests page."
    pending = state.pending
    disputed = state.disputed_reading
    if pending and disputed:
        entered, read = state.name_move(pending.move), state.name_move(disputed.move)
        who, whose = ("You", "yours") if pending.is_typed else ("A remote", "that")
        other = "a remote sent" if disputed.source.kind == "osc" else f"{disputed.source.name} read"
        return f"{who} entered {entered}, but {other} {read}. TAKE {whose}, or reject it for theirs."
    if pending and state.throws_passed_over:
        first, later = state.throws_passed_over[0], state.name_move(pending.move)
        return f"{first} came before {later}. Use that first one, or TAKE sets it aside."
    if state.waiting_throws and state.unfinished and game.phase is Phase.INPUT and not pending:
        return f"{state.waiting_throws[0]} is waiting. Use it, or set it aside."
    if not state.carried_over.visible and state.unfinished and state.cause == "ruling" and not pending:
        return f"Game {state.in_hand().number} is in play again, off air. Show the graphics on the director's call."
    if pending:
        move = state.name_move(pending.move)
        origin = {"console": "entered", "osc": "from a remote"}.get(pending.source.kind, f"from {pending.source}")
        return f"{move[0].upper()}{move[1:]} {origin}. TAKE it, or reject it."
    cards = call_for_cards(state)
    if game.phase is Phase.INPUT and cards:
        return f"{cards} Then wait for the {game.rules.move_name}."
    if game.phase is Phase.INPUT:
        return f"Waiting for a {game.rules.move_name}. It comes from the floor, or you can type it."
    if game.phase is Phase.REVEAL:
        return f"{game.pieces.describe_played()}. TAKE on the director's call. {cards}".strip()
    if game.phase is Phase.OFFER:
        return f"The host offers {game.currency.write(game.pieces.bank)}. Stop or continue? {cards}".strip()
    can_demonstrate = game.can_demonstrate and not state.in_hand().closed
    ending = game.outcome.describe(game.winnings or 0, game.currency)
    return f"{ending}. {'Demonstrate, or start' if can_demonstrate else 'Start'} the next game."
