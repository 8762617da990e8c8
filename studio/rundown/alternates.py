"""Recognises alternates as offices write them: by a word in one of a row's cells, or by a heading above the row."""

import re
from collections.abc import Mapping

from studio.games.registry import game_with_title
from studio.rundown.columns import letters_of
from studio.rundown.spreadsheets.sheet import EMPTY, Cell, Row

_WORD = r"alternate|alt|stand[- ]?by|reserve|back[- ]?up"
_LETTERS = re.compile(rf"(first|second|third|st|nd|rd|th)?({_WORD})s?((contestant|player)s?)?(list)?")
_BESIDE_A_GAME = re.compile(rf"\b({_WORD})\b", re.IGNORECASE)
_NO_GAME_YET = ("", "any", "either", "none", "na", "tba", "tbc", "tbd")


def says_alternate(cell: Cell) -> bool:
    """Says whether a cell holds only a word for an alternate, as in "Alt. 2", "1st reserve" or "Stand-by players"."""
    return bool(_LETTERS.fullmatch(letters_of(cell.text)))


def is_marked_alternate(cells: Mapping[str, Cell]) -> bool:
    has_the_word = any(says_alternate(cells.get(key, EMPTY)) for key in ("episode", "game", "status"))
    return has_the_word or bool(_game_beside_the_word(cells["game"]))


def without_the_mark(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """Gives an alternate's cells with only a real episode and a real game, either of which may be empty."""
    blank = {
        key: EMPTY
        for key in ("episode", "game")
        if says_alternate(cells[key]) or (letters_of(cells[key].text) in _NO_GAME_YET and not _has_digits(cells[key]))
    }
    game = _game_beside_the_word(cells["game"])
    return {**cells, **blank, **({"game": Cell(game)} if game else {})}


def heading_of_alternates(row: Row, cells: Mapping[str, Cell]) -> "AlternatesList | None":
    """Gives the list that begins under this row, if it says "Alternates" or the like, and names no game or person."""
    main_cells = [cells[key] for key in ("episode", "game", "contestant") if cells[key].text]
    said = main_cells or [row[min(row)]]
    if not all(map(says_alternate, said)):
        return None
    return AlternatesList(is_plural=letters_of(said[0].text).endswith(("s", "list")))


class AlternatesList:
    """The rows under a heading. It ends at a gap, or where the games go on."""

    def __init__(self, is_plural: bool) -> None:
        self._may_have_games = is_plural  # A lone "Alt" may be an empty slot among the games.
        self._last_row = 0

    def takes(self, number: int, cells: Mapping[str, Cell]) -> bool:
        """Says whether the next row is still in the list."""
        is_whole = bool(cells["episode"].text and game_with_title(cells["game"].text))
        if (self._last_row and number > self._last_row + 1) or (is_whole and not self._may_have_games):
            return False
        self._may_have_games &= is_whole
        self._last_row = number
        return True

    def pass_over(self, number: int) -> None:
        """Notes a hidden row, which is no gap."""
        self._last_row = self._last_row and number


def _game_beside_the_word(cell: Cell) -> str:
    """Gives the game in a cell such as "Community Chest (alt)"."""
    rest, words = _BESIDE_A_GAME.subn("", cell.text)
    return (game_with_title(rest) or "") if words else ""


def _has_digits(cell: Cell) -> bool:
    return any(map(str.isdigit, cell.text))
