"""Binds each of the console's keys to what it does."""

import functools
from collections.abc import Callable

from studio.show.asides import CheckChestCard
from studio.show.cards import CARD_KINDS, HideGraphic
from studio.show.commands import Command, Propose, Submit
from studio.show.for_operator.ruling_prompts import change_by_undoing
from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.pages.play import PlayPage
from ui.console.panels.every_page.sound import SoundControls
from ui.console.panels.every_page.start import StartPanel
from ui.console.typing_guard import Action

_MEANINGS = {keys.STOP: "stop", keys.CONTINUE: "continue", keys.NEXT: "stand by", keys.UNDOS[0]: "undo"}


def play_bindings(
    play: PlayPage, start: StartPanel, sound: SoundControls, submit: Submit, turn_to_play: Callable[[], None]
) -> dict[str, Action]:
    """Gives the action for each key with which a game is played.

    A key sends its command even when its button is dimmed, since fast fingers can be ahead of the window.
    """
    commands: dict[str, Command] = {
        keys.STOP: Propose("stop"),
        keys.CONTINUE: Propose("continue"),
        keys.CHEST_CARD_MATCHED: CheckChestCard(True),
        keys.CHEST_CARD_DIFFERED: CheckChestCard(False),
        keys.CARDS["card/off"]: HideGraphic(),
        **{key: press for press, key in keys.PRESSES.items()},
        **{key: Propose(move) for move, key in keys.MOVES.items()},
    }

    def on_play_page(action: Action) -> None:
        turn_to_play()
        action()

    return {
        **{key: functools.partial(submit, command) for key, command in commands.items()},
        **{keys.CARDS[f"card/{kind}"]: functools.partial(play.cards.bring_in, kind) for kind in CARD_KINDS},
        **{key: functools.partial(start.start, game) for game, key in keys.start_keys().items()},
        **{key: functools.partial(start.stand_by, game) for game, key in keys.stand_by_keys().items()},
        keys.NEXT: start.stand_by_next,
        keys.NAME: lambda: on_play_page(start.name.edit),
        keys.HOST: lambda: on_play_page(play.host_line.text.edit),
        keys.CORRECT_NAME: lambda: on_play_page(play.contestant.name_field.correct),
        keys.ALTERNATE: lambda: on_play_page(play.contestant.name_field.replace_contestant),
        keys.PHOTO: lambda: on_play_page(play.contestant.change_photo),
        keys.TELL_HOST: play.host_line.tell_host,
        keys.MUTE: sound.toggle_mute,
        keys.LINEUP: sound.toggle_lineup,
        keys.QUIETER: sound.turn_down,
        keys.LOUDER: sound.turn_up,
    }


def meaning_of_value(key: str, snapshot: Snapshot) -> str:
    """Says what a letter or a digit will do once it acts."""
    if key in keys.UNDOS and (change := change_by_undoing(snapshot.state)):
        return f"undo, {change}"
    moves = {keys.MOVES[choice.move]: choice.move for choice in snapshot.prompts.choices}
    move = (moves | keys.letter_keys(snapshot.prompts)).get(key)
    return snapshot.state.name_move(move) if move else _MEANINGS.get(key, "not a move")
