from studio.app.running_show import RunningShow
from studio.app.service_wiring import Services
from studio.journal.reader import JournalReader
from studio.sealing.dealer import Dealer
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Reply
from studio.show.sources import CONSOLE
from tests.support import ANY_PORT, Table


class TableWithAnOfficer(Table):
    """The officer's service needs a whole running show."""

    def open(self):
        settings = Settings(physical_chests=self.physical, osc=OscSettings(listen=ANY_PORT, send=()))
        self.show = RunningShow(self.path.parent, settings, self.live, clock=lambda: self.now)
        self.officer = Services(self.show).compliance()
        self.dealer = Dealer(self.live)
        self.journal = JournalReader(self.path)

    def close(self):
        self.journal.close()
        self.show.close()

    @property
    def snapshot(self):
        return self.show.snapshot

    def send(self, command, source=CONSOLE):
        self.now += 1
        refusal = self.show.submit(command, source).exception()
        return Reply("error" if refusal else "ok", self.view["seq"], str(refusal or ""))
