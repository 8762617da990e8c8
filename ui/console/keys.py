"""Which key does what. keyboard.py decides when a key acts."""

from studio.games.interface import MAX_CHOICES
from studio.games.registry import GAMES
from studio.show.cards import CardKind
from studio.show.commands import Press
from studio.show.for_operator.prompts import OperatorPrompts

TAKE = "Space"
STOP = "S"
CONTINUE = "P"
UNDOS = ("Z", "Ctrl+Z")
REDRAW = "Ctrl+D"
LOCK_REMOTES = "Ctrl+B"
LOCK_KEYBOARD = "Ctrl+G"
NEXT = "N"
REJECT = "Backspace"
USE_THROWS = ("Insert", "Ctrl+F8")  # F8 alone rolls the simulator's die, and some keyboards have no Insert.
SET_THROW_ASIDE = "Delete"
READY_REASONS = ("Alt+1", "Alt+2", "Alt+3", "Alt+4")
NOTE = "F1"
CORRECT_NAME = "Ctrl+F2"
ALTERNATE = "Shift+F2"
PHOTO = "Shift+F3"
TELL_HOST = "Ctrl+F3"
CHEST_CARD_MATCHED = "Ctrl+Y"
CHEST_CARD_DIFFERED = "Ctrl+N"
NAME = "F2"
HOST = "F3"
MUTE = "F4"
LINEUP = "Ctrl+L"
QUIETER = "PgDown"
LOUDER = "PgUp"
PRESSES = {
    Press.DEMO: "F7",
    Press.HOLD: "F9",
    Press.RESUME: "F10",
    Press.SHOW: "F11",
    Press.CLEAR: "F12",
}
CARDS = {"card/name": "Ctrl+7", "card/slate": "Ctrl+8", "card/recap": "Ctrl+9", "card/off": "Ctrl+0"}
PREVIEWS: dict[CardKind, str] = {"name": "Alt+7", "slate": "Alt+8", "recap": "Alt+9"}
READY, LINE_CHECK, REMOTES = STUDIO_PARTS = ("Ctrl+O", "Ctrl+K", "Ctrl+M")
"""These open the Studio page at what is ready, at the next thing to test, and at the remotes."""
MOVES = {move: str(move % 10) if move <= 10 else f"Ctrl+{move - 10}" for move in range(1, MAX_CHOICES + 1)}
"""The key for each move. The digit 0 is move 10, and Ctrl+1 is move 11."""

_STARTS = ("F5", "F6", "Ctrl+F5", "Ctrl+F6")


def start_keys() -> dict[str, str]:
    """Gives the key that starts each game, in the registry's order. A fifth game would have a button and no key."""
    return dict(zip(GAMES, _STARTS, strict=False))


def stand_by_keys() -> dict[str, str]:
    """Gives the key that stands somebody by for each game, which is its start key with Shift."""
    return {game: key.replace("F", "Shift+F") for game, key in start_keys().items()}


def shifted_keys() -> tuple[str, ...]:
    """Lists the keys in which Shift counts."""
    return ALTERNATE, PHOTO, *stand_by_keys().values()


def letter_keys(prompts: OperatorPrompts) -> dict[str, int]:
    """Gives the moves by letter, for each move whose label is one letter, such as a chest."""
    moves = {choice.label.upper(): choice.move for choice in prompts.choices}
    in_use = (STOP, CONTINUE, NEXT, *UNDOS)
    return {key: move for key, move in moves.items() if len(key) == 1 and key.isalpha() and key not in in_use}
