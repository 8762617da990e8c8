"""One line of a rundown: who plays what."""

from typing import Annotated

from pydantic import BeforeValidator

from studio.common.text import one_line
from studio.common.user_files import FileModel, read_with
from studio.games.registry import read_game_title

MAX_CONTESTANT = 48


def _line(limit: int) -> BeforeValidator:
    return read_with(lambda typed: one_line(str(typed), "It", limit))


class Booking(FileModel):
    episode: Annotated[str, _line(40)] = ""
    game: Annotated[str, read_with(read_game_title)]
    contestant: Annotated[str, _line(MAX_CONTESTANT)] = ""
    hometown: Annotated[str, _line(80)] = ""
    rules: Annotated[str, _line(260)] = ""  # a rule file, in place of the show's
    notes: Annotated[str, _line(500)] = ""
    id: Annotated[str, _line(16)] = ""  # by which the journal knows that it has been played
