"""What `studio render --taped` reads from a show: one game, with its contestant's photo and its cards."""

from dataclasses import dataclass
from pathlib import Path

from studio.common.errors import Refused
from studio.common.stored_photos import load_photo, photos_folder
from studio.journal.recaps import read_recap
from studio.journal.replay import history_of_game
from studio.paperwork.audit import open_live_journal
from studio.show.card_view import name_card_fields, recap_fields
from studio.show.game_history import GameHistory
from studio.show.public_view import View, booking_fields, view_with_no_game
from ui.cli.telling import tell_warning
from ui.graphics.art.photos import PHOTOS


@dataclass(frozen=True)
class TapedGame:
    history: GameHistory
    recap: View

    def with_contestant(self, views: list[View]) -> list[View]:
        return [view | booking_fields(self.history.booking) for view in views]

    def views_of_card(self, kind: str) -> list[View]:
        """The card alone, coming in over no game."""
        fields = {"name": name_card_fields(self.history.booking), "recap": self.recap, "slate": {}}[kind]
        if kind == "name" and not self.history.booking.contestant:
            raise Refused(f"Game {self.history.number} has no name to show. Give one with --contestant.")
        return [view_with_no_game(), view_with_no_game() | {"seq": 1, "card": kind} | fields]


def read_taped_game(show: Path, number: int, name: str) -> TapedGame:
    """`name` takes the place of the contestant's own, unless it is empty. The photo is made ready to draw."""
    with open_live_journal(show) as journal:
        history = history_of_game(journal, number)
        recap = read_recap(journal, number)
    photo_id = history.booking.photo_id
    PHOTOS.add(load_photo(photos_folder(show), photo_id))
    if photo_id and photo_id not in PHOTOS:
        tell_warning(f"The contestant's photo is left out. Put {photo_id}.jpg back in {photos_folder(show)}.")
    return TapedGame(history.renamed(name or history.booking.contestant), recap_fields(recap))
