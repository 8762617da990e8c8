"""Reads what `studio render` is to draw. Whatever is wrong with it is refused before a theme is loaded."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from studio.common.text import one_line
from studio.games.game import Game, play_through
from studio.games.registry import require_game
from studio.games.rule_files import load_rules
from studio.settings.theme_files import DEFAULT, find_theme
from studio.show.booking import MAX_CONTESTANT
from ui.cli.rendering.request import Request
from ui.cli.shared import options

if TYPE_CHECKING:
    from studio.paperwork.as_taped.timeline import Timeline
    from ui.cli.rendering.taped_game import TapedGame


@dataclass(frozen=True)
class Subject:
    """What is to be drawn. For a moment or the gallery, it holds only the contestant's name and the theme."""

    name: str
    theme: Path
    steps: list[Game] = field(default_factory=list)
    taped_game: "TapedGame | None" = None
    timeline: "Timeline | None" = None


def read_subject(request: Request) -> Subject:
    name = one_line(request.contestant, "--contestant", MAX_CONTESTANT)
    theme = DEFAULT if request.theme is None else find_theme(request.theme)
    if request.moment or request.gallery:
        return Subject(name, theme)
    if request.taped is None:
        rules = load_rules(require_game(request.game), request.rules)
        return Subject(name, theme, list(play_through(rules, request.loading or (), request.moves)))

    # Only a taped game needs the journal, so only it loads that.
    from ui.cli.rendering.taped_game import read_look, read_taped_game, read_timeline

    show = options.show_folder(request.show)
    taped_game = read_taped_game(show, request.taped, name)
    history = taped_game.history
    timeline = read_timeline(show, history) if request.as_taped else None
    if request.theme is None:
        theme = read_look(show, request.taped, request.layout)
    steps = [beat.game for beat in history.standing_beats]
    return Subject(history.booking.contestant, theme, steps, taped_game, timeline)
