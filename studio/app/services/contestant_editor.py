"""Changes who a contestant is: their name, their photo, or the person. Each is in the record, the rundown or both."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.app.rundown_watch import RundownWatch
from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.files.stored_photos import load_photo, photos_folder
from studio.common.text import one_line
from studio.rundown.photos import add_photo
from studio.rundown.store import with_id
from studio.show.asides import CorrectName
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.commands import LoadNextGame, Submit
from studio.show.for_operator.alternates import Contestant, as_it_stands
from studio.show.people.commands import ChangePhoto, ReplaceContestant
from studio.show.snapshot import Snapshot

_MOVED_ON = "That contestant is no longer standing by or playing, so nothing was changed. Look again."


class ContestantEditor:
    """A remote may start a contestant's game while the operator types, so each change first finds where they are."""

    def __init__(
        self, folder: Path, snapshot: Callable[[], Snapshot], submit: Submit, jobs: Jobs, watch: RundownWatch
    ) -> None:
        self.snapshot = snapshot
        self._folder = folder
        self._submit = submit
        self._jobs = jobs
        self._watch = watch

    def correct_name(self, contestant: Contestant, name: str) -> Future[None]:
        """Respells a name. The rundown's line is changed only if it has the same old spelling."""
        booking, game = self._find(contestant)
        in_the_record = self._submit(CorrectName(game, name)) if game else None  # A stuck file must not delay this.

        def work() -> None:
            renamed = {"contestant": one_line(name, "The name", MAX_CONTESTANT)}
            if not renamed["contestant"]:
                raise Refused("Type the name as it should be spelt.")
            if in_the_record:
                in_the_record.result()
            elif not self._is_booked(booking):
                self._check_is_standing_by(booking)
                self._submit(LoadNextGame(booking.model_copy(update=renamed))).result()
            self._change_line(
                booking, lambda line: line.model_copy(update=renamed) if line.contestant == booking.contestant else line
            )

        return self._jobs.in_turn(Topic.RUNDOWN, work)

    def replace(self, contestant: Contestant, alternate: Booking) -> Future[None]:
        """Gives a contestant's place to `alternate`. One who has no id is first added to the rundown."""
        line = with_id(alternate)

        def work() -> None:
            if not alternate.id:
                with contextlib.suppress(Refused):  # The record has all of them, so a broken file need not stop play.
                    self._watch.edit(lambda bookings: bookings.append(line))
            booking, game = self._find(contestant)
            self._submit(ReplaceContestant(booking, as_it_stands(line, self.snapshot()).booking, game)).result()

        return self._jobs.in_turn(Topic.RUNDOWN, work)

    def load_photo(self, photo_id: str) -> Future[bytes]:
        """Reads a photo's JPEG. The bytes are empty if the photo is missing or damaged."""
        return self._jobs.alone("Reading a photo", load_photo, photos_folder(self._folder), photo_id)

    def read_new_photo(self, file: Path) -> Future[str]:
        """Keeps a copy of a photo in the show, and gives its id. It is nobody's until `change_photo`."""
        return self._jobs.alone(f"Reading {file.name}", add_photo, file, self._folder)

    def change_photo(self, contestant: Contestant, photo_id: str) -> Future[None]:
        """Gives a contestant this photo, or none for "", in their game if it has begun and on their line."""

        def work() -> None:
            booking, game = self._find(contestant)
            history = self.snapshot().state.history
            if game and not (history and history.booking.is_same_line(booking)):
                raise Refused(_MOVED_ON)
            if not game and not self._is_booked(booking):
                self._check_is_standing_by(booking)
            if game or not self._is_booked(booking):
                self._submit(ChangePhoto(game, photo_id=photo_id)).result()
            self._change_line(booking, lambda line: line.with_added_photo(photo_id))

        return self._jobs.in_turn(Topic.RUNDOWN, work)

    def _find(self, contestant: Contestant) -> Contestant:
        return contestant if contestant.game else as_it_stands(contestant.booking, self.snapshot())

    def _is_booked(self, booking: Booking) -> bool:
        return any(line.id == booking.id for line in self.snapshot().running_order)

    def _check_is_standing_by(self, booking: Booking) -> None:
        standing_by = self.snapshot().standing_by
        if not (standing_by and standing_by.is_same_line(booking)):
            raise Refused(_MOVED_ON)

    def _change_line(self, booking: Booking, change: Callable[[Booking], Booking]) -> None:
        def apply(bookings: list[Booking]) -> None:
            place = place_in_file(booking.id, bookings, self.snapshot())
            bookings[place] = change(bookings[place])

        if self._is_booked(booking):
            self._watch.edit(apply)


def place_in_file(booking_id: str, bookings: list[Booking], snapshot: Snapshot) -> int:
    """Finds a line among the file's `bookings`, in order to change it.

    An alternate who has been given a place, and whom an import has since dropped from the file, is put back in it.
    """
    for place, booking in enumerate(bookings):
        if booking.id == booking_id:
            return place
    for line in snapshot.running_order:
        if line.id == booking_id:
            bookings.append(line.model_copy(update={"alternate": True, "episode": "", "game": "", "rules": ""}))
            return len(bookings) - 1
    raise Refused("That line is no longer in the rundown. Choose another.")
