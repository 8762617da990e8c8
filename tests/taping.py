"""A live show whose clock a test controls, so that it knows the timecode of every entry."""

from datetime import datetime, timedelta

from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.show.booking import Booking
from studio.show.commands import Start
from studio.show.sources import CONSOLE
from tests.support import Table
from ui.cli.report import write_papers
from ui.cli.shared.whole_record import audit_and_compare


class Taping(Table):
    """`wall` is the computer's clock. Each command moves it on by `after`, which is a second unless it is given."""

    def __init__(self, folder, begins="2026-03-02T10:00:00+00:00", rate="25", reveal_ms=1800):
        self.wall = datetime.fromisoformat(begins) - timedelta(seconds=1)
        super().__init__(
            folder / "live.sqlite",
            live=True,
            clock=lambda: self.wall,
            timecode_rate=rate,
            reveal_ms=reveal_ms,
        )

    def start(self, game, contestant, episode=""):
        self.do(Start(game, booking=Booking(game=game, contestant=contestant, episode=episode)))

    def ledger(self):
        with open_live_journal(self.path.parent) as journal:
            return read_ledger(journal)

    def wait(self, seconds):
        self.wall += timedelta(seconds=seconds)
        self.now += max(0, seconds)

    def send(self, command, source=CONSOLE, after=1.0):
        self.wall += timedelta(seconds=after)
        return super().send(command, source, after)


def write_report(folder, out):
    """Does what `studio report` does, in this process. Qt must have been started."""
    with open_live_journal(folder) as journal:
        ledger, comparison = audit_and_compare(folder, journal)
    write_papers(folder, out, ledger, comparison, lambda done, total: None)
