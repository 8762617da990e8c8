"""Sets a game's title as a lockup: a few small words that lead in to a large one, in solid gold letters."""

import unicodedata

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.sprite_kinds import Text
from ui.graphics.scenes.shared.words import UNLIMITED_WIDTH, draw_words

LOCKUP_STYLE = "lockup"
_LEAD_STYLE = "prompt"

_LONGEST_LEAD = 18  # characters
_LONGEST_WIDE = 24  # A longer title needs a narrower face.
_SHORTEST_MAIN = 4
_LONGEST_UNBROKEN = 12  # characters, in a script that has no spaces

_SMALLEST_SIZE = 36
_LOWEST_STACK = 140  # the height of a box that takes two lines

# The sizes of the lead and of the main words, as shares of a compact lockup's height.
_STACKED_SIZES = (0.28, 0.56)
_INLINE_SIZES = (0.48, 0.8)

# These are shares of the letters' size.
_WORD_GAP = 0.25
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
    """Draws a line of letters with a dark rim and deep sides. It is many draws, so make it a composite."""
    letters = Text(words, style, size, width, False)
    shown_size = size * min(1.0, width / max(1, canvas.width_of(words, style, size, UNLIMITED_WIDTH)))
    depth, rim = shown_size * _DEPTH, max(1, round(shown_size * _RIM))
    for x, y in ((-rim, -2 * rim), (rim, -2 * rim), (-rim, depth + 2 * rim), (2 * rim, depth + 2 * rim)):
        canvas.at(x, round(y)).silhouette("headline.edge", letters)
    for step in range(_DEPTH_STEPS, 0, -1):
        canvas.at(0, round(depth * step / _DEPTH_STEPS)).silhouette("trim.shade", letters)
    canvas.text(words, style, size, width)


def draw_compact_lockup(canvas: Canvas, title: str, width: int, height: int, align: str) -> None:
    """Draws the lockup's lettering alone: in two lines, or in one if the box is low.

    A title that would be too small to read in that form is set plainly.
    """
    lead, main = split_title(title)
    is_stacked = bool(lead) and height >= _LOWEST_STACK
    lead_size, size = (height * share for share in (_STACKED_SIZES if is_stacked else _INLINE_SIZES))
    lead_width = canvas.width_of(lead, _LEAD_STYLE, round(lead_size), UNLIMITED_WIDTH) if lead else 0
    main_width = canvas.width_of(main, LOCKUP_STYLE, round(size), UNLIMITED_WIDTH)
    gap = size * _WORD_GAP if lead else 0
    natural = max(lead_width, main_width) if is_stacked else lead_width + gap + main_width
    fit = min(1.0, width / max(1, natural))
    smallest, style = (lead_size, _LEAD_STYLE) if lead else (size, LOCKUP_STYLE)
    if not main or int(smallest * fit) * canvas.theme.design.text[style].scale < _SMALLEST_SIZE:
        draw_words(canvas, title, "title" if len(title) <= _LONGEST_WIDE else "label", width, height, align)
        return
    canvas = canvas.at(round({"left": -1, "right": 1}.get(align, 0) * (width - natural * fit) / 2))
    if is_stacked:
        lead_at, main_at = canvas.at(0, -round(size * fit * 0.52)), canvas.at(0, round(lead_size * fit * 0.42))
    else:
        way = -1 if unicodedata.bidirectional(main[0]) in ("R", "AL") else 1
        lead_at = canvas.at(round(way * (lead_width - natural) * fit / 2))
        main_at = canvas.at(round(way * (natural - main_width) * fit / 2))
    lead_at.text(lead, _LEAD_STYLE, int(lead_size * fit), width)
    main_at.composite(draw_solid_letters, main, LOCKUP_STYLE, int(size * fit), width)
