"""Fits words into an element's box. Letters are never squeezed: long words go on two lines, or are made smaller."""

from collections.abc import Callable, Mapping

from ui.graphics.engine.draw_list import Canvas

SIDES = {"left": -1, "centre": 0, "center": 0, "right": 1}

# The size of the letters, as a share of the box's height.
_ONE_LINE = 0.6
_TWO_LINES = 0.44

UNLIMITED_WIDTH = 100_000


DrawLetters = Callable[[Canvas, str, str, int, int], None]
"""Draws one centred line, from the same arguments as `Canvas.text`."""


def draw_words(
    canvas: Canvas,
    words: str,
    style: str,
    width: int,
    height: int,
    align: str = "centre",
    letters: DrawLetters = Canvas.text,
) -> None:
    if words and canvas.visible:
        canvas.cached(_draw_lines, words, style, width, height, align, letters)


def draw_line(
    canvas: Canvas, words: str, style: str, size: int, width: int, align: str, letters: DrawLetters = Canvas.text
) -> None:
    """Draws one line of words, aligned within a `width` that is centred on the canvas."""
    side = SIDES[align]
    left_over = width - canvas.width_of(words, style, size, width) if side else 0
    letters(canvas.at(side * (left_over // 2)), words, style, size, width)


def room_between(beside: Mapping[int, str], height: int, line_height: int) -> tuple[int, int]:
    """Gives the middle and the height of what is left for a figure, with a line for each of the words `beside` it."""
    return -sum(beside) * line_height // 2, height - len(beside) * line_height


def _draw_lines(
    canvas: Canvas, words: str, style: str, width: int, height: int, align: str, letters: DrawLetters
) -> None:
    def size_that_fits(line: str, size: int) -> float:
        return size * min(1.0, width / max(1, canvas.width_of(line, style, size, UNLIMITED_WIDTH)))

    one_line_size = round(height * _ONE_LINE)
    best_size = size_that_fits(words, one_line_size)
    lines = [words]
    for first, second in _breaks(words):
        size = int(min(size_that_fits(line, round(height * _TWO_LINES)) for line in (first, second)))
        is_more_even = len(lines) == 2 and size == best_size and len(first) < len(words) * 0.62
        if size > best_size or is_more_even:
            best_size, lines = size, [first, second]
    if len(lines) == 1:
        draw_line(canvas, words, style, one_line_size, width, align, letters)
        return
    for side, line in zip((-1, 1), lines, strict=True):
        draw_line(canvas.at(0, round(side * best_size * 0.54)), line, style, int(best_size), width, align, letters)


def _breaks(words: str) -> list[tuple[str, str]]:
    """Lists each way to break the words into two lines: at a space, or after a hyphen."""
    places = [index + 1 for index, letter in enumerate(words[:-1]) if letter in " -"]
    return [(words[:place].rstrip(), words[place:]) for place in places]
