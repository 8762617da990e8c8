"""Sets a theme's place name for a section on a plate, which stands on that section's sign."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk.signs import CAPTION_SIZE
from ui.graphics.scenes.shared.words import UNLIMITED_WIDTH
from ui.graphics.theme.model import Theme

LINE_HEIGHT = 40

_MARGIN = 10
_ROOM_ABOVE = 54  # for the small die


def name_of(theme: Theme, section: int) -> str:
    """Gives the theme's place name for a section, or "" if it has none."""
    names = theme.design.street.names
    return names[section - 1] if 0 < section <= len(names) else ""


def lines_of(canvas: Canvas, section: int, width: int, room: int) -> tuple[str, ...]:
    """Sets a name on one line or two. It gives none if the name would have to be smaller than can be read."""
    words = name_of(canvas.theme, section).split()
    breaks = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
    for lines in [(" ".join(words),), *breaks] if words else ():
        if len(lines) * LINE_HEIGHT <= room - _ROOM_ABOVE and _width_of(canvas, lines) <= width - 4:
            return lines
    return ()


def draw_name_plate(canvas: Canvas, lines: tuple[str, ...], room: int) -> None:
    width = min(room, _width_of(canvas, lines) // 2 * 2 + 2 * _MARGIN)
    canvas.art("fascia", width, len(lines) * LINE_HEIGHT, "trim.shade")
    for index, line in enumerate(lines):
        y = (2 * index + 1 - len(lines)) * (LINE_HEIGHT - 4) // 2 - 2
        canvas.at(0, y).text(line, "spent", CAPTION_SIZE, room)


def _width_of(canvas: Canvas, lines: tuple[str, ...]) -> int:
    return max(canvas.width_of(line, "spent", CAPTION_SIZE, UNLIMITED_WIDTH) for line in lines)
