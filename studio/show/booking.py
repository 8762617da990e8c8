"""One line of a rundown: a person, a game and an episode."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from studio.common.files.stored_photos import PHOTO_ID_PATTERN
from studio.common.files.user_files import FileModel, fault_at, read_with
from studio.common.text import one_line
from studio.games.registry import read_game_title, title_of

MAX_CONTESTANT = 48
MAX_FILE_NAME = 260


def _one_line(limit: int) -> BeforeValidator:
    return read_with(lambda typed: one_line(str(typed), "It", limit))


def _read_game(typed: object) -> str:
    return "" if typed == "" else read_game_title(typed)


class Booking(FileModel):
    episode: Annotated[str, _one_line(40)] = ""
    game: Annotated[str, read_with(_read_game)] = ""  # Only an alternate may have none.
    contestant: Annotated[str, _one_line(MAX_CONTESTANT)] = ""
    hometown: Annotated[str, _one_line(80)] = ""
    pronunciation: Annotated[str, _one_line(MAX_CONTESTANT)] = ""
    rules: Annotated[str, _one_line(MAX_FILE_NAME)] = ""  # a rule file, in place of the show's
    notes: Annotated[str, _one_line(500)] = ""
    photo: Annotated[str, _one_line(MAX_FILE_NAME)] = ""  # what the office called the file, for people to read
    photo_id: str = Field("", pattern=f"^({PHOTO_ID_PATTERN})?$")  # of the show's own copy
    id: Annotated[str, _one_line(16)] = ""  # The journal knows by this that it has been played. A walk-on's has none.
    person: Annotated[str, _one_line(16)] = ""  # only if it is not the same as `id`, as for somebody's second booking
    alternate: bool = False  # They have no place in the order until they replace somebody.
    did_not_play: bool = False

    @model_validator(mode="after")
    def _check_game(self) -> Self:
        if not self.game and not self.alternate:
            raise fault_at(("game",), "it is missing. Name a game: only an alternate may have none.")
        if not self.game and self.rules:
            raise fault_at(("rules",), "a rule file is for one game. Name the game, or leave the rule file out.")
        return self

    @property
    def game_title(self) -> str:
        """Gives the game's full title, which is empty for an alternate who has no game."""
        return title_of(self.game) if self.game else ""

    @property
    def place(self) -> str:
        """Says where the line is, to follow "in" or "for": "Community Chest, episode 101"."""
        game = "the alternates" if self.alternate else self.game_title
        return f"{game}, episode {self.episode}" if self.episode else game

    @property
    def name_and_town(self) -> str:
        """Names them so that a namesake cannot be mistaken for them."""
        return f"{self.contestant}, {self.hometown}" if self.contestant and self.hometown else self.contestant

    @property
    def person_id(self) -> str:
        return self.person or self.id

    @property
    def is_in_the_order(self) -> bool:
        return not (self.alternate or self.did_not_play)

    def is_same_line(self, other: "Booking") -> bool:
        """Says whether both are one line of the rundown, however it has been edited, or one walk-on."""
        return self.id == other.id and bool(self.id or self.contestant == other.contestant)

    def in_place_of(self, other: "Booking") -> Self:
        """Gives this person the game and the episode of `other`, and nothing that is personal to them."""
        place = {"episode": other.episode, "game": other.game, "rules": other.rules}
        return self.model_copy(update=place | {"alternate": False, "did_not_play": False})

    def with_added_photo(self, photo_id: str) -> Self:
        """Gives this line a photo from the console. It has no name from the office, which is how an import knows it."""
        return self.model_copy(update={"photo": "", "photo_id": photo_id})

    def without_photo(self) -> Self:
        return self.model_copy(update={"photo": "", "photo_id": ""})


def names_to_be_drawn(bookings: Iterable[Booking]) -> list[str]:
    """Lists the contestants and hometowns that a board or a sheet may show, each once."""
    return list(dict.fromkeys(name for booking in bookings for name in (booking.contestant, booking.hometown) if name))
