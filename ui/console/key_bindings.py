"""Binds each of the console's keys to what it does."""

import functools
from collections.abc import Callable

from studio.show.asides import CheckChestCard
from studio.show.cards import CARD_COMMANDS
from studio.show.commands import Command, LoadNextGame, Propose, Submit
from studio.show.for_operator.ruling_prompts import change_by_undoing
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.play import PlayPage
from ui.console.typing_guard import Action

_MEANINGS = {keys.STOP: "stop", keys.CONTINUE: "continue", keys.NEXT: "stand by", keys.UNDOS[0]: "undo"}


def play_bindings(play: PlayPage, submit: Submit, turn_to_play: Callable[[], None]) -> dict[str, Action]:
    """Gives the action for each key with which a game is played.

    A key sends its command even when its button is dimmed, since fast fingers can be ahead of the window.
    """
    commands: dict[str, Command] = {
        keys.NEXT: LoadNextGame(),
        keys.STOP: Propose("stop"),
        keys.CONTINUE: Propose("continue"),
        keys.CHEST_CARD_MATCHED: CheckChestCard(True),
        keys.CHEST_CARD_DIFFERED: CheckChestCard(False),
        **{key: press for press, key in keys.PRESSES.items()},
        **{key: CARD_COMMANDS[name] for name, key in keys.CARDS.items()},
        **{key: Propose(move) for move, key in keys.MOVES.items()},
    }

    def on_play_page(action: Action) -> None:
        turn_to_play()
        action()

    return {
        **{key: functools.partial(submit, command) for key, command in commands.items()},
        **{key: functools.partial(play.start_panel.start, game) for game, key in keys.start_keys().items()},
        **{key: functools.partial(play.start_panel.stand_by, game) for game, key in keys.stand_by_keys().items()},
        keys.NAME: lambda: on_play_page(play.start_panel.name.edit),
        keys.HOST: lambda: on_play_page(play.outputs.host_text.edit),
        keys.CORRECT_NAME: lambda: on_play_page(play.contestant.name_field.correct),
        keys.ALTERNATE: lambda: on_play_page(play.contestant.name_field.replace_contestant),
        keys.PHOTO: lambda: on_play_page(play.contestant.change_photo),
        keys.TELL_HOST: play.contestant.tell_host,
        keys.MUTE: play.outputs.toggle_mute,
        keys.LINEUP: play.outputs.toggle_lineup,
        keys.QUIETER: play.outputs.turn_down,
        keys.LOUDER: play.outputs.turn_up,
    }


def meaning_of_letter(letter: str, snapshot: Snapshot) -> str:
    move = keys.letter_keys(snapshot.prompts).get(letter)
    if letter in keys.UNDOS and (change := change_by_undoing(snapshot.state)):
        return f"undo, {change}"
    return snapshot.state.name_move(move) if move else _MEANINGS.get(letter, "")
