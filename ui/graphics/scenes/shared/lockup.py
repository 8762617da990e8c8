"""Sets a game's title as a lockup: a few small words that lead in to a large one, in solid gold letters."""

import unicodedata

from ui.graphics.engine.draw_list import Canvas, Text

LOCKUP_STYLE = "lockup"

_LONGEST_LEAD = 18  # characters
_SHORTEST_MAIN = 4
_LONGEST_UNBROKEN = 12  # characters, in a script that has no spaces

# These are shares of the letters' size.
_DEPTH = 0.06
_RIM = 0.012
_DEPTH_STEPS = 4


def split_title(title: str) -> tuple[str, str]:
    """Splits a title into the words that lead in, if any can, and the rest."""
    title = " ".join(title.split())
    places = [index for index, letter in enumerate(title) if letter == " "]
    if not places and len(title) > _LONGEST_UNBROKEN and unicodedata.east_asian_width(title[0]) == "W":
        places = [min(len(title) // 2, _LONGEST_LEAD)]
    fitting = (place for place in places if place <= _LONGEST_LEAD and len(title) - place > _SHORTEST_MAIN)
    place = max(fitting, default=0)
    return title[:place], title[place:].strip()


def draw_solid_letters(canvas: Canvas, words: str, style: str, size: int, width: int) -> None:
    """Draws a line of letters with a bright upper edge and deep sides. It is many draws, so make it a composite."""
    letters = Text(words, style, size, width, False)
    shown_size = size * canvas.width_of(words, style, size, width) / max(1, canvas.width_of(words, style, size, 10**6))
    depth, rim = shown_size * _DEPTH, max(1, round(shown_size * _RIM))
    for x, y in ((-rim, -2 * rim), (rim, -2 * rim), (-rim, depth + 2 * rim), (2 * rim, depth + 2 * rim)):
        canvas.at(x, round(y)).silhouette("headline.edge", letters)
    for step in range(_DEPTH_STEPS, 0, -1):
        canvas.at(0, round(depth * step / _DEPTH_STEPS)).silhouette("trim.shade", letters)
    canvas.text(words, style, size, width)
