"""A live show whose entries are made at times that the test chooses."""

from datetime import datetime, timedelta

from studio.common.log import Log
from studio.control.controller import Controller
from studio.games.rule_files import RuleFiles
from studio.journal.writer import JournalWriter
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger import read_ledger
from studio.sealing.dealer import Dealer
from studio.show.booking import Booking
from studio.show.commands import CONSOLE, Start
from studio.show.public_view import ShowIdentity
from tests.support import Table


class Taping(Table):
    """`pace` seconds pass before each command."""

    def __init__(self, folder, began="2026-03-02T10:00:00+00:00", rate="29.97", pace=1.0):
        self.time, self.rate, self.pace = datetime.fromisoformat(began), rate, pace
        super().__init__(folder / "live.sqlite", live=True)

    def open(self):
        self.journal, self.dealer = JournalWriter(self.path), Dealer(live=True)
        log = Log(lambda: self.time)
        identity = ShowIdentity(self.journal.show, True, timecode_rate=self.rate)
        self.controller = Controller(self.journal, identity, self.dealer, log, RuleFiles(self.path.parent, {}))

    def send(self, command, source=CONSOLE, after=1.0):
        self.wait(seconds=self.pace)
        return super().send(command, source, after)

    def wait(self, **span):
        self.time += timedelta(**span)

    def start(self, game, contestant, episode=""):
        self.do(Start(game, booking=Booking(game=game, contestant=contestant, episode=episode)))

    def ledger(self):
        with open_live_journal(self.path.parent) as journal:
            return read_ledger(journal)
