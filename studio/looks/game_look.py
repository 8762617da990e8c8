"""The look in which a game aired, for renders and the editor's package."""

from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.journal.looks import first_looks_aired, looks_of_game
from studio.journal.reader import JournalReader
from studio.looks.source import theme_or_its_look
from studio.looks.store import looks_of
from studio.settings.show_settings import load_settings
from studio.show.looks import describe_look, look_shown, short_name


class GamesLook(NamedTuple):
    folder: Path
    name: str  # for people


def look_of_game(show: Path, journal: JournalReader, number: int, layout: str) -> GamesLook:
    """Gives the look in which a game aired, on a board with this layout if there was one.

    An earlier release recorded none. Its games get the first look that the show has aired since, or else its theme.
    """
    looks = looks_of_game(journal, number)
    if looks is None:
        looks = first_looks_aired(journal)
    try:
        if looks is None:
            settings = load_settings(show)
            boards = [*(board for board in settings.board if board.layout == layout), *settings.board]
            theme = boards[0].theme if boards else settings.theme
            return GamesLook(theme_or_its_look(theme, show), short_name(theme))
        aired, store = look_shown(looks, layout=layout), looks_of(show)
        store.check_is_whole(aired.look)
    except Refused as fault:
        raise Refused(f"Game {number} cannot be drawn as it aired. {fault} Or name a theme with --theme.") from None
    return GamesLook(store.open(aired.look), describe_look(aired.theme, aired.look))
