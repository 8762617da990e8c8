"""Changes the rundown. Each change is saved to rundown.toml, and only then given to the show."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from studio.app.rundown_watch import RundownWatch
from studio.app.services.contestant_editor import ContestantEditor, place_in_file
from studio.app.services.jobs import Jobs, Topic
from studio.app.services.rundown_importer import RundownImporter
from studio.common.files.user_files import check_model
from studio.games.interface import Rules
from studio.games.registry import GAMES, game_after
from studio.rundown.store import with_id
from studio.show.booking import Booking
from studio.show.commands import Submit
from studio.show.for_operator.rundown_lines import rundown_lines
from studio.show.snapshot import Snapshot


class RundownEditor:
    """The Rundown page's service.

    A line is named by its id, and not by its place, so that a change cannot fall on a line that has moved.
    """

    def __init__(
        self, folder: Path, snapshot: Callable[[], Snapshot], submit: Submit, jobs: Jobs, watch: RundownWatch
    ) -> None:
        self.folder = folder
        self._snapshot = snapshot
        self._jobs = jobs
        self._watch = watch
        self.importer = RundownImporter(folder, snapshot, jobs, watch)
        self.contestants = ContestantEditor(folder, snapshot, submit, jobs, watch)
        self._edits: list[Future[None]] = []  # those that were unfinished when the latest was asked for

    @staticmethod
    def new_line(is_alternate: bool = False) -> Booking:
        return with_id(Booking(alternate=True) if is_alternate else Booking(game=next(iter(GAMES))))

    def rules_of(self, booking: Booking) -> Future[Rules]:
        """Reads the rules that a line would be played under if it started now."""
        return self._jobs.alone("Reading the rules", self._snapshot().rule_files.load, booking.game, booking.rules)

    def add(self, booking: Booking, after_id: str | None) -> Future[None]:
        """Adds a line after the one with `after_id`, or at the end if that is None."""

        def insert(bookings: list[Booking]) -> None:
            bookings.insert(self._place_of(after_id, bookings) + 1 if after_id else len(bookings), booking)

        return self._edit(insert)

    def change(self, booking_id: str, field: str, text: str) -> Future[None]:
        return self._change(booking_id, lambda booking: {field: text})

    def change_to_next_game(self, booking_id: str) -> Future[None]:
        return self._change(booking_id, lambda booking: {"game": game_after(booking.game)})

    def mark_did_not_play(self, booking_id: str, did_not_play: bool) -> Future[None]:
        return self._change(booking_id, lambda booking: {"did_not_play": did_not_play})

    def move(self, booking_id: str, places: int) -> Future[None]:
        """Moves a line past its neighbours on the page. In the file, alternates may lie between them."""

        def reorder(bookings: list[Booking]) -> None:
            place = self._place_of(booking_id, bookings)
            with_own_place = {key for key, line in rundown_lines(self._snapshot()).items() if line.has_own_place}
            neighbours = [
                index
                for index, other in enumerate(bookings)
                if index == place or (other.id in with_own_place and other.alternate == bookings[place].alternate)
            ]
            target = min(max(0, neighbours.index(place) + places), len(neighbours) - 1)
            bookings.insert(neighbours[target], bookings.pop(place))

        return self._edit(reorder)

    def remove(self, booking_id: str) -> Future[None]:
        return self._edit(lambda bookings: bookings.pop(self._place_of(booking_id, bookings)))

    def line_after_edits(self, booking_id: str) -> Future[Booking]:
        """Gives a line as it is played, once the changes already asked for are made. If one is refused, so is this."""
        unfinished_edits = [edit for edit in self._edits if not edit.done()]

        def work() -> Booking:
            for edit in unfinished_edits:
                edit.result()
            bookings = list(self._snapshot().running_order)
            return bookings[self._place_of(booking_id, bookings)]

        return self._jobs.in_turn(Topic.RUNDOWN, work)

    def _change(self, booking_id: str, changes_to: Callable[[Booking], dict[str, str | bool]]) -> Future[None]:
        def replace(bookings: list[Booking]) -> None:
            place = self._place_of(booking_id, bookings)
            changed = check_model(Booking, bookings[place].model_dump() | changes_to(bookings[place]), "Not saved")
            if changed.rules and (changed.game, changed.rules) != (bookings[place].game, bookings[place].rules):
                self._snapshot().rule_files.load(changed.game, changed.rules)  # This refuses a bad rule file.
            bookings[place] = changed

        return self._edit(replace)

    def _place_of(self, booking_id: str, bookings: list[Booking]) -> int:
        return place_in_file(booking_id, bookings, self._snapshot())

    def _edit(self, change: Callable[[list[Booking]], object]) -> Future[None]:
        self._edits = [edit for edit in self._edits if not edit.done()]
        self._edits.append(self._jobs.in_turn(Topic.RUNDOWN, self._watch.edit, change))
        return self._edits[-1]
