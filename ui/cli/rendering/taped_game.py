"""What `studio render --taped` reads from a show: one game, with its contestant's photo and its cards."""

from dataclasses import dataclass
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.stored_photos import load_photo, photos_folder
from studio.journal.recaps import read_recap
from studio.journal.replay import history_of_game
from studio.looks.game_look import look_of_game
from studio.paperwork.as_taped.airings import read_airings
from studio.paperwork.as_taped.timeline import Timeline
from studio.paperwork.audit import open_live_journal
from studio.settings.show_settings import load_settings
from studio.show.card_view import name_card_fields, recap_fields
from studio.show.commands import SealedStart
from studio.show.game_history import GameHistory
from studio.show.public_view import View, booking_fields, photos_in, view_with_no_game
from studio.show.view_fields import CardFields
from ui.cli.shared.telling import tell_warning
from ui.graphics.art.photos import PHOTOS


@dataclass(frozen=True)
class TapedGame:
    history: GameHistory
    recap: CardFields

    def with_contestant(self, views: list[View]) -> list[View]:
        return [{**view, **booking_fields(self.history.booking)} for view in views]

    def views_of_card(self, kind: str) -> list[View]:
        """Gives the views in which the card comes in by itself, with no game behind it."""
        fields_of: dict[str, CardFields] = {
            "name": name_card_fields(self.history.booking),
            "recap": self.recap,
            "slate": {},
        }
        if kind == "name" and not self.history.booking.contestant:
            raise Refused(f"Game {self.history.number} has no name to show. Give one with --contestant.")
        return [view_with_no_game(), {**view_with_no_game(), "seq": 1, "card": kind, **fields_of[kind]}]


def read_taped_game(show: Path, number: int, name: str) -> TapedGame:
    """Reads game `number` from the live record, and makes its photo ready to draw.

    `name` takes the place of the contestant's own, unless it is empty.
    """
    with open_live_journal(show) as journal:
        history = history_of_game(journal, number)
        recap = read_recap(journal, number)
    _load_photo(show, history.booking.photo_id)
    return TapedGame(history.renamed(name or history.booking.contestant), recap_fields(recap))


def read_look(show: Path, number: int, layout: str) -> Path:
    with open_live_journal(show) as journal:
        return look_of_game(show, journal, number, layout).folder


def read_timeline(show: Path, history: GameHistory) -> Timeline:
    """Reads what aired of the game, and makes the photos in it ready to draw. They may be of other contestants too."""
    with open_live_journal(show) as journal:
        start = journal.entry(history.beats[0].seq)
        if start is None or start["kind"] != SealedStart.traits.kind:
            raise Refused(f"Game {history.number} was counted from another copy, with no times. Leave out --as-taped.")
        reveal_ms: int | None = start.get("reveal_ms")
        if reveal_ms is None:
            reveal_ms = load_settings(show).reveal_ms
            tell_warning(
                f"This record is too old to say when results were revealed. The show's {reveal_ms} ms is used."
            )
        timeline = Timeline(read_airings(journal, history, reveal_ms))
    for photo_id in {photo_id for view in timeline.views for photo_id in photos_in(view)} - {history.booking.photo_id}:
        _load_photo(show, photo_id)
    return timeline


def _load_photo(show: Path, photo_id: str) -> None:
    PHOTOS.add(load_photo(photos_folder(show), photo_id))
    if photo_id and photo_id not in PHOTOS:
        tell_warning(f"The contestant's photo is left out. Put {photo_id}.jpg back in {photos_folder(show)}.")
